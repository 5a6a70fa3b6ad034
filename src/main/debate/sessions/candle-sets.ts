import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGzip, gunzipSync, gzipSync } from 'node:zlib';
import type { Candle } from '../../../shared/market';
import { countLeading } from '../../analysis/search';
import type { Database } from '../../store/database';

/** This many bars are turned into text in a few milliseconds. */
const PIECE_LENGTH = 5000;

export interface PackedCandles {
  hash: string;
  gzip: Uint8Array;
}

const packedAhead = new WeakMap<readonly Candle[], PackedCandles>();

/** Hashes and compresses a long set in pieces, so that `saveCandles` need not hold the thread to do it. */
export async function packAhead(candles: readonly Candle[]): Promise<PackedCandles | null> {
  if (candles.length <= PIECE_LENGTH) return null;
  const hash = createHash('sha256');
  function* json(): Generator<string> {
    for (let from = 0; from < candles.length; from += PIECE_LENGTH) {
      const items = JSON.stringify(candles.slice(from, from + PIECE_LENGTH)).slice(1, -1);
      const piece = (from === 0 ? '[' : ',') + items + (from + PIECE_LENGTH < candles.length ? '' : ']');
      hash.update(piece);
      yield piece;
    }
  }
  const gzip = await pipeline(json, createGzip(), (zipped) => buffer(zipped));
  const packed = { hash: hash.digest('hex'), gzip };
  packedAhead.set(candles, packed);
  return packed;
}

export function savePacked(database: Database, { hash, gzip }: PackedCandles): void {
  database.prepare('INSERT OR IGNORE INTO candle_sets (hash, gzip) VALUES (?, ?)').run(hash, gzip);
}

/** Returns the hash that finds the candles again. A backtest's sessions share one set, which runs to its end. */
export function saveCandles(database: Database, candles: readonly Candle[]): string {
  const packed = packedAhead.get(candles);
  const json = packed ? '' : JSON.stringify(candles);
  const hash = packed?.hash ?? createHash('sha256').update(json).digest('hex');
  if (!database.prepare('SELECT 1 FROM candle_sets WHERE hash = ?').get(hash)) {
    savePacked(database, packed ?? { hash, gzip: gzipSync(json) });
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
