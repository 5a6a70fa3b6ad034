import type { Candle, Instrument } from '../../../../shared/market';
import { timeframeMs } from '../../../../shared/timeframe';
import type { Split } from '../../../analysis/splits';
import { hoursOf, sessionFinder, type Hours } from '../../../platform/market-calendar';
import { unreadableReply } from '../../web/failure';
import { isPrice, readPrices } from '../prices';
import { YAHOO_NAME, type ChartReply, type Interval } from './client';
import { SETTLE_MS, intradayEnd } from './sessions';

/** Per share, adjusted for splits as the prices are. `at` is the open of the first day without it. */
export interface Dividend {
  at: number;
  amount: number;
}

/** All that Yahoo had from `fromMs` until it was asked, so that every split behind its prices is in `splits`. */
export interface Chart {
  instrument: Instrument;
  venue: string;
  hours: Hours;
  fromMs: number;
  /** Finished bars, adjusted for every split in `splits`. */
  candles: Candle[];
  /** When the bars that came without prices closed. */
  blanks: number[];
  /** Those of them that had a close of zero or a price below it. Absent from older charts in the cache. */
  unpriced?: number[] | undefined;
  splits: Split[];
  /** Absent from charts that were cached before dividends were asked for. */
  dividends?: Dividend[] | undefined;
  /** The last trade of a regular session, when the chart was fetched. Absent if Yahoo gave none. */
  lastTrade?: { price: number; at: number } | undefined;
}

function readHours({ meta }: ChartReply): Hours {
  try {
    return hoursOf(meta.exchangeTimezoneName, meta.currentTradingPeriod.regular);
  } catch (cause) {
    throw unreadableReply(cause);
  }
}

export function lastTradeOf({ meta }: ChartReply): Chart['lastTrade'] {
  const { regularMarketPrice: price, regularMarketTime: at } = meta;
  return isPrice(price) && at ? { price, at } : undefined;
}

export function readChart(reply: ChartReply, interval: Interval, fromMs: number, nowMs: number): Chart {
  const { meta, timestamp, events } = reply;
  const columns = reply.indicators.quote[0];
  const { open = [], high = [], low = [], close = [], volume = [] } = columns ?? {};
  if ([open, high, low, close].some(({ length }) => length !== timestamp.length)) throw unreadableReply();

  const hours = readHours(reply);
  const sessionAt = sessionFinder(hours);
  const barMs = timeframeMs(interval);
  const daily = interval === '1d';
  const tradedUntil = daily ? 0 : Math.min(meta.regularMarketTime ?? 0, nowMs);
  // Yahoo writes 0 where there is no volume to count.
  const countsVolume = meta.instrumentType !== 'INDEX' && meta.instrumentType !== 'CURRENCY';

  const rows = new Map<number, Candle | null>();
  const unpriced: number[] = [];
  for (const [index, openMs] of timestamp.entries()) {
    const session = sessionAt(openMs);
    const closedAt = daily ? session.closesAt - 1 : intradayEnd(openMs, barMs, session);
    if (closedAt >= Math.max(nowMs - SETTLE_MS, tradedUntil)) continue;
    // The last trade is appended as a row of its own.
    const offGrid = (openMs - (timestamp[index - 1] ?? openMs)) % barMs !== 0 || openMs >= session.closesAt;
    if (!daily && index === timestamp.length - 1 && offGrid && !volume[index]) continue;

    const prices = readPrices({
      open: open[index],
      high: high[index],
      low: low[index],
      close: close[index],
      volume: countsVolume ? volume[index] : volume[index] || null,
    });
    if (close[index] === 0 || (low[index] ?? 0) < 0 || (close[index] ?? 0) < 0) unpriced.push(closedAt);
    const candle = prices && { time: daily ? session.date : openMs, closedAt, ...prices };
    // The newest day can come twice, once without prices.
    rows.set(closedAt, rows.get(closedAt) ?? candle);
  }

  return {
    instrument: {
      symbol: meta.symbol.toUpperCase(),
      name: meta.longName ?? meta.shortName ?? null,
      assetClass: meta.instrumentType === 'CRYPTOCURRENCY' ? 'crypto' : 'stock',
      currency: meta.currency ?? null,
    },
    venue: meta.fullExchangeName ?? YAHOO_NAME,
    hours,
    fromMs,
    candles: [...rows.values()].filter((candle) => candle !== null).sort((a, b) => a.time - b.time),
    blanks: [...rows].filter(([, candle]) => !candle).map(([closedAt]) => closedAt),
    unpriced: unpriced.filter((closedAt) => !rows.get(closedAt)),
    splits: Object.values(events?.splits ?? {})
      .map((split) => ({ at: split.date, ratio: split.numerator / split.denominator }))
      .filter((split) => split.at <= nowMs),
    dividends: Object.values(events?.dividends ?? {})
      .map(({ date, amount }) => ({ at: date, amount }))
      .filter(({ at }) => at <= nowMs),
    lastTrade: lastTradeOf(reply),
  };
}
