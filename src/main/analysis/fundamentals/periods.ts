import { Decimal } from '../../../shared/decimal';
import { DAY_MS } from '../../../shared/time';

/** One figure as one filing gave it. Dates are 00:00 UTC, and a balance starts when it ends. */
export interface Filed {
  start: number;
  end: number;
  value: number;
  filedOn: number;
}

/** A figure worked out from filed ones. `parts[0]` is a whole year. */
export interface Derived {
  value: number;
  parts: Filed[];
}

const YEAR_MS = 365 * DAY_MS;
/** Fiscal years of 52 or 53 weeks end up to a week from their anniversary. */
const DRIFT_MS = 10 * DAY_MS;

export const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= DRIFT_MS;
export const yearBefore = (date: number): number => date - YEAR_MS;
export const samePeriod = (a: Filed, b: Filed): boolean => a.start === b.start && a.end === b.end;

export const isYear = ({ start, end }: Filed): boolean => isNear(end - start, YEAR_MS);
/** From 12 to 17 weeks. */
const isQuarterLong = (spanMs: number): boolean => spanMs >= 80 * DAY_MS && spanMs <= 120 * DAY_MS;

/** Later filings repeat and restate periods; the last word on each counts. */
export function latestVersions(rows: readonly Filed[]): Filed[] {
  const inOrder = rows.toSorted((a, b) => a.filedOn - b.filedOn);
  return [...new Map(inOrder.map((row) => [`${row.start}-${row.end}`, row])).values()];
}

/** The twelve months to `end`: the last fiscal year, plus the year to date, less the same months a year before. */
export function trailingYear(rows: readonly Filed[], end: number): Derived | null {
  const ending = rows.filter((row) => isNear(row.end, end));
  const whole = ending.find(isYear);
  if (whole) return { value: whole.value, parts: [whole] };
  for (const toDate of ending) {
    const year = rows.find((row) => isYear(row) && isNear(row.end, toDate.start));
    const before =
      year && rows.find((row) => isNear(row.start, year.start) && isNear(row.end, yearBefore(end)));
    if (!year || !before) continue;
    const value = new Decimal(year.value).plus(toDate.value).minus(before.value).toNumber();
    return { value, parts: [year, toDate, before] };
  }
  return null;
}

/** The quarter to `end` as it was stated, or else a longer period and the one to take from it, as for a fourth quarter. */
export function quarterParts(rows: readonly Filed[], end: number): Filed[] | null {
  const ending = rows.filter((row) => isNear(row.end, end));
  const stated = ending.find((row) => isQuarterLong(row.end - row.start));
  if (stated) return [stated];
  for (const toDate of ending) {
    const before = rows.find((row) => row.start === toDate.start && isQuarterLong(toDate.end - row.end));
    if (before) return [toDate, before];
  }
  return null;
}

export function quarterTo(rows: readonly Filed[], end: number): number | null {
  const [whole, before] = quarterParts(rows, end) ?? [];
  return whole ? new Decimal(whole.value).minus(before?.value ?? 0).toNumber() : null;
}
