import { DAY_MS, isoDate } from '../../../shared/time';

// Days are `YYYY-MM-DD`, which sorts as text. They are counted in UTC, where every day is as long as the next.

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

/** Sunday is 0. */
export function weekdayOf(day: string): number {
  return new Date(day).getUTCDay();
}

export function isWeekend(day: string): boolean {
  return weekdayOf(day) % 6 === 0;
}

export const MONDAY = 1;
export const THURSDAY = 4;

export function weekdayFrom(day: string, weekday: number): string {
  return addDays(day, (weekday - weekdayOf(day) + 7) % 7);
}

/** By Gauss's rule for Easter, in Lichtenberg's form. */
export function goodFriday(year: number): string {
  const century = Math.floor(year / 100);
  const leapDays = Math.floor((3 * century + 3) / 4);
  const cycle = year % 19;
  const moon = (19 * cycle + 15 + leapDays - Math.floor((8 * century + 13) / 25)) % 30;
  const fullMoon = addDays(`${year}-03-21`, moon - Math.floor((moon + Math.floor(cycle / 11)) / 29));
  return addDays(weekdayFrom(addDays(fullMoon, 1), 0), -2);
}
