import type { PriceHistory } from '../../../../shared/market';
import { isoDate, isoTime } from '../../../../shared/time';
import { timeframeMs, type Timeframe } from '../../../../shared/timeframe';
import { listOf } from '../../web/failure';
import type { Pair } from '../spelling';
import type { Bars } from './bars';

function absentBars({ candles }: Bars, timeframe: Timeframe): number {
  const barMs = timeframeMs(timeframe);
  return candles.reduce(
    (count, { time }, index) =>
      count + Math.max(0, Math.round((time - (candles[index - 1]?.time ?? time)) / barMs) - 1),
    0,
  );
}

/** `passedOver` holds a clause for each exchange that was preferred but could not serve. */
export function toHistory(bars: Bars, pair: Pair, timeframe: Timeframe, passedOver: string[]): PriceHistory {
  const { market, candles, source, cutShort, stopped, cachedAt } = bars;
  const { venue, name, exchange } = market;
  const absent = absentBars(bars, timeframe);
  const supplier = cachedAt === null ? venue : `the cache of ${venue}`;
  const notes = [
    pair.quoteAssumed && `${pair.base} was read as the coin ${name ?? pair.base}, priced in ${pair.quote}.`,
    passedOver.length > 0 && `${listOf(passedOver)}, so these prices are from ${supplier}.`,
    source !== timeframe && `The ${timeframe} bars are built from ${venue}'s ${source} bars.`,
    cutShort &&
      cachedAt === null &&
      `${venue} keeps only its newest bars, which limits this history to ${candles.length}.`,
    cutShort && cachedAt !== null && `The cache holds only ${candles.length} bars of this history.`,
    stopped && `${venue} has no bars after ${isoDate(candles.at(-1)?.closedAt ?? 0)}.`,
    absent > 0 &&
      `${venue} has no prices for ${absent} ${absent === 1 ? 'bar' : 'bars'} within this history.`,
  ];
  return {
    instrument: { symbol: pair.symbol, name, assetClass: 'crypto', currency: pair.quote },
    timeframe,
    candles,
    origin: {
      kind: 'exchange',
      label: venue,
      exchange,
      cachedAt: cachedAt === null ? null : isoTime(cachedAt),
    },
    notes: notes.filter((note) => note !== false),
  };
}
