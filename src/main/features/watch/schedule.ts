import { Cron } from 'croner';
import type { Quote } from '../../../shared/market';
import { DAY_MS, HOUR_MS, isoDate, MINUTE_MS } from '../../../shared/time';
import { isIntraday, timeframeMs } from '../../../shared/timeframe';
import type { Schedule } from '../../../shared/watch/lists';
import { tradingDay } from '../../platform/holidays';
import { marketIn, sessionFinder, type Hours, type Session } from '../../platform/market-calendar';
import { SETTLE_MS } from '../../sources/markets/yahoo/sessions';
import { isOnYahoo, type Entry } from './entry';

/** A file is also read as soon as it changes. This catches a row whose bar closes after it was written. */
const FILE_EVERY_MS = HOUR_MS;
/** Yahoo can leave the newest bar blank for hours. */
const LATE_BAR_WAITS_MS = [5 * MINUTE_MS, HOUR_MS, 4 * HOUR_MS];
/** Longer than any source takes to settle a bar. */
const SETTLING_MS = HOUR_MS;
/** Currencies and futures trade almost round the clock, and through the stock exchange's holidays. */
const LONGEST_STOCK_SESSION_MS = DAY_MS / 2;

type Listing = Pick<Entry, 'hours' | 'timeframe' | 'exchange'>;
/** The session of the local day that a time falls on; null when the market is shut all that day. */
type Calendar = (timeMs: number) => Session | null;

/** Making one is slow, and there are only as many as there are markets. */
const calendars = new Map<string, Calendar>();

function calendarOf(hours: Hours): Calendar {
  const key = JSON.stringify(hours);
  const known = calendars.get(key);
  if (known) return known;
  const isStockMarket = hours.closeMs - hours.openMs <= LONGEST_STOCK_SESSION_MS;
  const market = (isStockMarket && marketIn(hours.zone)) || {};
  const sessionAt = sessionFinder(hours);
  const calendar: Calendar = (timeMs) => {
    const session = sessionAt(timeMs);
    const day = isoDate(session.date);
    return tradingDay(market, day, 1) === day ? session : null;
  };
  calendars.set(key, calendar);
  return calendar;
}

function isTradingDay({ hours }: Listing, timeMs: number): boolean {
  return !hours || calendarOf(hours)(timeMs) !== null;
}

export function isOpen({ hours }: Listing, timeMs: number): boolean {
  if (!hours) return true;
  const session = calendarOf(hours)(timeMs);
  return session !== null && timeMs >= session.opensAt && timeMs < session.closesAt;
}

/** Whether a quote comes from trading after that close. A shut market keeps repeating its last trade. */
export function isAfterClose(quote: Quote, last: { closedAt: number }, entry: Entry): boolean {
  const atMs = Date.parse(quote.at);
  return atMs > last.closedAt + (entry.hours ? MINUTE_MS : 0) && isOpen(entry, atMs);
}

/** When a source can first be expected to have a bar that closes after `afterMs`. Weeks and months are looked at daily. */
export function nextBarAt(listing: Listing, afterMs: number): number {
  const { hours, timeframe } = listing;
  const barMs = isIntraday(timeframe) ? timeframeMs(timeframe) : DAY_MS;
  const settleMs = (isOnYahoo(listing) ? SETTLE_MS : 0) + MINUTE_MS;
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

function nextTimeOfDay(entry: Entry, time: string, timezone: string, nowMs: number): number {
  const [hour, minute] = time.split(':').map(Number);
  const cron = new Cron(`${minute} ${hour} * * *`, { timezone });
  let runMs = nowMs;
  do {
    // When the clocks go back, a time of day comes twice and croner may offer the one that has passed.
    const offeredMs = cron.nextRun(new Date(runMs))?.getTime() ?? 0;
    runMs =
      offeredMs > runMs
        ? offeredMs
        : (cron.nextRun(new Date(runMs + 2 * HOUR_MS))?.getTime() ?? runMs + DAY_MS);
  } while (!isTradingDay(entry, runMs));
  return runMs;
}

function nextClose(entry: Entry, nowMs: number): number {
  // A bar that has just closed may not have been published yet.
  for (let afterMs = nowMs - SETTLING_MS; ; afterMs += Math.min(timeframeMs(entry.timeframe), SETTLING_MS)) {
    const dueMs = nextBarAt(entry, afterMs);
    if (dueMs > nowMs) return dueMs;
  }
}

/** Whether the source should by now have a later bar than the last one seen. */
export function isBarOverdue(entry: Entry, nowMs: number): boolean {
  const { file, seen, timeframe } = entry;
  if (file || !seen || timeframeMs(timeframe) > DAY_MS) return false;
  return nextBarAt(entry, seen.last.closedAt + 1) <= nowMs;
}

/** The deadline that follows a good check. It depends on the time alone, so missed deadlines never pile up. */
export function nextCheckAt(entry: Entry, schedule: Schedule, nowMs: number): number {
  if (schedule.kind === 'time') return nextTimeOfDay(entry, schedule.time, schedule.zone, nowMs);
  if (entry.file) return nowMs + FILE_EVERY_MS;
  const waitMs = isBarOverdue(entry, nowMs) ? LATE_BAR_WAITS_MS[entry.lateChecks] : undefined;
  return Math.min(nextClose(entry, nowMs), nowMs + (waitMs ?? Infinity));
}
