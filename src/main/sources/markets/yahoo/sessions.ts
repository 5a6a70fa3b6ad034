import type { Candle } from '../../../../shared/market';
import { MINUTE_MS } from '../../../../shared/time';
import { timeframeMs, type Timeframe } from '../../../../shared/timeframe';
import { sessionFinder, type Hours, type Session } from '../../../platform/market-calendar';

/** After this long a bar has taken in delayed trades and the closing auction. */
export const SETTLE_MS = 30 * MINUTE_MS;

/** The last millisecond of an intraday bar, which the close may cut short. */
export function intradayEnd(openMs: number, barMs: number, { closesAt }: Session): number {
  return (openMs < closesAt ? Math.min(openMs + barMs, closesAt) : openMs + barMs) - 1;
}

/**
 * Joins intraday candles into longer bars counted from each session's open. Bars aligned to UTC would
 * not do: an hour that starts at 9:30 would carry prices from after the end of its bar.
 * A first bar that the candles only partly cover is left out, and so is any that ends after `completeUntil`.
 */
export function joinWithinSessions(
  candles: readonly Candle[],
  timeframe: Timeframe,
  hours: Hours,
  completeUntil: number,
): Candle[] {
  const sessionAt = sessionFinder(hours);
  const barMs = timeframeMs(timeframe);
  const bars: Candle[] = [];
  for (const candle of candles) {
    const session = sessionAt(candle.time);
    const time = session.opensAt + Math.floor((candle.time - session.opensAt) / barMs) * barMs;
    const bar = bars.at(-1);
    if (bar?.time !== time) {
      bars.push({ ...candle, time, closedAt: Math.max(intradayEnd(time, barMs, session), candle.closedAt) });
      continue;
    }
    bar.closedAt = Math.max(bar.closedAt, candle.closedAt);
    bar.high = Math.max(bar.high, candle.high);
    bar.low = Math.min(bar.low, candle.low);
    bar.close = candle.close;
    bar.volume = bar.volume === null || candle.volume === null ? null : bar.volume + candle.volume;
  }
  const coveredFrom = candles[0]?.time ?? 0;
  return bars.filter((bar) => bar.time >= coveredFrom && bar.closedAt <= completeUntil);
}
