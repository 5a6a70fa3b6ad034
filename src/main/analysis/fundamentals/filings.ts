import { DAY_MS, HOUR_MS } from '../../../shared/time';
import { latestVersions, samePeriod, trailingYear, type Derived, type Filed } from './periods';

export type Measure =
  | 'revenue'
  | 'netIncome'
  | 'earningsPerShare'
  | 'operatingCash'
  | 'capitalSpending'
  | 'equity'
  | 'publicFloat'
  | 'costOfRevenue'
  | 'grossProfit'
  | 'researchSpending'
  | 'operatingIncome'
  | 'interestExpense'
  | 'stockPay'
  | 'buybacks'
  | 'cash'
  | 'receivables'
  | 'inventory'
  | 'assets'
  | 'longTermDebt'
  | 'liabilities';

/** Every version of what a company has filed under one tag in one currency. */
export interface Series {
  measure: Measure;
  currency: string;
  /** `foreign` marks the forms of foreign issuers, who need not report quarters. */
  rows: (Filed & { foreign: boolean })[];
}

/** Two tags name the same thing when they differ by no more than this. */
const SAME_FIGURE = 0.01;

/** A filing counts from the next day in New York, since its time of day can't be trusted. */
export const knownFrom = (filedOn: number): number => filedOn + DAY_MS + 5 * HOUR_MS;

/** What had been filed by then, in the order of preference that it came in. */
export function filedBy(all: readonly Series[], asOfMs: number): Series[] {
  return all
    .map((series) => ({ ...series, rows: series.rows.filter((row) => knownFrom(row.filedOn) <= asOfMs) }))
    .filter(({ rows }) => rows.length > 0);
}

function agree(a: readonly Filed[], b: readonly Filed[]): boolean {
  const newestFirst = a.toSorted((x, y) => y.end - x.end);
  for (const row of newestFirst) {
    const twin = b.find((other) => samePeriod(row, other));
    if (twin) return Math.abs(row.value - twin.value) <= Math.abs(row.value) * SAME_FIGURE;
  }
  return false;
}

/**
 * A measure's periods under each of its tags. Companies change tags, so a tag borrows the periods that it lacks
 * from another, but only if both gave the same figure for their last shared period: one may be a part of the other.
 */
export function periodsByTag(all: readonly Series[], measure: Measure): Filed[][] {
  const tags = all.filter((series) => series.measure === measure).map(({ rows }) => latestVersions(rows));
  return tags.map((own) => {
    const borrowed = tags.filter((other) => other !== own && agree(own, other)).flat();
    return [...own, ...latestVersions(borrowed).filter((row) => !own.some((mine) => samePeriod(row, mine)))];
  });
}

export interface Trailing extends Derived {
  /** All the periods of the tag that it came from. */
  periods: Filed[];
}

/** From the first tag that covers the year. Revenue comes from the largest, as the others are parts of it. */
export function trailing(all: readonly Series[], measure: Measure, end: number): Trailing | null {
  const found = periodsByTag(all, measure).flatMap((periods) => {
    const year = trailingYear(periods, end);
    return year ? { ...year, periods } : [];
  });
  return (measure === 'revenue' ? found.toSorted((a, b) => b.value - a.value) : found)[0] ?? null;
}
