import type { Candle, Observation } from '../../../../shared/market';
import type { Database } from '../../../store/database';

/** Times at which values became knowable: from `fromMs`, up to but not including `toMs`. */
export interface Span {
  fromMs: number;
  toMs: number;
}

/** A span within which the cache holds all that the source has. */
interface CoveredSpan extends Span {
  fetchedAt: number;
}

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

/** A series has few spans. Asked for whole, they are read once in a backtest rather than for each date. */
function touching(database: Database, series: string, { fromMs, toMs }: Span): CoveredSpan[] {
  return database
    .prepare<[string], CoveredSpan>(
      `SELECT from_ms AS fromMs, to_ms AS toMs, fetched_at AS fetchedAt FROM market_coverage
       WHERE series = ? ORDER BY from_ms`,
    )
    .all(series)
    .filter((span) => span.toMs >= fromMs && span.fromMs <= toMs);
}

/** The parts of the window that have never been fetched, oldest first. */
export function gapsIn(database: Database, series: string, window: Span): Span[] {
  const gaps: Span[] = [];
  let fromMs = window.fromMs;
  for (const span of touching(database, series, window)) {
    if (span.fromMs > fromMs) gaps.push({ fromMs, toMs: span.fromMs });
    fromMs = span.toMs;
  }
  return fromMs < window.toMs ? [...gaps, { fromMs, toMs: window.toMs }] : gaps;
}

/** The newest unbroken part of the window that is cached. Older parts are left out: a hole would pass for a price move. */
export function newestCovered(database: Database, series: string, window: Span): CoveredSpan | null {
  const clipped = touching(database, series, window).map((span) => ({
    fromMs: Math.max(span.fromMs, window.fromMs),
    toMs: Math.min(span.toMs, window.toMs),
    fetchedAt: span.fetchedAt,
  }));
  return clipped.findLast((span) => span.fromMs < span.toMs) ?? null;
}

/** Call within the transaction that stores the span's values. */
function markCovered(database: Database, series: string, span: CoveredSpan): void {
  if (span.fromMs >= span.toMs) return;
  const neighbours = touching(database, series, span);
  const fromMs = Math.min(span.fromMs, neighbours[0]?.fromMs ?? Infinity);
  const toMs = Math.max(span.toMs, neighbours.at(-1)?.toMs ?? -Infinity);
  database
    .prepare('DELETE FROM market_coverage WHERE series = ? AND from_ms BETWEEN ? AND ?')
    .run(series, fromMs, toMs);
  database
    .prepare('INSERT INTO market_coverage (series, from_ms, to_ms, fetched_at) VALUES (?, ?, ?, ?)')
    .run(series, fromMs, toMs, span.fetchedAt);
}
