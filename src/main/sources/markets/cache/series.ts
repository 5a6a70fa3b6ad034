import type { Candle, Observation } from '../../../../shared/market';
import type { Database } from '../../../store/database';
import { markCovered, type CoveredSpan, type Span } from './coverage';

export function readCandles(database: Database, series: string, { fromMs, toMs }: Span): Candle[] {
  return database
    .prepare<[string, number, number], Candle>(
      `SELECT time, closed_at AS closedAt, open, high, low, close, volume FROM market_candles
       WHERE series = ? AND closed_at >= ? AND closed_at < ? ORDER BY closed_at`,
    )
    .all(series, fromMs, toMs);
}

export function writeCandles(database: Database, series: string, candles: Candle[], span: CoveredSpan): void {
  const insert = database.prepare(
    `INSERT OR REPLACE INTO market_candles (series, closed_at, time, open, high, low, close, volume)
     VALUES (@series, @closedAt, @time, @open, @high, @low, @close, @volume)`,
  );
  database
    .transaction(() => {
      for (const candle of candles) insert.run({ series, ...candle });
      markCovered(database, series, span);
    })
    .immediate();
}

export function readObservations(database: Database, series: string, { fromMs, toMs }: Span): Observation[] {
  return database
    .prepare<[string, number, number], Observation>(
      `SELECT value, known_at AS knownAt FROM market_observations
       WHERE series = ? AND known_at >= ? AND known_at < ? ORDER BY known_at`,
    )
    .all(series, fromMs, toMs);
}

export function writeObservations(
  database: Database,
  series: string,
  observations: Observation[],
  span: CoveredSpan,
): void {
  const insert = database.prepare(
    'INSERT OR REPLACE INTO market_observations (series, known_at, value) VALUES (?, ?, ?)',
  );
  database
    .transaction(() => {
      for (const { knownAt, value } of observations) insert.run(series, knownAt, value);
      markCovered(database, series, span);
    })
    .immediate();
}
