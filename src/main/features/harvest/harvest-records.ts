import { createHash } from 'node:crypto';
import { isOnOneAsset } from '../../../shared/debate/any-session';
import { badInput } from '../../../shared/errors';
import { listed } from '../../../shared/figures';
import type { ExportKind, ExportedFile } from '../../../shared/harvest/api';
import { IMPORTED_NOTICE } from '../../../shared/harvest/audit';
import type { Fill, OrderChoice, OrdersStatus } from '../../../shared/harvest/orders';
import type { HarvestResult, Scenario, Weights } from '../../../shared/harvest/outcome';
import { votersOf } from '../../../shared/harvest/seats';
import type { HarvestSession, ImportedSession } from '../../../shared/harvest/session';
import { jsonText } from '../../../shared/json-text';
import type { HarvestBook } from '../../../shared/portfolio/harvest-book';
import type { StoredRow } from '../../../shared/portfolio/views';
import type { UserFile } from '../../../shared/requests';
import { readAudit } from '../../debate/harvest/audit/read';
import { auditFileName, auditOf } from '../../debate/harvest/audit/write';
import { scenarioOf } from '../../debate/harvest/decide';
import { describeLapse, orderKeys, orderList, salesMade } from '../../debate/harvest/order-list';
import { bySeat } from '../../debate/harvest/seating';
import type { SessionLog } from '../../debate/sessions/session-log';
import { readJson } from '../export/document/read-json';
import type { Portfolio } from '../portfolio/portfolio';

/** Reads, re-weights, exports and imports harvest sessions, and records their sales. It needs no network and no model. */
export class HarvestRecords {
  constructor(
    private readonly log: SessionLog,
    private readonly portfolio: Portfolio,
  ) {}

  read(id: string): HarvestSession | ImportedSession {
    const session = this.log.readAny(id);
    if (isOnOneAsset(session)) throw badInput(`Session ${id} is on one asset; give a harvest debate.`);
    return session;
  }

  whatIf(id: string, weights: Weights): Scenario {
    const session = this.finished(id);
    return scenarioOf(
      session,
      'Your weights',
      bySeat(Object.entries(weights), votersOf(session.terms.setup)),
    );
  }

  scenario(id: string, { whatIf, weights }: OrderChoice): Scenario {
    if (weights) return this.whatIf(id, weights);
    const { rulings, plan, whatIf: others } = this.finished(id).outcome;
    const chosen = whatIf === undefined ? { name: 'The plan', rulings, plan } : others[whatIf - 1];
    if (chosen) return chosen;
    const numbered = others.map(({ name }, index) => `${index + 1} (${name})`);
    throw badInput(`There is no what-if ${whatIf}; choose from ${listed(numbered)}.`);
  }

  status(id: string, choice: OrderChoice = {}): OrdersStatus {
    const [{ book }, { plan }] = [this.finished(id), this.scenario(id, choice)];
    const known = this.portfolio.recordedOrders();
    const recorded = orderKeys(id, plan).map((key) => known.has(key));
    const common = { recorded, whyNotRecordable: this.whyNotRecordable(id, book) };
    if (recorded.length > 0 && recorded.every(Boolean))
      return { ...common, state: 'recorded', notice: 'These sales are recorded in the portfolio.' };
    const notice = describeLapse(plan, book, this.portfolio.saleDays(book.profile));
    return { ...common, state: notice ? 'lapsed' : 'open', notice };
  }

  /** One fill for each order. An order that is recorded already is passed over. */
  async record(id: string, choice: OrderChoice, fills: Fill[]): Promise<StoredRow[]> {
    const [{ book }, { plan }] = [this.finished(id), this.scenario(id, choice)];
    const refusal = this.whyNotRecordable(id, book);
    if (refusal) throw badInput(refusal);
    if (!this.status(id, choice).recorded.includes(false) && plan.orders.length > 0) return [];
    return this.portfolio.recordSales({
      sales: salesMade(id, plan, book, fills),
      profile: book.profile,
      since: book.today,
    });
  }

  audit(id: string): Record<string, unknown> {
    const session = this.read(id);
    if (session.format === 'imported')
      return { ...session.audit, id, imported: true, notice: IMPORTED_NOTICE };
    return auditOf(session, this.log.summary(id).createdAt, this.log.lastEventAt(id));
  }

  /** These are the user's own papers, for their broker and their tax records, so they are whole. */
  export(id: string, kind: ExportKind, choice: OrderChoice = {}): ExportedFile {
    if (kind === 'audit') {
      const audit = this.audit(id);
      return { name: auditFileName(String(audit.started_at)), text: `${jsonText(audit, 2)}\n` };
    }
    const [{ book }, { plan }] = [this.finished(id), this.scenario(id, choice)];
    const text = orderList(plan, book.currency, this.status(id, choice).notice);
    return { name: `harvest_orders_${book.today}.csv`, text };
  }

  /** The id comes from the contents, so importing a file twice adds nothing, and no file can replace a session. */
  import(file: UserFile): string {
    const audit = readAudit(file.name, readJson(file));
    const id = createHash('sha256').update(JSON.stringify(audit)).digest('hex').slice(0, 12);
    this.log.atomically(() => {
      if (this.log.revive(id)) return;
      this.log.create({ id, format: 'imported', status: 'done', audit });
    });
    return id;
  }

  private whyNotRecordable(id: string, { file }: HarvestBook): string | null {
    if (this.log.isImported(id))
      return 'This session was imported, so its orders may be for another portfolio; debate yours here.';
    if (file !== undefined && !this.portfolio.imports().some(({ name }) => name === file))
      return `This plan is for ${file}, which is not in the portfolio; import that file first.`;
    return null;
  }

  private finished(id: string): HarvestSession & { outcome: HarvestResult } {
    const session = this.read(id);
    if (session.format === 'imported') {
      throw badInput(
        `Session ${id} was imported, so Rostrum has no lots to plan from; debate the portfolio here.`,
      );
    }
    if (!session.outcome) throw badInput(`Session ${id} has no plan yet; resume it, or wait for it to end.`);
    return { ...session, outcome: session.outcome };
  }
}
