import type { AssetClass, Candle } from '../../../../shared/market';
import { barEnd, isIntraday, timeframeMs, type Timeframe } from '../../../../shared/timeframe';
import { isWeekend } from '../../../platform/days';

/** Holidays are not known, and no figure depends on a day more or less. */
function nextOpen(last: Candle, timeframe: Timeframe, assetClass: AssetClass): number {
  let time = barEnd(last.time, timeframe) + 1;
  const rests = assetClass === 'stock' && (timeframe === '1d' || isIntraday(timeframe));
  while (rests && isWeekend(time)) time += timeframeMs(timeframe);
  return time;
}

/**
 * The candles with one more bar, which runs from the last close to `close` and has no volume.
 * `other` are the same asset's bars of another length: any that closed since the last bar are part of the new one.
 */
export function withSupposedBar(
  candles: readonly Candle[],
  close: number,
  {
    timeframe,
    assetClass,
    other,
  }: { timeframe: Timeframe; assetClass: AssetClass; other: readonly Candle[] },
): Candle[] {
  const last = candles.at(-1);
  if (!last) return [];
  const time = nextOpen(last, timeframe, assetClass);
  const inside = other.filter((bar) => bar.time > last.closedAt);
  const prices = [last.close, close, ...inside.flatMap(({ high, low }) => [high, low])];
  const closedAt = timeframe === '1mo' ? barEnd(time, timeframe) : last.closedAt + time - last.time;
  const [high, low] = [Math.max(...prices), Math.min(...prices)];
  return [...candles, { time, closedAt, open: last.close, high, low, close, volume: null }];
}
