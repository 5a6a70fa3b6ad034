import { createHash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Candle } from '../../../shared/market';
import { countLeading } from '../../analysis/search';
import type { Database } from '../../store/database';

/** Returns the hash that finds the candles again. A backtest's sessions share one set, which runs to its end. */
export function saveCandles(database: Database, candles: readonly Candle[]): string {
  const json = JSON.stringify(candles);
  const hash = createHash('sha256').update(json).digest('hex');
  if (!database.prepare('SELECT 1 FROM candle_sets WHERE hash = ?').get(hash)) {
    database.prepare('INSERT INTO candle_sets (hash, gzip) VALUES (?, ?)').run(hash, gzipSync(json));
  }
  return hash;
}

const HASH_COLUMNS = { bars: 'candles_hash', daily: 'daily_hash' };

/**
 * The only reader of the stored sets, so that no caller can get a bar that closed after its session's as-of time.
 * A what-if that moved the price has one more, which it made up.
 */
export function loadCandles(database: Database, sessionId: string, set: 'bars' | 'daily'): Candle[] {
  const stored = database
    .prepare<[string], { gzip: Buffer; asOf: string; madeUp: number }>(
      `SELECT gzip, summary_json ->> 'asOf' AS asOf, json ->> '$.dossier.supposed.barTime' IS NOT NULL AS madeUp
       FROM sessions JOIN candle_sets ON hash = ${HASH_COLUMNS[set]} JOIN events ON session_id = id AND seq = 0
       WHERE id = ?`,
    )
    .get(sessionId);
  if (!stored) return [];
  const [candles, asOfMs] = [
    JSON.parse(gunzipSync(stored.gzip).toString()) as Candle[],
    Date.parse(stored.asOf),
  ];
  return candles.slice(0, countLeading(candles, ({ closedAt }) => closedAt <= asOfMs) + stored.madeUp);
}
