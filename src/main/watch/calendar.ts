import { taxProfileSchema } from '../../shared/portfolio/tax-profile';
import { DAY_MS, MINUTE_MS, isoDate } from '../../shared/time';
import { isIntraday, timeframeMs } from '../../shared/timeframe';
import { tradingDay } from '../platform/holidays';
import { sessionFinder, type Hours, type Session } from '../platform/market-calendar';
import { rulesFor } from '../portfolio/tax/countries';
import { isWeekend } from '../platform/days';
import { SETTLE_MS } from '../sources/markets/yahoo/sessions';
import { isOnYahoo, type Entry } from './entry';

/** The markets whose holidays are known. Elsewhere a holiday shows itself by having no bar. */
const COUNTRY_OF_ZONE: Record<string, string> = {
  'America/New_York': 'us',
  'Europe/London': 'uk',
  'Asia/Kolkata': 'in',
};
/** Currencies and futures trade almost round the clock, and through the stock exchange's holidays. */
const LONGEST_STOCK_SESSION_MS = DAY_MS / 2;

type Market = Pick<Entry, 'hours' | 'timeframe' | 'exchange'>;
/** The session of the local day that a time falls on; null when the market is shut all that day. */
type Calendar = (timeMs: number) => Session | null;

/** Making one is slow, and there are only as many as there are markets. */
const calendars = new Map<string, Calendar>();

function calendarOf(hours: Hours): Calendar {
  const key = JSON.stringify(hours);
  const known = calendars.get(key);
  if (known) return known;
  const country = hours.closeMs - hours.openMs <= LONGEST_STOCK_SESSION_MS && COUNTRY_OF_ZONE[hours.zone];
  const rules = country ? rulesFor(taxProfileSchema.parse({ country })) : null;
  const sessionAt = sessionFinder(hours);
  const calendar: Calendar = (timeMs) => {
    const session = sessionAt(timeMs);
    const day = isoDate(session.date);
    return (rules ? tradingDay(rules, day, 1) === day : !isWeekend(day)) ? session : null;
  };
  calendars.set(key, calendar);
  return calendar;
}

export function isTradingDay({ hours }: Market, timeMs: number): boolean {
  return !hours || calendarOf(hours)(timeMs) !== null;
}

export function isOpen({ hours }: Market, timeMs: number): boolean {
  if (!hours) return true;
  const session = calendarOf(hours)(timeMs);
  return session !== null && timeMs >= session.opensAt && timeMs < session.closesAt;
}

/** When a source can first be expected to have a bar that closes after `afterMs`. Weeks and months are looked at daily. */
export function nextBarAt(market: Market, afterMs: number): number {
  const { hours, timeframe } = market;
  const barMs = isIntraday(timeframe) ? timeframeMs(timeframe) : DAY_MS;
  const settleMs = (isOnYahoo(market) ? SETTLE_MS : 0) + MINUTE_MS;
  const endAfter = (startMs: number): number =>
    startMs + (Math.floor(Math.max(0, afterMs - startMs) / barMs) + 1) * barMs;
  if (!hours) return endAfter(0) + settleMs;
  // Half days, so that a change of the clocks can't skip a date.
  for (let timeMs = afterMs; ; timeMs += DAY_MS / 2) {
    const session = calendarOf(hours)(timeMs);
    if (!session || session.closesAt <= afterMs) continue;
    const endMs = endAfter(session.opensAt);
    return endMs < session.closesAt ? endMs + MINUTE_MS : session.closesAt + settleMs;
  }
}
