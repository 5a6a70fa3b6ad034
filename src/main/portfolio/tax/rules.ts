import type { Decimal } from '../../../shared/decimal';
import { badInput } from '../../../shared/errors';
import type { Term } from '../../../shared/portfolio/book';
import type { Entry } from '../../../shared/portfolio/ledger';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import type { Holidays } from '../../platform/holidays';

/** A year's net gains. `any` has no term. `crypto` is India's, and sums gains only. */
export type Gains = Record<Term | 'any' | 'crypto', Decimal>;

export interface YearTax {
  /** The change in tax that capital gains and losses cause, in cents. It can be negative. */
  tax: Decimal;
  /** Losses left for later years. */
  carryForward: Partial<Record<Term | 'any', Decimal>>;
  unusedExemption?: Decimal;
  /** US: the part of `tax` that is net investment income tax, and the loss set against income. */
  niit?: Decimal;
  lossDeduction?: Decimal;
}

export interface YearRules {
  taxOn(gains: Gains): YearTax;
  /** The lowest rate at which a carried loss is likely to save tax. It only decides whether one is worth its trading cost. */
  carryRate: Decimal;
  /** One sentence for each figure that the user did not give. */
  assumptions: string[];
  /** The year of the table in use, which is an earlier one when this year has none. A flat rate has no table. */
  ratesYear?: number;
}

/** One country's law, for one profile. */
export interface Rules {
  currency: string | null;
  /** `MM-DD`. */
  yearStart: string;
  /** Those of its share market. */
  holidays: Holidays;
  /** How a sale finds its cost. Only `choice` lets the seller name a lot. */
  matching: 'choice' | 'fifo' | 'pool';
  buyBack: 'day-31' | 'next-trading-day' | null;
  year(year: number): YearRules;
  leftOut: string[];

  // A country has only those of these rules that it names.
  longTermFrom?(holdingFrom: string): string;
  washes?(asset: Entry['asset'], saleDate: string): boolean;
  /** Shares can be sold short. The gain belongs to the day on which the short was opened, or closed. */
  shorts?: 'opened' | 'closed';
  /** Closed and expired options count in the year's gains, and those on `indexes` are part long-term. */
  options?: { indexes: ReadonlySet<string> };
  /** A spouse's sales are on the same return. */
  joint?: boolean;
  /** A day's purchases and sales in one account are a trade of their own, outside capital gains. */
  intraday?: boolean;
  /** A bonus issue is a new lot at no cost, with the rule against bonus stripping. */
  bonusLots?: boolean;
  /** Shares held on `heldOn` and sold from `soldFrom` may take that day's value as their cost. */
  grandfathering?: { heldOn: string; soldFrom: string };
  /** Coins have no term, no deduction for the cost of selling, and no relief for losses. */
  cryptoApart?: boolean;
}

/** The US wash-sale rule and the UK's matching both reach this far from a sale. */
export const WINDOW_DAYS = 30;

export function yearLabel(year: number, yearStart: string): string {
  return yearStart === '01-01' ? String(year) : `${year}-${String(year + 1).slice(2)}`;
}

/** A year's rates. A year after the last table borrows that table. */
export function tableFor<Table extends { year: number }>(
  tables: Table[],
  year: number,
  yearStart: string,
): Table {
  const table = tables.findLast((candidate) => candidate.year <= year);
  if (!table)
    throw badInput(`Rostrum has no tax rates for ${yearLabel(year, yearStart)}. Use a flat rate instead.`);
  return table;
}

export function lossesCarriedInto(year: number, profile: TaxProfile): TaxProfile['carriedLosses'] {
  return profile.carriedLosses.filter((loss) => loss.fromYear < year);
}
