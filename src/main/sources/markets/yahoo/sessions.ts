import type { Candle } from '../../../../shared/market';
import { DAY_MS, HOUR_MS, MINUTE_MS, startOfDay } from '../../../../shared/time';
import { timeframeMs, type Timeframe } from '../../../../shared/timeframe';

/** After this long a bar has taken in delayed trades and the closing auction. */
export const SETTLE_MS = 30 * MINUTE_MS;

/** Yahoo gives only the current session's hours, and that may be a half day. */
const FULL_DAY_CLOSE_HOUR: Record<string, number> = {
  'America/New_York': 16,
  'America/Toronto': 16,
  'Europe/London': 16.5,
  'Europe/Paris': 17.5,
  'Europe/Amsterdam': 17.5,
  'Europe/Berlin': 17.5,
  'Europe/Madrid': 17.5,
  'Europe/Stockholm': 17.5,
  'Asia/Hong_Kong': 16,
  'Asia/Singapore': 17,
  'Asia/Seoul': 15.5,
  'Australia/Sydney': 16,
};

/** A market's regular session, in ms after its local midnight. */
export interface Hours {
  zone: string;
  openMs: number;
  closeMs: number;
}

export interface Session {
  /** 00:00 UTC of the trading date. */
  date: number;
  opensAt: number;
  closesAt: number;
}

function offsetIn(zone: string): (timeMs: number) => number {
  const format = new Intl.DateTimeFormat('en-US', { timeZone: zone, timeZoneName: 'longOffset' });
  return (timeMs) => {
    const [, sign, hours, minutes] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(timeMs)) ?? [];
    return sign ? (sign === '-' ? -1 : 1) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS) : 0;
  };
}

export function hoursOf(zone: string, { start, end }: { start: number; end: number }): Hours {
  const openMs = (start + offsetIn(zone)(start)) % DAY_MS;
  const closeMs = Math.max(openMs + end - start, (FULL_DAY_CLOSE_HOUR[zone] ?? 0) * HOUR_MS);
  return { zone, openMs, closeMs };
}

/** Finds the session of the local day on which a time falls. */
export function sessionFinder({ zone, openMs, closeMs }: Hours): (timeMs: number) => Session {
  const offsetAt = offsetIn(zone);
  return (timeMs) => {
    const offsetMs = offsetAt(timeMs);
    const date = startOfDay(timeMs + offsetMs);
    return { date, opensAt: date + openMs - offsetMs, closesAt: date + closeMs - offsetMs };
  };
}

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
