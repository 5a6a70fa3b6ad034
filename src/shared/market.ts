import { z } from 'zod';
import type { Timeframe } from './timeframe';
import type { Message } from './message';
import type { Parts } from './message-parts';

export const candleSchema = z.object({
  /** Opening time in ms. A daily or longer bar carries 00:00 UTC of its trading date, in any market. */
  time: z.number(),
  /** When the bar was complete and so knowable. A debate sees it only if this is at or before its as-of time. */
  closedAt: z.number(),
  open: z.number(),
  high: z.number(),
  low: z.number(),
  close: z.number(),
  volume: z.number().nullable(),
});
export type Candle = z.infer<typeof candleSchema>;

/** `stock` stands for anything that trades in sessions: funds, indexes and currencies too. */
export const assetClassSchema = z.enum(['crypto', 'stock']);
export type AssetClass = z.infer<typeof assetClassSchema>;

export const instrumentSchema = z.object({
  /** `BTC/USDT` for a crypto pair, Yahoo's spelling for the rest. */
  symbol: z.string(),
  /** What the symbol resolved to, such as `Apple Inc.`; null when the source gives no name. */
  name: z.string().nullable(),
  assetClass: assetClassSchema,
  /** The unit of the prices, case-sensitive (`GBp` is pence); null when unknown. */
  currency: z.string().nullable(),
});
export type Instrument = z.infer<typeof instrumentSchema>;

export const originSchema = z.object({
  kind: z.enum(['exchange', 'yahoo', 'file', 'sample']),
  /** `Binance`, `Yahoo Finance` or the file's name. */
  label: z.string(),
  /** The ccxt id of the exchange that answered. */
  exchange: z.string().nullable(),
  /** When the source was last reached, if these prices come from the cache without a refresh. */
  cachedAt: z.iso.datetime().nullable(),
});
export type Origin = z.infer<typeof originSchema>;

/** A jump in the prices that the evidence does not settle. */
export interface Doubt {
  /** Of the first bar after the jump. */
  closedAt: number;
  /** Names the jump, and ends with the flags that answer it. */
  question: string;
  parts: Parts;
}

/** Closed candles, oldest first, none later than the as-of time that they were loaded for. */
export interface PriceHistory {
  instrument: Instrument;
  timeframe: Timeframe;
  candles: Candle[];
  /** The same bars adjusted for splits and dividends, or why they can't be. For returns only: no debate sees them. */
  adjusted?: Candle[] | { missing: string };
  origin: Origin;
  /** Sentences for the user: rows skipped, a fallback taken, an adjustment made. */
  notes: string[];
  /** The parts of those notes that hold asides. */
  messages?: Parts[];
  /** The source has dropped the symbol, so these bars come from the cache or from elsewhere. */
  isDelisted?: boolean;
  /** Jumps that the price gate could not settle, oldest first. A debate's prices have none. */
  doubts?: Doubt[];
}

export const symbolMatchSchema = instrumentSchema.extend({
  /** Where it trades, for display: `Binance`, `NASDAQ`. */
  venue: z.string(),
  exchange: z.string().nullable(),
});
export type SymbolMatch = z.infer<typeof symbolMatchSchema>;

export const quoteSchema = z.object({ price: z.number(), at: z.iso.datetime(), source: z.string() });
export type Quote = z.infer<typeof quoteSchema>;

/** One published value of a dated series. */
export interface Observation {
  value: number;
  knownAt: number;
}

/** Optional data: its value and who supplied it, or why there is none. */
export type Sourced<T> = { value: T; source: string } | { missing: Message };

/** Data from beyond the asset's own candles, all of it knowable at the as-of time. */
export interface MarketContext {
  /** 0 (fear) to 100 (greed). */
  fearGreed: Sourced<Observation & { weekBefore: Observation | null }>;
  /** The last settled rate, as a fraction per funding interval. */
  funding: Sourced<Observation & { intervalHours: number | null }>;
  /** In units of the base coin. `dayBefore` is the reading 24 hours earlier. */
  openInterest: Sourced<Observation & { dayBefore: number | null }>;
  /** Daily candles of BTC, or of a stock's home index. Returns in two currencies can't be subtracted. */
  benchmark: Sourced<{ name: string; candles: Candle[]; inOtherCurrency?: boolean }>;
}
