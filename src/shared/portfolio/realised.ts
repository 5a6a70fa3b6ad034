import { plural } from '../figures';
import type { Sale } from './book';
import type { TaxProfile } from './tax-profile';

export type RealisedSale = Omit<Sale, 'parts'>;

/** One tax year of the sales that belong on the user's return. The amounts leave out the `unknown` sales, and are null if all are. */
export interface YearTotals {
  /** The calendar year in which it began. */
  year: number;
  label: string;
  /** Net, after disallowed losses. India's coins and intraday trades stand apart from it. */
  gain: string | null;
  /** Null where the law has no terms. */
  short: string | null;
  long: string | null;
  disallowed: string | null;
  /** India: the gains on coins, which no loss reduces. Null without such sales, as is `intraday`. */
  crypto: string | null;
  intraday: string | null;
  saleCount: number;
  /** How many of those have an unknown gain or term. */
  unknown: number;
  /** A spouse's sales, which go on another return and are not listed. */
  spouseSales: number;
  /** The symbols sold that have something to mend. */
  toMend: string[];
}

export interface RealisedYear extends YearTotals {
  /** Oldest first. */
  sales: RealisedSale[];
}

export interface Realised {
  currency: string | null;
  /** Newest first. */
  years: YearTotals[];
  /** The year that was asked for, or else the newest. Null when it has no sales. */
  chosen: RealisedYear | null;
}

/** A year's sales as a CSV file. */
export interface TaxForm {
  name: string;
  /** Of the tax year. */
  label: string;
  text: string;
}

export const FORM_NAMES: Record<TaxProfile['country'], string> = {
  us: 'Form 8949',
  uk: 'SA108',
  in: 'Schedules CG and 112A',
  flat: 'your return',
};

export const SALE_KINDS: Record<Sale['kind'], string> = {
  shares: '',
  short: 'short sale',
  option: 'option',
  'written-option': 'written option',
  'index-option': 'section 1256 contract',
  'return-of-capital': 'return of capital above cost',
  'merger-cash': 'cash from a merger',
};

export const RULE_NAMES = { sameDay: 'same day', thirtyDay: '30 days', pool: 'section 104 pool' };

const TOTAL_NAMES = [
  ['short', 'Short-term'],
  ['long', 'Long-term'],
  ['gain', 'Net gain'],
  ['disallowed', 'Disallowed losses'],
  ['crypto', 'Gains on coins'],
  ['intraday', 'Intraday'],
] as const;

/** The net gain is always shown, and the others where they apply. */
export const totalsShown = (years: YearTotals[]): (typeof TOTAL_NAMES)[number][] =>
  TOTAL_NAMES.filter(([field]) => field === 'gain' || years.some((year) => year[field] !== null));

/** A sale's term or, in the UK, the rules that matched it. */
export function termText({ term, gains, matched }: RealisedSale): string {
  if (!matched) return term ?? (gains ? '' : 'unknown');
  const rules = Object.keys(RULE_NAMES) as (keyof typeof RULE_NAMES)[];
  return rules.flatMap((rule) => (Number(matched[rule]) > 0 ? RULE_NAMES[rule] : [])).join(', ');
}

export function yearCaveats({ label, unknown, spouseSales, toMend }: YearTotals): string[] {
  return [
    unknown > 0 &&
      `The totals of ${label} leave out ${plural(unknown, 'sale')} whose gain or term is unknown.`,
    toMend.length > 0 && `The gains of ${label} may change when you mend ${toMend.join(', ')}.`,
    spouseSales > 0 && `Left out of ${label}: ${plural(spouseSales, 'sale')} for your spouse's own return.`,
  ].filter((sentence) => sentence !== false);
}
