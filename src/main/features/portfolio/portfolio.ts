import { badInput } from '../../../shared/errors';
import { sizeOf } from '../../../shared/file-pieces';
import type { Instrument } from '../../../shared/market';
import { findAccount } from '../../../shared/portfolio/accounts';
import type { RowEdit } from '../../../shared/portfolio/api';
import type { FilePreview, FileRead, GivenFile } from '../../../shared/portfolio/imports';
import { notesOf, type Note } from '../../../shared/portfolio/notes';
import type { Realised, TaxForm } from '../../../shared/portfolio/realised';
import { checkDay, checkRow } from '../../../shared/portfolio/row-form';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import type { PastImport, StoredRow } from '../../../shared/portfolio/views';
import { MINUTE_MS, isoDate, localDate } from '../../../shared/time';
import type { Host } from '../../platform/host';
import type { LongWrites } from '../../platform/long-writes';
import {
  JobWorker,
  isBuilt,
  runJob,
  type InputOf,
  type ResultOf,
  type WorkerKind,
} from '../../platform/worker';
import { inPounds } from '../../portfolio/import/currencies';
import { listImports } from '../../portfolio/store/imports';
import { forgetNote, readNotes, writeNote } from '../../portfolio/store/notes';
import {
  accountNames,
  countRows,
  pageOfRows,
  readRow,
  recordedOrders,
  removeRow,
  restoreRow,
  saveRow,
} from '../../portfolio/store/rows';
import { rulesFor } from '../../portfolio/tax/countries';
import { saleDays, type SaleDays } from '../../portfolio/tax/tax-year';
import type { Markets } from '../../sources/markets/markets';
import type { Database } from '../../store/database';
import type { BookRequest, PreparedBook } from '../harvest/harvest-book';
import type { SalesRequest } from '../harvest/record-sales';
import type { SettingsStore } from '../settings/settings-store';
import type { StoredHolding } from './held';
import type { MainThreadTools } from './job';
import type { PORTFOLIO_JOBS } from './jobs';
import { marketData, sharingQuotes } from './market-data';
import type { FileLots, FullView, ViewRequest, YearRequest } from './views';

type Jobs = typeof PORTFOLIO_JOBS;

const WORKER: WorkerKind = {
  name: 'portfolio',
  crashed: (cause) => `Work on the portfolio failed (${cause}); try a shorter period.`,
  stopped: 'Work on the portfolio was stopped; start it again.',
};

/** Below these sizes, starting a worker takes longer than the work. */
const LARGE_ROWS = 2000;
const LARGE_BYTES = 75_000;

export interface PortfolioParts {
  host: Host;
  database: Database;
  longWrites: LongWrites;
  settings: SettingsStore;
  markets: Markets;
  /** The same markets, answering from the cache alone. */
  cached: Markets;
}

/** The stored portfolio. */
export class Portfolio {
  /** Hears each stage of work that is large enough for a worker. */
  onProgress: (doing: string) => void = () => {};
  private readonly parts: PortfolioParts;
  private readonly doing = new Map<symbol, string>();
  private readonly closing = new AbortController();

  constructor(parts: PortfolioParts) {
    this.parts = { ...parts, ...sharingQuotes(parts, parts.host.clock) };
  }

  preview(files: GivenFile[]): Promise<FilePreview[]> {
    return this.run('preview', files, { files });
  }

  import(files: GivenFile[]): Promise<FileRead[]> {
    return this.run('import', files, { files });
  }

  imports(): PastImport[] {
    return listImports(this.parts.database);
  }

  undo(id: number): Promise<PastImport> {
    return this.run('undo', id);
  }

  async view({ live = true, ...request }: Partial<ViewRequest> & { live?: boolean } = {}): Promise<FullView> {
    const view = await this.run('view', this.withProfile(request), { live });
    return { ...view, offline: this.parts.host.offline };
  }

  /** Every year's totals, and one year's sales. */
  realised(request: Partial<YearRequest> = {}): Promise<Realised> {
    return this.run('realised', this.withProfile(request));
  }

  realisedCsv(request: Partial<YearRequest> = {}): Promise<TaxForm> {
    return this.run('realisedCsv', this.withProfile(request));
  }

  lots(file: GivenFile, profile: TaxProfile): Promise<FileLots> {
    return this.run('lots', { file, profile }, { files: [file] });
  }

  /** For the stored portfolio, or for one file, which is not stored. Positions with something to mend are not debated. */
  harvestBook(request: BookRequest): Promise<PreparedBook> {
    const nowMs = this.parts.host.clock.now();
    return this.run('harvestBook', { ...request, nowMs }, { files: request.file ? [request.file] : [] });
  }

  async held({
    instrument,
    asOfMs,
    profile,
    withOthers = false,
  }: {
    withOthers?: boolean;
    instrument: Instrument;
    asOfMs: number;
    profile?: TaxProfile | undefined;
  }): Promise<StoredHolding | null> {
    const { database, settings, host } = this.parts;
    if (countRows(database) === 0) return null;
    // A debate of now sees today's trades, also where today is not yet or no longer the date in UTC.
    const day = host.clock.now() - asOfMs < MINUTE_MS ? this.today() : isoDate(asOfMs);
    return this.run(
      'held',
      { instrument, day, asOfMs, withOthers, profile: profile ?? settings.get().taxProfile },
      { live: false },
    );
  }

  /** The markets as far as the cache knows them. */
  get cached(): Markets {
    return this.parts.cached;
  }

  rows(query: { symbol: string; page: number }): { rows: StoredRow[]; total: number } {
    return pageOfRows(this.parts.database, query);
  }

  repeatedRows(): Promise<number[]> {
    return this.run('repeatedRows', null);
  }

  row(id: number): StoredRow {
    return readRow(this.parts.database, id);
  }

  saveRow(edit: RowEdit): StoredRow {
    const { database, settings } = this.parts;
    const { id, item, describes } = edit;
    const { taxProfile } = settings.get();
    checkRow(item, this.latestDay(taxProfile), id === null ? undefined : this.row(id).item);
    const takesCurrency = id === null && taxProfile && ('amount' in item || 'cost' in item);
    const currency = item.currency ?? (takesCurrency ? rulesFor(taxProfile).currency : null);
    return database
      .transaction(() => {
        const account = this.knownAccount(item.account);
        if (describes) writeNote(database, { kind: 'account', account: { name: account, ...describes } });
        return saveRow(database, { ...edit, item: inPounds({ ...item, account, currency }) } as RowEdit);
      })
      .immediate();
  }

  recordedOrders(): Set<string> {
    return recordedOrders(this.parts.database);
  }

  /** Gives the rows that it added: none for an order that is recorded already. */
  async recordSales(request: SalesRequest): Promise<StoredRow[]> {
    const { sales, profile } = request;
    const early = sales.find(({ entry }) => entry.date > this.latestDay(profile));
    if (early)
      throw badInput(
        `${early.name}: ${early.entry.date} is after today. Record a sale once it is made, or correct the date.`,
      );
    return this.run('recordSales', request, { live: false });
  }

  removeRow(id: number): void {
    removeRow(this.parts.database, id);
  }

  restoreRow(id: number): void {
    restoreRow(this.parts.database, id);
  }

  notes(): Note[] {
    return readNotes(this.parts.database);
  }

  note(note: Note): void {
    const { database } = this.parts;
    if ('date' in note) checkDay(note.date, this.today());
    if (note.kind === 'same-account') {
      const merged = notesOf(readNotes(database), 'same-account').map(({ name }) => name);
      if ([note.name, ...merged].includes(note.sameAs)) {
        throw badInput(`"${note.sameAs}" is itself merged into an account; name the account that remains.`);
      }
    }
    writeNote(database, note.kind === 'price' ? inPounds(note) : note);
  }

  /** Says whether there was such a note. */
  forget(key: string): boolean {
    return forgetNote(this.parts.database, key);
  }

  progress(): string | null {
    return this.doing.values().next().value ?? null;
  }

  /** Where the user is, since that is the date on their broker's statements. */
  today(): string {
    return localDate(this.parts.host.clock.now());
  }

  /** The dates that a sale ordered now would bear. */
  saleDays(profile: TaxProfile): SaleDays {
    return saleDays(profile, this.today(), this.parts.host.clock.now());
  }

  close(): void {
    this.closing.abort();
  }

  private withProfile<Request extends object>(request: Request): Request & Pick<ViewRequest, 'profile'> {
    return { profile: this.parts.settings.get().taxProfile, ...request };
  }

  /** The market's date may be ahead of the user's. */
  private latestDay(profile: TaxProfile | null): string {
    const [own, market] = [this.today(), profile ? this.saleDays(profile).today : ''];
    return market > own ? market : own;
  }

  /** The name as it is already spelt, where it is an account's. */
  private knownAccount(name: string): string {
    const noted = this.notes().flatMap((note) =>
      note.kind === 'account' ? [note.account.name] : note.kind === 'same-account' ? [note.sameAs] : [],
    );
    const names = [...noted, ...accountNames(this.parts.database)];
    return (
      findAccount(
        names.map((one) => ({ name: one })),
        name,
      )?.name ?? name
    );
  }

  private async run<Name extends keyof Jobs>(
    job: Name,
    input: InputOf<Jobs, Name>,
    { files = [], live = true }: { files?: GivenFile[]; live?: boolean } = {},
  ): Promise<ResultOf<Jobs, Name>> {
    const { host, database, longWrites, markets, cached } = this.parts;
    const isLarge =
      files.reduce((size, file) => size + sizeOf(file), 0) > LARGE_BYTES || countRows(database) > LARGE_ROWS;
    const [ticket, today] = [Symbol(job), this.today()];
    let isOver = false;
    const progress = (doing: string): void => {
      if (isOver) return;
      this.doing.set(ticket, doing);
      if (isLarge) this.onProgress(doing);
    };
    const market = marketData({ markets: live ? markets : cached, cached, clock: host.clock }, progress);
    try {
      if (!isLarge || !isBuilt(WORKER)) {
        const tools = { database, today, market, progress, beforeLongWrite: () => longWrites.over() };
        return await runJob((await import('./jobs')).PORTFOLIO_JOBS, job, input, tools);
      }
      const callbacks: MainThreadTools = {
        ...market,
        progress,
        beforeLongWrite: () => longWrites.begin(result),
      };
      const options = { data: { home: host.home, today }, callbacks, signal: this.closing.signal };
      const result: Promise<ResultOf<Jobs, Name>> = new JobWorker<Jobs>(WORKER, options).runLast(job, input);
      return await result;
    } finally {
      isOver = true;
      this.doing.delete(ticket);
    }
  }
}
