import type {
  Instrument,
  MarketContext,
  Origin,
  PriceHistory,
  Quote,
  Sourced,
  SymbolMatch,
} from '../../../shared/market';
import type { TimedCandle } from '../../../shared/record/call';
import type { Clock } from '../../../shared/time';
import type { Timeframe } from '../../../shared/timeframe';
import type { GatedPrices } from '../../analysis/price-gate/gate';
import type { Split, Tape } from '../../analysis/splits';
import type { Database } from '../../store/database';

export interface MarketsHost {
  database: Database;
  clock: Clock;
  /** Every request goes through this, ccxt's and yahoo-finance2's included. */
  fetch: typeof fetch;
  /** Makes no request and answers from the cache. */
  offline: boolean;
}

export interface HistoryRequest {
  /** As typed: `btc`, `BTCUSD`, `BTC/USDT`, `BRK.B`, `005930.KS`. */
  symbol: string;
  exchange?: string | undefined;
  timeframe: Timeframe;
  asOfMs: number;
}

/** The bars that closed from `fromMs` to `toMs`. */
export interface SpanRequest extends Omit<HistoryRequest, 'asOfMs'> {
  fromMs: number;
  toMs: number;
}

export interface PriceSpan extends PriceHistory {
  /** As a debate at `toMs` sees them. One at an earlier time sees their prices times `splitsSince(splits, time)`. */
  candles: TimedCandle[];
  /** The same bars adjusted for splits and dividends up to `toMs`, for returns; or why they can't be. */
  adjusted: TimedCandle[] | { missing: string };
  splits: Split[];
}

export interface Listed {
  instrument: Instrument;
  exchange: string | null;
}

/** Prices and context from outside services, through the cache. Failures are `RostrumError`s. */
export interface Markets {
  /** Never fails: a source that can't be reached is named in `problems`. */
  search(query: string, exchange?: string): Promise<{ matches: SymbolMatch[]; problems: string[] }>;
  /** The last closed bars up to the as-of time, 1,000 at most, however much the cache holds. */
  history(request: HistoryRequest): Promise<PriceHistory>;
  /** A history of any length. It may begin later or end earlier than asked, if the source or the cache does. */
  span(request: SpanRequest): Promise<PriceSpan>;
  /** Prices from elsewhere, such as a file, through the gate that this passes its own through. */
  gate(prices: PriceHistory): GatedPrices;
  /** A live price in the unit of the symbol's cached bars. */
  inUnitOfBars(symbol: string, quote: Quote): Quote;
  /** Never fails and never waits long: what can't be had is missing, with the reason. */
  context(instrument: Instrument, exchange: string | null, asOfMs: number): Promise<MarketContext>;
  /** Never fails. Yahoo's daily bars and splits for a symbol in its spelling, whatever prices are debated. */
  tape(symbol: string, asOfMs: number): Promise<Sourced<Tape>>;
  /** The live price, or null when offline or not offered. */
  quote(instrument: Instrument, exchange: string | null): Promise<Quote | null>;
  /** Never fails. The last trade where a history has just been loaded from, or why there is none. */
  lastTrade(instrument: Instrument, origin: Origin): Promise<Quote | { missing: string }>;
  /** The live prices of many at once, in their order, with the reason for each that is missing. */
  quotes(listed: readonly Listed[]): Promise<(Quote | { missing: string })[]>;
  /** The exchanges that offer candles. */
  exchanges(): Promise<{ id: string; name: string }[]>;
}
