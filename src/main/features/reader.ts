import PQueue from 'p-queue';
import type { DecisionRow, OpenedDecision } from '../../shared/backtest/views';
import type { Session } from '../../shared/debate/session';
import type { Chart } from '../../shared/debate/session-views';
import type { Dossier } from '../../shared/dossier/dossier';
import type { ExportFormat, Imported, SessionFile } from '../../shared/export/api';
import type { WhatIfRequest } from '../../shared/followup/requests';
import type { LibraryItem } from '../../shared/library/views';
import type { Message } from '../../shared/message';
import type { PaperListing } from '../../shared/paper/account';
import type { WeightsChange } from '../../shared/record/api';
import type { FileReport, PricesAfter, RecordView, WeightsView } from '../../shared/record/views';
import type { DataRequest, PriceFile, UserFile } from '../../shared/requests';
import type { Aftermath } from '../../shared/review/api';
import type { Comparison } from '../../shared/review/comparison/compare';
import type { SeriesImport, SeriesImported } from '../../shared/series';
import { MINUTE_MS } from '../../shared/time';
import type { Altered } from '../debate/followup/what-if/assume';
import type { PackedCandles } from '../debate/sessions/candle-sets';
import type { SessionCandles } from '../debate/sessions/session-log';
import type { Host } from '../platform/host';
import type { LongWrites } from '../platform/long-writes';
import { JobWorker, isBuilt, type InputOf, type ResultOf, type WorkerKind } from '../platform/worker';
import type { FileHeadlines, NewsSpan } from '../sources/files/news-file';
import type { Markets } from '../sources/markets/markets';
import type { Database } from '../store/database';
import type { FileBars, Followed } from './paper/prices';
import { loadPrices, type Prices, type StudiedPrices } from './prices/load-prices';
import { isLargeFile } from './prices/local-prices';
import type { PriceSource } from './record/price-source';

/** What the worker does on a core of its own, with no network. Each job is the core's method of much the same name. */
export type ReaderJobs = {
  loadFile(input: { request: DataRequest; nowMs: number }): Promise<Prices>;
  studyFile(input: { request: DataRequest; nowMs: number }): Promise<StudiedPrices>;
  readNews(input: { file: UserFile; symbol: string; span: NewsSpan }): FileHeadlines;
  keepLaterBars(input: { file: PriceFile; dossier: Dossier; hasDaily: boolean }): Promise<void>;
  addPrices(input: { file: PriceFile; symbol: string | undefined }): Promise<FileReport>;
  laterPrices(input: { source: PriceSource; untilMs: number }): Promise<PricesAfter | { missing: Message }>;
  importSeries(input: SeriesImport): SeriesImported[];
  saveCandles(packed: PackedCandles): void;
  enrol(sessionId: string): void;
  recordView(mostListed: number): RecordView;
  teach(session: Session): Session;
  changeWeights(change: WeightsChange): WeightsView;
  chart(sessionId: string): Chart;
  reviewChart(sessionId: string): Chart;
  aftermath(sessionId: string): Promise<Aftermath>;
  compare(input: { a: string; b: string }): Comparison;
  alterWhatIf(input: {
    original: Session;
    request: WhatIfRequest;
  }): Promise<Altered & { candles: SessionCandles }>;
  exportSession(input: { id: string; to: ExportFormat; withPrivate?: boolean }): SessionFile;
  exportList(input: { items: LibraryItem[]; withPrivate?: boolean }): SessionFile;
  importSession(file: UserFile): Imported;
  erase(deletedByMs: number): number;
  fileListing(input: { session: Session; active: PaperListing | undefined }): Followed;
  fileBars(input: { asset: Followed; fromMs: number }): FileBars;
  decisions(input: { id: string; asset: string }): DecisionRow[];
  openDecision(input: { id: string; asset: string; asOf: string }): Promise<OpenedDecision>;
};

const WORKER: WorkerKind = {
  name: 'reader',
  crashed: (cause) => `Reading the data failed (${cause}); try a shorter period.`,
  stopped: 'Reading the data was stopped; start it again.',
};

/** The worker remembers the last price file for this long, which spans a preview, an estimate and the start. */
const IDLE_MS = 5 * MINUTE_MS;

/** About 20,000 stored bars, which take some 50 ms to read. */
const LARGE_GZIP_BYTES = 600_000;

/** Takes the reading of large files, sessions and records off the main thread, one job at a time. */
export class Reader {
  private readonly queue = new PQueue({ concurrency: 1 });
  private readonly closing = new AbortController();
  private worker: JobWorker<ReaderJobs> | undefined;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly host: Host,
    private readonly database: Database,
    private readonly longWrites: LongWrites,
  ) {
    this.queue.on('active', () => clearTimeout(this.idleTimer));
    this.queue.on('idle', () => (this.idleTimer = setTimeout(() => this.release(), IDLE_MS).unref()));
  }

  hasManyCandles(sessionId: string): boolean {
    const query = 'SELECT length(gzip) FROM sessions JOIN candle_sets ON hash = candles_hash WHERE id = ?';
    return (this.database.prepare<[string], number>(query).pluck().get(sessionId) ?? 0) > LARGE_GZIP_BYTES;
  }

  /** Whether a large file is kept to score calls on these prices. */
  hasManyLaterBars({ symbol, timeframe }: Pick<PriceSource, 'symbol' | 'timeframe'>): boolean {
    const query = 'SELECT 1 FROM scoring_prices WHERE symbol = ? AND timeframe = ? AND length(gzip) > ?';
    return this.database.prepare(query).get(symbol, timeframe, LARGE_GZIP_BYTES) !== undefined;
  }

  /** Null when the caller should do the work itself: it is quicker than starting a worker, or no window is waiting. */
  runIf<Name extends keyof ReaderJobs>(
    isLarge: boolean,
    name: Name,
    input: InputOf<ReaderJobs, Name>,
  ): Promise<ResultOf<ReaderJobs, Name>> | null {
    return isLarge && this.hasWorker() ? this.queue.add(() => this.run(name, input)) : null;
  }

  /** The same for a job that holds the write lock for long. */
  writeIf<Name extends keyof ReaderJobs>(
    isLarge: boolean,
    name: Name,
    input: InputOf<ReaderJobs, Name>,
  ): Promise<ResultOf<ReaderJobs, Name>> | null {
    return isLarge && this.hasWorker() ? this.asLongWrite(() => this.run(name, input)) : null;
  }

  /** Runs a long write between two jobs. The worker has the database open only during a job. */
  asLongWrite<Result>(write: () => Promise<Result>): Promise<Result> {
    return this.queue.add(() => this.longWrites.run(write));
  }

  loadPrices(request: DataRequest, markets: Markets, nowMs: number): Promise<Prices> {
    return (
      this.runIf(isLargeFile(request.file), 'loadFile', { request, nowMs }) ??
      loadPrices(request, markets, nowMs)
    );
  }

  close(): Promise<void> {
    this.closing.abort();
    return this.queue.onIdle();
  }

  private hasWorker(): boolean {
    return this.host.kind !== 'terminal' && isBuilt(WORKER);
  }

  private async run<Name extends keyof ReaderJobs>(
    name: Name,
    input: InputOf<ReaderJobs, Name>,
  ): Promise<ResultOf<ReaderJobs, Name>> {
    const { home, env, processId } = this.host;
    const options = { data: { home, env: { ...env }, processId }, signal: this.closing.signal };
    if (!this.worker?.isAlive) this.worker = new JobWorker(WORKER, options);
    return this.worker.run(name, input);
  }

  private release(): void {
    void this.worker?.stop();
    this.worker = undefined;
  }
}
