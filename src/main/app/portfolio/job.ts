import type { MarketData } from '../../portfolio/reconcile/market-data';
import type { Database } from '../../store/database';

/** What a job has to work with, in the engine's thread or in a worker. */
export interface JobTools {
  database: Database;
  today: string;
  market: MarketData;
  progress(doing: string): void;
}
