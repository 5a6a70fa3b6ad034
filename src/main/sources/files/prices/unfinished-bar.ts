import type { Candle, Instrument } from '../../../../shared/market';
import { DAY_MS, HOUR_MS, startOfDay } from '../../../../shared/time';
import { isIntraday, type Timeframe } from '../../../../shared/timeframe';
import { isWeekend } from '../../../platform/days';
import { marketNamed, NEW_YORK, sessionFinder, type Market } from '../../../platform/market-calendar';
import { pairOf } from './symbols';

/** East of Greenwich a day begins up to this much earlier. */
const FURTHEST_ZONE_MS = 14 * HOUR_MS;

/** A market that nothing names is taken to be New York, which closes after nearly every other. */
function marketOf({ symbol, currency }: Instrument): Market {
  // The day of currencies and futures ends an hour after that of New York's shares.
  if (symbol.includes('=') || pairOf(symbol)) return { ...NEW_YORK, closeHour: 17 };
  return marketNamed(/\.(\w+)$/.exec(symbol.toUpperCase())?.[1]) ?? marketNamed(currency) ?? NEW_YORK;
}

/**
 * Whether the bar had begun, and had not closed on its market, when its file was saved. A time from before the bar
 * began can't be when the file was written, and says nothing.
 */
export function wasOpenAt(
  savedAt: number,
  { time, closedAt }: Candle,
  {
    timeframe,
    instrument,
    isZoneless,
  }: { timeframe: Timeframe; instrument: Instrument; isZoneless: boolean },
): boolean {
  const isWithin = (fromMs: number, toMs: number): boolean => savedAt >= fromMs && savedAt < toMs;
  if (!isWithin(time - FURTHEST_ZONE_MS, closedAt + DAY_MS)) return false;
  if (instrument.assetClass === 'crypto') return isWithin(time, closedAt + 1);

  const { zone, closeHour } = marketOf(instrument);
  let lastDay = startOfDay(closedAt);
  while (lastDay > time && isWeekend(lastDay)) lastDay -= DAY_MS;
  // At 08:00 in UTC it is that same date on every market.
  const {
    date,
    opensAt: midnight,
    closesAt,
  } = sessionFinder({ zone, openMs: 0, closeMs: closeHour * HOUR_MS })(lastDay + 8 * HOUR_MS);
  if (!isIntraday(timeframe)) return savedAt < closesAt;
  // Times with no zone are as likely to be the market's own as UTC.
  return [0, ...(isZoneless ? [midnight - date] : [])].some((shiftMs) =>
    isWithin(time + shiftMs, closedAt + 1 + shiftMs),
  );
}
