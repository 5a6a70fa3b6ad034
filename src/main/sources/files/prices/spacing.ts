import { DAY_MS, HOUR_MS, startOfDay } from '../../../../shared/time';
import { TIMEFRAMES, timeframeMs, type Timeframe } from '../../../../shared/timeframe';
import { isWeekend, weekdayOf } from '../../../platform/days';

const AVERAGE_MONTH_MS = 30.44 * DAY_MS;

export function shareOf<T>(items: readonly T[], test: (item: T) => boolean): number {
  return items.length === 0 ? 0 : items.filter(test).length / items.length;
}

function steps(times: readonly number[]): number[] {
  return times.slice(1).map((time, at) => time - (times[at] ?? time));
}

/** The gaps between the distinct times, oldest first. */
export function gapsOf(times: readonly number[]): number[] {
  return steps([...new Set(times)].toSorted((a, b) => a - b));
}

/** The lower quartile, since nights, weekends and holidays only ever lengthen a gap. */
export function typicalGap(gaps: readonly number[]): number {
  return gaps.toSorted((a, b) => a - b)[Math.floor((gaps.length - 1) / 4)] ?? Number.NaN;
}

export function timeframeOf(gaps: readonly number[]): Timeframe | null {
  const gapMs = typicalGap(gaps);
  const days = Math.round(gapMs / DAY_MS);
  if (gapMs < 20 * HOUR_MS) return TIMEFRAMES.find((timeframe) => timeframeMs(timeframe) === gapMs) ?? null;
  // In a very short file the only gaps may be a holiday and a long weekend.
  if (days === 1 || (days <= 4 && gaps.length <= 2)) return '1d';
  if (days >= 6 && days <= 8) return '1w';
  return days >= 27 && days <= 34 ? '1mo' : null;
}

/** 1 for oldest first, -1 for newest first, 0 for neither. `tolerance` is the share of steps that may go against. */
export function directionOf(times: readonly number[], tolerance = 0): number {
  const moves = steps(times).filter((step) => step !== 0);
  const rising = shareOf(moves, (step) => step > 0);
  if (moves.length === 0) return 0;
  return rising >= 1 - tolerance ? 1 : rising <= tolerance ? -1 : 0;
}

/** The share of the bars between the first and the last that are there, and whether whole weekends are left out. */
function coverageOf(times: readonly number[]): { share: number; skipsWeekends: boolean } {
  const days = [...new Set(times.map(startOfDay))].toSorted((a, b) => a - b);
  const gaps = steps(days);
  const timeframe = days.length < new Set(times).size ? '1d' : timeframeOf(gaps);
  if (timeframe === null) return { share: 0, skipsWeekends: false };
  const spanMs = gaps.reduce((sum, gap) => sum + gap, 0);
  const slots = Math.round(spanMs / (timeframe === '1mo' ? AVERAGE_MONTH_MS : timeframeMs(timeframe))) + 1;
  const isWeekdays = timeframe === '1d' && days.every((day) => !isWeekend(day));
  const weekends = isWeekdays ? Math.floor((weekdayOf(days[0] ?? 0) + slots - 1) / 7) : 0;
  return { share: days.length / (slots - 2 * weekends), skipsWeekends: weekends > 0 };
}

/** Whether one reading of a date column is a series of bars, and the rival reading plainly is not. */
export function readsAsBars(times: number[], rivalTimes: number[]): boolean {
  if (new Set(times.map(startOfDay)).size < 2) return false;
  const [own, rival] = [coverageOf(times), coverageOf(rivalTimes)];
  if (own.share < 0.6) return false;
  if (directionOf(times) === 0 && directionOf(rivalTimes) !== 0) return false;
  if (directionOf(times) !== 0 && directionOf(rivalTimes) === 0) return true;
  if (times.length < 3) return false;
  return rival.share < own.share / 2 || (own.skipsWeekends && own.share === 1 && rival.share < 1);
}
