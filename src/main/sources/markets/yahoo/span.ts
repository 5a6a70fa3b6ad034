import type { Candle } from '../../../../shared/market';
import type { TimedCandle } from '../../../../shared/record/call';
import { isoDate } from '../../../../shared/time';
import { splitsSince } from '../../../analysis/splits';
import { sessionFinder } from '../../../platform/market-calendar';
import type { BarsRequest } from '../exchanges/bars';
import type { PriceSpan } from '../markets';
import type { Runtime } from '../runtime';
import type { Chart } from './chart';
import { stockBars } from './history';

const NO_DIVIDENDS = 'The cached prices were saved without dividends; load them once more online.';

/** Scales each bar down by the share of the price that later dividends paid out, as if they were reinvested. */
function withDividends(
  candles: Candle[],
  { dividends, splits }: Chart,
  { sinceMs = 0, asOfMs }: BarsRequest,
): Candle[] | { missing: string } {
  if (!dividends) return { missing: NO_DIVIDENDS };
  const due = dividends.filter(({ at }) => at > sinceMs && at <= asOfMs).sort((a, b) => a.at - b.at);
  // Like the prices, Yahoo's dividends are in today's shares.
  const shares = splitsSince(splits, asOfMs);
  const adjusted: Candle[] = [];
  let factor = 1;
  for (const candle of candles.toReversed()) {
    const { open, high, low, close, closedAt } = candle;
    for (let next; (next = due.at(-1)) && next.at > closedAt; due.pop()) {
      const share = (next.amount * shares) / close;
      if (share < 0 || share >= 1) {
        return {
          missing: `The dividend of ${isoDate(next.at)} does not fit the price, so it can't be trusted.`,
        };
      }
      factor *= 1 - share;
    }
    adjusted.push({
      ...candle,
      open: open * factor,
      high: high * factor,
      low: low * factor,
      close: close * factor,
    });
  }
  return adjusted.reverse();
}

export async function stockSpan(runtime: Runtime, symbol: string, request: BarsRequest): Promise<PriceSpan> {
  const { timeframe } = request;
  const { history, chart, own, barsOf } = await stockBars(runtime, symbol, request);
  const sessionAt = sessionFinder(chart.value.hours);
  const opens = timeframe === '1d' ? history.candles.map(({ closedAt }) => sessionAt(closedAt).opensAt) : [];
  const timed = (candles: Candle[]): TimedCandle[] =>
    candles.map((candle, index) => ({ ...candle, openedAt: opens[index] ?? candle.time }));
  const reinvested = withDividends(own, chart.value, request);
  return {
    ...history,
    candles: timed(history.candles),
    adjusted: 'missing' in reinvested ? reinvested : timed(barsOf(reinvested)),
  };
}
