import type { MarketData } from '../../portfolio/reconcile/market-data';
import type { Database } from '../../store/database';

/** What a job has to work with, in the engine's thread or in a worker. */
export interface JobTools {
  database: Database;
  today: string;
  market: MarketData;
  progress(doing: string): void;
  /** A job awaits this before it takes the write lock for long. It should end soon afterwards. */
  beforeLongWrite(): Promise<void>;
}

/** What a worker calls on the main thread. */
export type MainThreadTools = MarketData & Pick<JobTools, 'progress' | 'beforeLongWrite'>;
