import { badInput } from '../../../shared/errors';
import type { Instrument } from '../../../shared/market';
import type { RowEdit } from '../../../shared/portfolio/api';
import type { GivenFile } from '../../../shared/portfolio/imports';
import { notesOf, type Note } from '../../../shared/portfolio/notes';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import type { PastImport, PortfolioView, StoredRow } from '../../../shared/portfolio/views';
import type { FileOutcome, FileRead } from '../../../shared/portfolio/imports';
import { MINUTE_MS, isoDate, localDate } from '../../../shared/time';
import { listImports } from '../../portfolio/store/imports';
import { forgetNote, readNotes, writeNote } from '../../portfolio/store/notes';
import { countRows, pageOfRows, readRow, removeRow, restoreRow, saveRow } from '../../portfolio/store/rows';
import { saleDays, type SaleDays } from '../../portfolio/tax/calendar';
import type { Markets } from '../../sources/markets/markets';
import type { Database } from '../../store/database';
import type { Host } from '../host';
import type { SettingsStore } from '../settings/settings-store';
import type { BookRequest, PreparedBook } from './harvest-book';
import type { QuantityHeld } from './held';
import type { InputOf, JobName, ResultOf } from './jobs';
import { marketData } from './market-data';
import { sharingQuotes } from './recent-quotes';
import { WORKER_FILE, inWorker } from './run-job';
import type { FileLots } from './views';

/** Below these, starting a worker takes longer than the work. */
const LARGE_ROWS = 2000;
const LARGE_BASE64 = 100_000;

export interface PortfolioParts {
  host: Host;
  database: Database;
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

  preview(files: GivenFile[]): Promise<FileOutcome[]> {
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

  async view({ live = true, profile = this.parts.settings.get().taxProfile } = {}): Promise<PortfolioView> {
    return { ...(await this.run('view', profile, { live })), offline: this.parts.host.offline };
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
  }: {
    instrument: Instrument;
    asOfMs: number;
  }): Promise<QuantityHeld | null> {
    const { database, settings, host } = this.parts;
    if (countRows(database) === 0) return null;
    // A debate of now sees today's trades, also where today is not yet or no longer the date in UTC.
    const day = host.clock.now() - asOfMs < MINUTE_MS ? this.today() : isoDate(asOfMs);
    return this.run('held', { instrument, day, profile: settings.get().taxProfile }, { live: false });
  }

  rows(query: { symbol: string; page: number }): { rows: StoredRow[]; total: number } {
    return pageOfRows(this.parts.database, query);
  }

  row(id: number): StoredRow {
    return readRow(this.parts.database, id);
  }

  saveRow(edit: RowEdit): StoredRow {
    const { item } = edit;
    if ('quantity' in item && !/[1-9]/.test(item.quantity))
      throw badInput('The quantity must be more than zero.');
    this.refuseFuture('date' in item ? item.date : null);
    this.refuseFuture('acquired' in item ? item.acquired : null);
    return saveRow(this.parts.database, edit);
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
    if ('date' in note) this.refuseFuture(note.date);
    if (note.kind === 'same-account') {
      const merged = notesOf(readNotes(database), 'same-account').map(({ name }) => name);
      if ([note.name, ...merged].includes(note.sameAs)) {
        throw badInput(`"${note.sameAs}" is itself merged into an account; name the account that remains.`);
      }
    }
    writeNote(database, note);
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

  private refuseFuture(date: string | null): void {
    if (date !== null && date > this.today()) throw badInput(`${date} is after today; check the date.`);
  }

  private async run<Name extends JobName>(
    job: Name,
    input: InputOf<Name>,
    { files = [], live = true }: { files?: GivenFile[]; live?: boolean } = {},
  ): Promise<ResultOf<Name>> {
    const { host, database, markets, cached } = this.parts;
    const isLarge =
      files.reduce((size, { base64 }) => size + base64.length, 0) > LARGE_BASE64 ||
      countRows(database) > LARGE_ROWS;
    const [ticket, today] = [Symbol(job), this.today()];
    let isOver = false;
    const progress = (doing: string): void => {
      if (isOver) return;
      this.doing.set(ticket, doing);
      if (isLarge) this.onProgress(doing);
    };
    const market = marketData({ markets: live ? markets : cached, cached, clock: host.clock }, progress);
    const tools = { database, today, market, progress };
    try {
      if (!isLarge || !WORKER_FILE) return await (await import('./jobs')).runJob(job, input, tools);
      const order = { job, input, today, home: host.home };
      return (await inWorker(WORKER_FILE, order, tools, this.closing.signal)) as ResultOf<Name>;
    } finally {
      isOver = true;
      this.doing.delete(ticket);
    }
  }
}
