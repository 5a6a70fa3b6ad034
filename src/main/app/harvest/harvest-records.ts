import { createHash } from 'node:crypto';
import { isOnOneAsset } from '../../../shared/debate/any-session';
import { badInput } from '../../../shared/errors';
import type { ExportKind, ExportedFile } from '../../../shared/harvest/api';
import { IMPORTED_NOTICE } from '../../../shared/harvest/audit';
import type { Outcome, Scenario, Weights } from '../../../shared/harvest/outcome';
import { votersOf } from '../../../shared/harvest/seats';
import type { HarvestSession, ImportedSession } from '../../../shared/harvest/session';
import { jsonText } from '../../../shared/json-text';
import type { UserFile } from '../../../shared/requests';
import { readAudit } from '../../debate/harvest/audit/read';
import { auditFileName, auditOf } from '../../debate/harvest/audit/write';
import { scenarioOf } from '../../debate/harvest/decide';
import { orderList } from '../../debate/harvest/order-list';
import type { SessionLog } from '../../debate/sessions/session-log';
import { readJson } from '../../export/document/read-json';
import { bySeat } from './seating';

/** Reads, re-weights, exports and imports harvest sessions. It needs no network and no model. */
export class HarvestRecords {
  private readonly log: SessionLog;

  constructor(log: SessionLog) {
    this.log = log;
  }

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

  audit(id: string): Record<string, unknown> {
    const session = this.read(id);
    if (session.format === 'imported')
      return { ...session.audit, id, imported: true, notice: IMPORTED_NOTICE };
    return auditOf(session, this.log.summary(id).createdAt, this.log.lastEventAt(id));
  }

  /** These are the user's own papers, for their broker and their tax records, so they are whole. */
  export(id: string, kind: ExportKind): ExportedFile {
    if (kind === 'audit') {
      const audit = this.audit(id);
      return { name: auditFileName(String(audit.started_at)), text: `${jsonText(audit, 2)}\n` };
    }
    const { outcome, book } = this.finished(id);
    return { name: `harvest_orders_${book.today}.csv`, text: orderList(outcome, book.currency) };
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

  private finished(id: string): HarvestSession & { outcome: Outcome } {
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
