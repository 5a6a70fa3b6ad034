import { DAY_MS, isoDate } from '../../shared/time';

// Days are `YYYY-MM-DD`, which sorts as text. They are counted in UTC, where every day is as long as the next.
// These run for every row and lot, where Temporal would be ten times as slow as `Date`.

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}

export function addDays(day: string, days: number): string {
  return isoDate(Date.parse(day) + days * DAY_MS);
}

export function yearOf(day: string): number {
  return Number(day.slice(0, 4));
}

/** The last day of the month that is `months` after this day's. */
export function monthEnd(day: string, months = 0): string {
  return isoDate(Date.UTC(yearOf(day), Number(day.slice(5, 7)) + months, 0));
}

/** The same day of another month, or that month's last day if it is shorter. */
export function addMonths(day: string, months: number): string {
  const end = monthEnd(day, months);
  return day.slice(8) < end.slice(8) ? end.slice(0, 8) + day.slice(8) : end;
}

/** Of a day, or of a time in UTC. Sunday is 0. */
export function weekdayOf(day: string | number): number {
  return new Date(day).getUTCDay();
}

export function isWeekend(day: string | number): boolean {
  return weekdayOf(day) % 6 === 0;
}

export const [SUNDAY, MONDAY, THURSDAY, SATURDAY] = [0, 1, 4, 6];

/** The first such weekday on or after the day. */
export function weekdayFrom(day: string, weekday: number): string {
  return addDays(day, (weekday - weekdayOf(day) + 7) % 7);
}
