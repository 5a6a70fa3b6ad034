import { createRequire } from 'node:module';
import type * as Nyse from 'nyse-holidays';
import { MONDAY, addDays, isWeekend, weekdayFrom, yearOf } from './days';

/** The days of a calendar year, weekends apart, on which a share market is known to shut. */
export type Holidays = (year: number) => readonly string[];

/** What the library lacks: the days on which New York shut for an attack, a storm or a president's funeral. */
const NEW_YORK_CLOSURES = [
  '2001-09-11',
  '2001-09-12',
  '2001-09-13',
  '2001-09-14',
  '2004-06-11',
  '2007-01-02',
  '2012-10-29',
  '2012-10-30',
  '2018-12-05',
  '2025-01-09',
];

const load = createRequire(import.meta.url);
const nyseYears = new Map<number, ReturnType<typeof Nyse.getHolidays>>();

/** The library is loaded on first use, and asked once for each year, as both are slow. */
function nyseYear(year: number): ReturnType<typeof Nyse.getHolidays> {
  const holidays = nyseYears.get(year) ?? (load('nyse-holidays') as typeof Nyse).getHolidays(year);
  nyseYears.set(year, holidays);
  return holidays;
}

/** Good Friday, and the days that lie so far after it. */
function fromGoodFriday(year: number, ...daysLater: number[]): string[] {
  const friday = nyseYear(year).find(({ name }) => name === 'Good Friday');
  return friday ? [0, ...daysLater].map((days) => addDays(friday.dateString, days)) : [];
}

/** A bank holiday at a weekend moves to the next free weekday. */
function workdaysFrom(day: string, count: number): string[] {
  return [0, 1, 2, 3]
    .map((days) => addDays(day, days))
    .filter((next) => !isWeekend(next))
    .slice(0, count);
}

export const newYorkHolidays: Holidays = (year) => [
  ...nyseYear(year).map(({ dateString }) => dateString),
  ...NEW_YORK_CLOSURES.filter((day) => yearOf(day) === year),
];

export const londonHolidays: Holidays = (year) => [
  ...workdaysFrom(`${year}-01-01`, 1),
  ...fromGoodFriday(year, 3),
  ...['05-01', '05-25', '08-25'].map((day) => weekdayFrom(`${year}-${day}`, MONDAY)),
  ...workdaysFrom(`${year}-12-25`, 2),
];

/** Those that follow the moon are not known. */
export const mumbaiHolidays: Holidays = (year) => [
  ...['01-26', '04-14', '05-01', '08-15', '10-02', '12-25'].map((day) => `${year}-${day}`),
  ...fromGoodFriday(year),
];

/** This day if the market is open, or else the nearest open one after it (1) or before it (-1). */
export function tradingDay(market: { holidays?: Holidays }, day: string, direction: 1 | -1): string {
  const isShut = isWeekend(day) || market.holidays?.(yearOf(day)).includes(day);
  return isShut ? tradingDay(market, addDays(day, direction), direction) : day;
}
