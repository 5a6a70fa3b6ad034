import type { Exhibit, Profile } from '../../../../shared/dossier/desk';
import { formatValue } from '../../../../shared/figures';
import { DAY_MS, isoDate } from '../../../../shared/time';
import { filedBy, trailing, type Series } from '../../../analysis/fundamentals/filings';
import { statementsOf, type Statement, type Statements } from '../../../analysis/fundamentals/statements';
import type { Tape } from '../../../analysis/splits';
import { SEC_SOURCE } from '../../../sources/company/sec/edgar';
import { reading, type FactDraft, type FactSheet } from '../../fact-sheet';
import { NO_FREE_CASH } from './company-facts';
import type { Filings } from './figures';

const BY_QUARTER = 'Figures by quarter';
const COVER = 'Interest cover';
/** The last one, back to the same quarter a year before. */
const QUARTERS = 5;
/** By then the next report is overdue. */
const CURRENT_FOR_MS = 215 * DAY_MS;
/** Interest is their cost of goods. */
const LENDERS = /^(Banks|Capital Markets|Credit Services|Mortgage)/;

export const quartersBefore = (newest: number, end: number): number =>
  Math.round((newest - end) / (91.3 * DAY_MS));

/** Newest first. Null unless the company files quarters, and has filed one lately. */
export function lastQuarters(all: readonly Series[], asOfMs: number, tape: Tape | null): Statements | null {
  const found = statementsOf(all, { asOfMs, span: 'quarter', count: QUARTERS, tape });
  const newest = found?.periods[0]?.end ?? 0;
  if (!found || asOfMs - newest > CURRENT_FOR_MS) return null;
  return { ...found, periods: found.periods.filter(({ end }) => quartersBefore(newest, end) < QUARTERS) };
}

function linesOf({ items, isEpsDerived }: Statement, currency: string, { industry }: Profile): FactDraft[] {
  const { revenue = null, earningsPerShare = null, freeCash = null } = items;
  const marginOf = (profit: number | undefined): number | null =>
    profit !== undefined && revenue ? (profit / revenue) * 100 : null;
  const inCurrency = currency === 'USD' ? '' : ` in ${currency}`;
  const unit = { unit: currency };
  return [
    reading('revenue', `Revenue${inCurrency}`, revenue, 'amount', unit),
    reading('gross_margin', 'Gross margin', marginOf(items.grossProfit), 'percent'),
    reading('operating_margin', 'Operating margin', marginOf(items.operatingIncome), 'percent'),
    reading('eps', `GAAP EPS${isEpsDerived ? ' (derived)' : ''}`, earningsPerShare, 'price', unit),
    reading(
      'free_cash',
      `Free cash flow${inCurrency}`,
      NO_FREE_CASH.test(industry ?? '') ? null : freeCash,
      'amount',
      unit,
    ),
  ];
}

const LINE_NAMES = ['Revenue', 'Gross margin', 'Operating margin', 'GAAP EPS', 'Free cash flow'];

/** `quarter.1` is the newest. */
export function addQuarters(sheet: FactSheet, quarters: Statements | null, profile: Profile): Exhibit[] {
  const newest = quarters?.periods[0];
  if (!quarters || !newest) {
    sheet.lack(BY_QUARTER, 'The SEC had no recent quarterly report of this company.');
    return [];
  }
  const { currency, periods } = quarters;
  const rows = periods.map((period) => {
    const [lines, day] = [linesOf(period, currency, profile), isoDate(period.end)];
    const number = quartersBefore(newest.end, period.end) + 1;
    sheet.add(
      { source: SEC_SOURCE, knownAtMs: period.knownAt },
      lines.map((line) => ({
        ...line,
        id: `quarter.${number}.${line.id}`,
        label: `${line.label}, quarter to ${day}`,
      })),
    );
    return [day, ...lines.map(({ value, scale }) => (value === null ? null : formatValue({ value, scale })))];
  });
  const lacking = LINE_NAMES.filter((_, column) => rows.every((row) => row[column + 1] === null));
  for (const name of lacking)
    sheet.lack(`${name} by quarter`, 'The filings do not give it, or not in a form that can be trusted.');
  return [
    {
      kind: 'table',
      title: `${BY_QUARTER}, in ${currency}`,
      source: SEC_SOURCE,
      columns: ['Quarter to', ...LINE_NAMES],
      rows,
    },
  ];
}

/** Twelve months' operating income over their interest expense. */
export function addInterestCover(
  sheet: FactSheet,
  { all, currency, periodEnd, knownAt }: Extract<Filings, { all: unknown }>,
  { industry }: Profile,
): void {
  if (LENDERS.test(industry ?? '')) return sheet.lack(COVER, 'It says nothing about a lender.');
  const series = filedBy(all, knownAt).filter((one) => one.currency === currency);
  const income = trailing(series, 'operatingIncome', periodEnd);
  const interest = trailing(series, 'interestExpense', periodEnd);
  sheet.add({ source: `${SEC_SOURCE}, twelve months to ${isoDate(periodEnd)}`, knownAtMs: knownAt }, [
    reading(
      'debt.interest_cover',
      COVER,
      income && interest && interest.value > 0 ? income.value / interest.value : null,
      'multiple',
      {
        needs: 'The filings give no interest expense, or no operating income, for the last twelve months.',
      },
    ),
  ]);
}
