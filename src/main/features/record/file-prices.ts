import { createHash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Candle, Doubt, PriceHistory } from '../../../shared/market';
import type { PriceFile } from '../../../shared/requests';
import { DAY_MS } from '../../../shared/time';
import { quotedAndAdjusted, type AdjustableBar } from '../../analysis/splits';
import { pairOf } from '../../sources/files/prices/symbols';
import { throughGate } from '../../sources/jump-answers';
import type { Database } from '../../store/database';
import type { Foundation } from '../foundation';
import { readLocal } from '../prices/local-prices';
import type { PriceSource } from './price-source';

export type FileReader = Pick<Foundation, 'clock' | 'markets'>;

const FAR_AHEAD_MS = 20 * 365 * DAY_MS;

/** Every finished bar of a file, through the price gate. A copy of a file may be dated after its last bar closed. */
export async function readWholeFile(
  symbol: string,
  file: PriceFile,
  { clock, markets }: FileReader,
): Promise<PriceHistory> {
  const nowMs = clock.now();
  const history = await readLocal({ symbol, file }, { asOfMs: undefined, nowMs: nowMs + FAR_AHEAD_MS });
  const isLastOpen = (history.candles.at(-1)?.closedAt ?? 0) > nowMs;
  return markets.gate(isLastOpen ? { ...history, candles: history.candles.slice(0, -1) } : history);
}

/** Bars from the user's files, kept only to score calls. */
export class FilePrices {
  constructor(private readonly database: Database) {}

  save({ instrument, timeframe, candles, adjusted, origin }: PriceHistory): void {
    const last = candles.at(-1);
    if (!last) return;
    const closes = Array.isArray(adjusted) ? adjusted.map(({ close }) => close) : [];
    const json = JSON.stringify(
      candles.map((candle, at): AdjustableBar => ({ ...candle, adjustedClose: closes[at] })),
    );
    const key = [instrument.symbol, timeframe, createHash('sha256').update(json).digest('hex')];
    const isKept = this.database.prepare(
      'SELECT 1 FROM scoring_prices WHERE symbol = ? AND timeframe = ? AND hash = ?',
    );
    if (isKept.get(key)) return;
    this.database
      .prepare(
        `INSERT OR IGNORE INTO scoring_prices (symbol, timeframe, hash, name, to_ms, gzip)
         VALUES (?, ?, ?, ?, ?, ?)`,
      )
      .run(...key, origin.label, last.closedAt, gzipSync(json));
  }

  /** The files that run on past the as-of time, the furthest first. The user may have answered for a jump since. */
  *after({
    symbol,
    timeframe,
    asOfMs,
  }: PriceSource): Generator<{ name: string; candles: Candle[]; adjusted: Candle[]; doubts: Doubt[] }> {
    const files = this.database
      .prepare<[string, string, number], { number: number; name: string }>(
        `SELECT number, name FROM scoring_prices WHERE symbol = ? AND timeframe = ? AND to_ms > ?
         ORDER BY to_ms DESC, number DESC`,
      )
      .all(symbol, timeframe, asOfMs);
    const read = this.database
      .prepare<[number], Buffer>('SELECT gzip FROM scoring_prices WHERE number = ?')
      .pluck();
    for (const { number, name } of files) {
      const gzip = read.get(number);
      if (!gzip) continue;
      const { candles, adjusted, doubts } = throughGate(this.database, {
        instrument: {
          symbol,
          name: null,
          assetClass: pairOf(symbol)?.isCrypto ? 'crypto' : 'stock',
          currency: null,
        },
        timeframe,
        ...quotedAndAdjusted(JSON.parse(gunzipSync(gzip).toString()) as AdjustableBar[]),
        origin: { kind: 'file', label: name, exchange: null, cachedAt: null },
        notes: [],
      });
      yield { name, candles, adjusted: Array.isArray(adjusted) ? adjusted : candles, doubts };
    }
  }
}
