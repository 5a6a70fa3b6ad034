import { Decimal } from '../../../shared/decimal';
import { DAY_MS } from '../../../shared/time';
import { percentChange } from '../statistics';
import {
  filedBy,
  knownFrom,
  periodsByTag,
  trailing,
  type Measure,
  type Series,
  type Trailing,
} from './filings';
import { isNear, quarterTo, samePeriod, trailingYear, yearBefore, type Filed } from './periods';

/** A company's last twelve months. Percentages are in points, and null is missing. */
export interface Accounts {
  currency: string | null;
  periodEnd: number | null;
  revenue: number | null;
  netIncome: number | null;
  /** The last quarter against the same one a year before; the last year if there are no quarters. */
  revenueGrowth: number | null;
  earningsGrowth: number | null;
  margin: number | null;
  returnOnEquity: number | null;
  freeCashMargin: number | null;
}

export interface FiledAccounts extends Accounts {
  currency: string;
  periodEnd: number;
  knownAt: number;
  foreign: boolean;
  /** What was known, in the accounts' currency. */
  series: Series[];
}

/** A backtest draws up the accounts for every date, so the other measures are not looked through. */
const MEASURES: readonly Measure[] = [
  'revenue',
  'netIncome',
  'earningsPerShare',
  'operatingCash',
  'capitalSpending',
  'equity',
  'publicFloat',
];

/** By then the next report is overdue. */
const CURRENT_FOR_MS = { quarterly: 215 * DAY_MS, yearly: 500 * DAY_MS };
/** Beyond this share, restated months and an older annual report describe different businesses. */
const RECAST = 0.1;

const shareOf = (part: number | undefined, whole: number | undefined): number | null =>
  part !== undefined && whole !== undefined && whole > 0 ? (part / whole) * 100 : null;

const growth = (before: number | null | undefined, now: number | null): number | null =>
  now !== null && before && before > 0 ? percentChange(before, now) : null;

function yearGrowth({ value, periods }: Trailing, end: number): number | null {
  return growth(trailingYear(periods, yearBefore(end))?.value, value);
}

function quarterGrowth({ periods }: Trailing, end: number): number | null {
  return growth(quarterTo(periods, yearBefore(end)), quarterTo(periods, end));
}

/** On the mean of opening and closing equity, and undefined unless both are positive. */
function returnOnEquity(series: Series[], netIncome: number, end: number): number | null {
  for (const balances of periodsByTag(series, 'equity')) {
    const at = (date: number): Filed | undefined => balances.find((row) => isNear(row.end, date));
    const closing = at(end)?.value;
    if (closing === undefined) continue;
    const opening = at(yearBefore(end))?.value ?? closing;
    return Math.min(opening, closing) > 0 ? shareOf(netIncome, (opening + closing) / 2) : null;
  }
  return null;
}

/** As after a spin-off, which is taken out of last year's quarters but stays in last year's annual report. */
function isRecast(series: Series[], revenue: Trailing | null): boolean {
  const [year, , before] = revenue?.parts ?? [];
  if (!year || !before || before.filedOn <= year.filedOn) return false;
  const older = series
    .flatMap(({ measure, rows }) => (measure === 'revenue' ? rows : []))
    .filter((row) => samePeriod(row, before) && row.filedOn <= year.filedOn);
  return older.length > 0 && older.every(({ value }) => Math.abs(before.value / value - 1) > RECAST);
}

function accountsTo(series: Series[], currency: string, end: number): FiledAccounts | null {
  const income = trailing(series, 'netIncome', end);
  const revenue = trailing(series, 'revenue', end);
  if (!income || isRecast(series, revenue)) return null;
  const cash = trailing(series, 'operatingCash', end);
  const spending = trailing(series, 'capitalSpending', end);
  const freeCash = cash && spending ? new Decimal(cash.value).minus(Math.abs(spending.value)) : null;
  const rows = series.flatMap((one) => one.rows);
  return {
    currency,
    periodEnd: end,
    revenue: revenue?.value ?? null,
    netIncome: income.value,
    revenueGrowth: revenue && (quarterGrowth(revenue, end) ?? yearGrowth(revenue, end)),
    earningsGrowth: income.value > 0 ? yearGrowth(income, end) : null,
    margin: shareOf(income.value, revenue?.value),
    returnOnEquity: returnOnEquity(series, income.value, end),
    freeCashMargin: shareOf(freeCash?.toNumber(), revenue?.value),
    knownAt: knownFrom(rows.reduce((last, row) => Math.max(last, row.filedOn), 0)),
    foreign: rows.some((row) => row.end === end && row.foreign),
    series,
  };
}

/** The newest twelve months that the filings known at that time cover; null if there are none, or they are old. */
export function filedAccounts(all: readonly Series[], asOfMs: number): FiledAccounts | null {
  const known = filedBy(
    all.filter(({ measure }) => MEASURES.includes(measure)),
    asOfMs,
  );
  // A convenience translation covers fewer periods than the currency that the books are kept in.
  const candidates = known
    .filter(({ measure }) => measure === 'netIncome')
    .flatMap(({ currency, rows }) => rows.map(({ end }) => ({ currency, end, periods: rows.length })))
    .filter(({ end }) => asOfMs - end <= CURRENT_FOR_MS.yearly)
    .sort((a, b) => b.end - a.end || b.periods - a.periods);
  for (const { currency, end } of candidates) {
    const inCurrency = known.filter((series) => series.currency === currency);
    const accounts = accountsTo(inCurrency, currency, end);
    if (accounts) return accounts.foreign || asOfMs - end <= CURRENT_FOR_MS.quarterly ? accounts : null;
  }
  return null;
}
