import { Decimal } from '../../../shared/decimal';
import type { Tape } from '../splits';
import { filedBy, knownFrom, periodsByTag, type Measure, type Series } from './filings';
import { hasDoubtfulSplit, impliedShares, inTodaysShares } from './per-share';
import { isNear, isYear, quarterParts, samePeriod, yearBefore, type Filed } from './periods';

const FLOWS = [
  'revenue',
  'costOfRevenue',
  'grossProfit',
  'researchSpending',
  'operatingIncome',
  'interestExpense',
  'netIncome',
  'earningsPerShare',
  'operatingCash',
  'capitalSpending',
  'stockPay',
  'buybacks',
] as const satisfies Measure[];
const BALANCES = [
  'cash',
  'receivables',
  'inventory',
  'assets',
  'longTermDebt',
  'liabilities',
  'equity',
] as const satisfies Measure[];

export type LineItem = (typeof FLOWS)[number] | (typeof BALANCES)[number] | 'freeCash';

export const LINE_ITEM_NAMES: Record<LineItem, string> = {
  revenue: 'Revenue',
  costOfRevenue: 'Cost of revenue',
  grossProfit: 'Gross profit',
  researchSpending: 'Research and development',
  operatingIncome: 'Operating income',
  interestExpense: 'Interest expense',
  netIncome: 'Net income',
  earningsPerShare: 'Diluted EPS',
  operatingCash: 'Operating cash flow',
  capitalSpending: 'Capital spending',
  freeCash: 'Free cash flow',
  stockPay: 'Stock-based pay',
  buybacks: 'Buybacks',
  cash: 'Cash',
  receivables: 'Receivables',
  inventory: 'Inventory',
  assets: 'Total assets',
  longTermDebt: 'Long-term debt',
  liabilities: 'Total liabilities',
  equity: 'Equity',
};

export type StatementSpan = 'quarter' | 'year';

export interface Statement {
  /** The period's last day, at 00:00 UTC. */
  end: number;
  /** When the newest filing that it rests on became knowable. */
  knownAt: number;
  /** An item that can't be had is absent. */
  items: Partial<Record<LineItem, number>>;
  /** The EPS is a longer period's less a shorter one's, which can differ by a cent or two from the one announced. */
  isEpsDerived: boolean;
}

export interface Statements {
  currency: string;
  /** Newest first. */
  periods: Statement[];
}

interface StatementsRequest {
  asOfMs: number;
  span: StatementSpan;
  count: number;
  /** It supplies the splits, so without it there is no EPS. */
  tape: Tape | null;
}

/** A period that is refiled with a larger change now describes another business, or counts it in another way. */
const RESTATED = 0.02;
/** EPS can be subtracted only while the number of shares stays about the same. */
const STEADY_SHARES = 1.05;
/** These can't be negative, so a difference that is has mixed two ways of counting. */
const NEVER_NEGATIVE: readonly Measure[] = [
  'revenue',
  'costOfRevenue',
  'researchSpending',
  'interestExpense',
  'capitalSpending',
  'buybacks',
];

/** One filed figure, or a longer period less a shorter one. */
interface Figure {
  value: number;
  parts: Filed[];
}

function partsTo(rows: readonly Filed[], end: number, span: StatementSpan): Filed[] | null {
  if (span === 'quarter') return quarterParts(rows, end);
  const year = rows.find((row) => isYear(row) && isNear(row.end, end));
  return year ? [year] : null;
}

/** Whether the filing that gave this figure changed an earlier one: for the same period, or for the year before. */
function isRestating(row: Filed, tags: readonly Series[]): boolean {
  return tags.some(({ rows }) =>
    rows
      .filter(
        ({ filedOn, end }) =>
          filedOn === row.filedOn && (end === row.end || isNear(end, yearBefore(row.end))),
      )
      .some((now) => {
        const first = rows.find((old) => samePeriod(old, now) && old.filedOn < now.filedOn);
        return first && Math.abs(now.value - first.value) > Math.abs(first.value) * RESTATED;
      }),
  );
}

function figureReader(
  series: Series[],
  measure: Measure,
  span: StatementSpan,
): (end: number) => Figure | null {
  const tags = periodsByTag(series, measure);
  const revenues = series.filter((one) => one.measure === 'revenue');
  return (end) => {
    const found = tags.flatMap((rows): Figure | [] => {
      const parts = partsTo(rows, end, span);
      const [whole, before] = parts ?? [];
      if (!parts || !whole) return [];
      // After a spin-off, one of the two may hold the business that left and the other not.
      if (before && isRestating(whole, revenues) !== isRestating(before, revenues)) return [];
      const value = new Decimal(whole.value).minus(before?.value ?? 0).toNumber();
      return value < 0 && NEVER_NEGATIVE.includes(measure) ? [] : { value, parts };
    });
    // The other tags of revenue are parts of the largest.
    return (measure === 'revenue' ? found.toSorted((a, b) => b.value - a.value) : found)[0] ?? null;
  };
}

function isSoundEps({ parts }: Figure, series: Series[], tape: Tape | null): boolean {
  if (!tape || hasDoubtfulSplit(parts, tape)) return false;
  if (parts.length === 1) return true;
  const counts = impliedShares(parts, series);
  return counts.length === parts.length && Math.min(...counts) * STEADY_SHARES >= Math.max(...counts);
}

function balanceAt(series: Series[], measure: Measure, end: number): Filed | undefined {
  return periodsByTag(series, measure)
    .flat()
    .find((row) => row.end === end);
}

const less = (a: number | undefined, b: number | undefined): number | undefined =>
  a === undefined || b === undefined ? undefined : new Decimal(a).minus(b).toNumber();

/** A convenience translation covers fewer periods than the currency that the books are kept in. */
function bookCurrency(series: readonly Series[]): string | undefined {
  const newest = ({ rows }: Series): number => Math.max(...rows.map(({ end }) => end));
  return series
    .filter(({ measure }) => measure === 'netIncome')
    .sort((a, b) => newest(b) - newest(a) || b.rows.length - a.rows.length)[0]?.currency;
}

/**
 * A company's statements by quarter or by year, from what it had filed by the as-of time, of which the last word on
 * each period counts. No filing states a fourth quarter or a later quarter's cash flow, so those are differences.
 * EPS is in the shares of the as-of time.
 */
export function statementsOf(
  all: readonly Series[],
  { asOfMs, span, count, tape: given }: StatementsRequest,
): Statements | null {
  const known = filedBy(all, asOfMs);
  const currency = bookCurrency(known);
  if (!currency) return null;
  const isForeign = known.some(({ measure, rows }) => measure === 'netIncome' && rows.at(-1)?.foreign);
  // A foreign issuer may file for another share than the one quoted.
  const tape = isForeign || given?.currency !== currency ? null : given;
  const series = known
    .filter((one) => one.currency === currency)
    .map((one) => (tape ? inTodaysShares(one, tape) : one));
  const incomes = periodsByTag(series, 'netIncome');
  const ends = [...new Set(incomes.flat().map(({ end }) => end))]
    .sort((a, b) => b - a)
    .filter((end, at, sorted) => !isNear(end, sorted[at - 1] ?? Infinity))
    .filter((end) => incomes.some((rows) => partsTo(rows, end, span)))
    .slice(0, count);
  const readers = FLOWS.map((measure) => ({ measure, read: figureReader(series, measure, span) }));

  const periods = ends.flatMap((end): Statement | [] => {
    const items: Statement['items'] = {};
    const used: Filed[] = [];
    let isEpsDerived = false;
    for (const { measure, read } of readers) {
      const figure = read(end);
      if (!figure || (measure === 'earningsPerShare' && !isSoundEps(figure, series, tape))) continue;
      items[measure] = figure.value;
      used.push(...figure.parts);
      isEpsDerived ||= measure === 'earningsPerShare' && figure.parts.length > 1;
    }
    if (used.length === 0) return [];
    for (const measure of BALANCES) {
      const balance = balanceAt(series, measure, end);
      if (!balance) continue;
      items[measure] = balance.value;
      used.push(balance);
    }
    const grossProfit = items.grossProfit ?? less(items.revenue, items.costOfRevenue);
    const freeCash = less(items.operatingCash, items.capitalSpending);
    return {
      end,
      knownAt: knownFrom(Math.max(...used.map(({ filedOn }) => filedOn))),
      items: {
        ...items,
        ...(grossProfit !== undefined && { grossProfit }),
        ...(freeCash !== undefined && { freeCash }),
      },
      isEpsDerived,
    };
  });
  return periods.length > 0 ? { currency, periods } : null;
}
