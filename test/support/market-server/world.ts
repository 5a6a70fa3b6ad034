import type { IncomingHttpHeaders } from 'node:http';
import { resample } from '../../../src/main/analysis/resample';
import type { Candle } from '../../../src/shared/market';
import { DAY_MS } from '../../../src/shared/time';
import { timeframeMs, type Timeframe } from '../../../src/shared/timeframe';
import type { Company } from './companies';

export interface Stock {
  name: string;
  currency?: string;
  zone?: string;
  /** Local opening and closing hour; 9.5 is 09:30. */
  hours?: [number, number];
  /** The closing hour reported for the current session, as on a half day. */
  closesTodayAt?: number;
  type?: string;
  splits?: { date: string; ratio: number }[];
  /** Per share, before any split. */
  dividends?: { date: string; amount: number }[];
  /** Trading dates whose row is all nulls. */
  blankDates?: string[];
  /** What a chart's header gives as the last trade, whatever its bars say. */
  lastPrice?: number;
  company?: Partial<Company>;
}

export interface WorldOptions {
  /** Replaces the generated prices of a pair (on every exchange that lists it) or of a stock. */
  candles?: Record<string, Candle[]>;
  /** Replaces an exchange's list of pairs. */
  pairs?: Partial<Record<'binance' | 'kraken' | 'coinbase' | 'upbit', string[]>>;
  /** Added to the default stocks. */
  stocks?: Record<string, Stock>;
}

const PAIRS = {
  binance: ['BTC/USDT', 'ETH/USDT', 'ETH/BTC'],
  kraken: ['BTC/USD', 'ETH/USD', 'BTC/USDT', 'ETH/USDT'],
  coinbase: ['BTC/USD', 'ETH/USD', 'BTC/USDT', 'ETH/USDT'],
  upbit: ['BTC/KRW', 'ETH/KRW'],
};

const STOCKS: Record<string, Stock> = {
  AAPL: { name: 'Apple Inc.' },
  NVDA: { name: 'NVIDIA Corporation' },
  HPQ: { name: 'HP Inc.' },
  HP: { name: 'Helmerich & Payne, Inc.' },
  'BRK-B': { name: 'Berkshire Hathaway Inc.' },
  '^GSPC': { name: 'S&P 500', type: 'INDEX' },
  'DX-Y.NYB': { name: 'ICE US Dollar Index', type: 'INDEX' },
  '0700.HK': { name: 'Tencent Holdings Limited', currency: 'HKD', zone: 'Asia/Hong_Kong' },
  '005930.KS': {
    name: 'Samsung Electronics Co., Ltd.',
    currency: 'KRW',
    zone: 'Asia/Seoul',
    hours: [9, 15.5],
  },
  'RELIANCE.NS': {
    name: 'Reliance Industries Limited',
    currency: 'INR',
    zone: 'Asia/Kolkata',
    hours: [9.25, 15.5],
  },
};

export const COIN_NAMES = { BTC: 'Bitcoin', ETH: 'Ethereum' };
const DOLLARS = { BTC: 60_000, ETH: 3000, USD: 1, USDT: 1, KRW: 1 / 1400 };
/** No two exchanges agree exactly, so a test can tell whose prices it was given. */
const PREMIUM = { binance: 1, kraken: 1.001, coinbase: 1.002, upbit: 1.02, yahoo: 1 };
const LISTED_AT = Date.UTC(2017, 7, 17);

/** In [0, 1), from the text alone. */
export function noise(text: string) {
  let hash = 2166136261;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 16777619);
  hash = Math.imul(hash ^ (hash >>> 15), 2246822507);
  return ((hash ^ (hash >>> 13)) >>> 0) / 2 ** 32;
}

/** Waves of many lengths. A function of time alone, so moving "now" never rewrites the past. */
function priceAt(venue: string, symbol: string, timeMs: number) {
  const [base, quote] = symbol.split('/');
  const level = quote ? (DOLLARS[base] ?? 50) / (DOLLARS[quote] ?? 1) : 200;
  let swing = 0;
  for (const days of [0.037, 0.31, 1.7, 4.3, 11, 29, 83, 230, 790]) {
    const phase = noise(`${base}${days}`) + timeMs / DAY_MS / days;
    swing += 0.008 * Math.sqrt(days) * Math.sin(2 * Math.PI * phase);
  }
  if (symbol === 'DX-Y.NYB') return 100 * Math.exp(swing / 4);
  return level * PREMIUM[venue] * Math.exp(swing);
}

export function createWorld(options: WorldOptions, now: () => number) {
  const round = (price: number) => Number(price.toPrecision(6));

  /** The bar as it stands now, finished or not. */
  function bar(venue: string, symbol: string, time: number, endMs: number): Candle {
    const open = priceAt(venue, symbol, time);
    const close = priceAt(venue, symbol, Math.min(endMs, now()));
    const days = (endMs - time) / DAY_MS;
    const wick = (side: string) => 0.015 * Math.sqrt(days) * noise(`${side}${symbol}${time}`);
    return {
      time,
      closedAt: endMs - 1,
      open: round(open),
      high: round(Math.max(open, close) * (1 + wick('high'))),
      low: round(Math.min(open, close) * (1 - wick('low'))),
      close: round(close),
      volume: Math.ceil(days * 20_000 * (1 + noise(`volume${symbol}${time}`))) * 4,
    };
  }

  /** The bars that open from `fromMs` to `toMs` inclusive, oldest first, the unfinished one included. */
  function candles(
    venue: string,
    pair: string,
    timeframe: Timeframe,
    fromMs: number,
    toMs: number,
    limit = Infinity,
  ) {
    const barMs = timeframeMs(timeframe);
    const lastMs = Math.min(toMs, now());
    const given = options.candles?.[pair];
    if (given) {
      const fitting = given.filter((candle) => candle.closedAt - candle.time < barMs);
      const bars = resample(fitting, timeframe, { asOfMs: Infinity, continuous: false });
      return bars.filter(({ time }) => time >= fromMs && time <= lastMs).slice(0, limit);
    }
    const bars: Candle[] = [];
    let time = Math.ceil(Math.max(fromMs, LISTED_AT) / barMs) * barMs;
    for (; time <= lastMs && bars.length < limit; time += barMs)
      bars.push(bar(venue, pair, time, time + barMs));
    return bars;
  }

  function lastPrice(venue: string, symbol: string) {
    const given = options.candles?.[symbol]?.findLast(({ time }) => time <= now());
    return given?.close ?? round(priceAt(venue, symbol, now()));
  }

  const pairs = { ...PAIRS, ...options.pairs };
  const stocks = { ...STOCKS, ...options.stocks };
  for (const symbol of Object.keys(options.candles ?? {})) {
    if (!symbol.includes('/')) stocks[symbol] ??= { name: symbol };
    else if (!Object.values(pairs).flat().includes(symbol)) pairs.binance = [...pairs.binance, symbol];
  }
  return { now, pairs, stocks, given: options.candles ?? {}, bar, candles, lastPrice };
}

export type World = ReturnType<typeof createWorld>;
export interface Reply {
  status?: number;
  body: unknown;
  headers?: Record<string, string>;
}
export interface Sent {
  method: string;
  headers: IncomingHttpHeaders;
  body: string;
}
/** Undefined for a path that the service does not have. */
export type Service = (
  world: World,
  path: string,
  query: Record<string, string>,
  sent: Sent,
) => Reply | undefined;
