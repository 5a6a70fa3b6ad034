import { createHash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Candle } from '../../../shared/market';
import type { Database } from '../../store/database';

/** Returns the hash that finds the candles again. */
export function saveCandles(database: Database, candles: readonly Candle[]): string {
  const json = JSON.stringify(candles);
  const hash = createHash('sha256').update(json).digest('hex');
  if (!database.prepare('SELECT 1 FROM candle_sets WHERE hash = ?').get(hash)) {
    database.prepare('INSERT INTO candle_sets (hash, gzip) VALUES (?, ?)').run(hash, gzipSync(json));
  }
  return hash;
}

export function loadCandles(database: Database, sessionId: string): Candle[] {
  const gzip = database
    .prepare<[string], Buffer>(
      'SELECT gzip FROM candle_sets JOIN sessions ON hash = candles_hash WHERE id = ?',
    )
    .pluck()
    .get(sessionId);
  return gzip ? (JSON.parse(gunzipSync(gzip).toString()) as Candle[]) : [];
}
