import { Decimal, sum, ZERO } from '../../../shared/decimal';
import type { Sale } from '../../../shared/portfolio/book';
import type { Account } from '../../../shared/portfolio/ledger';
import type { YearTotals } from '../../../shared/portfolio/realised';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import { taxYearOf } from './tax-year';
import { rulesFor } from './countries';
import { aboveZero, cents } from './money';
import { type Gains, type Rules, yearLabel, type YearTax } from './rules';

export const NO_GAINS: Gains = { short: ZERO, long: ZERO, any: ZERO, crypto: ZERO };

export function mapGains<From, To>(
  gains: Record<keyof Gains, From>,
  change: (amount: From, kind: keyof Gains) => To,
): Record<keyof Gains, To> {
  return {
    short: change(gains.short, 'short'),
    long: change(gains.long, 'long'),
    any: change(gains.any, 'any'),
    crypto: change(gains.crypto, 'crypto'),
  };
}

export function addGains(gains: Gains, more: Gains): Gains {
  return mapGains(gains, (amount, kind) => amount.plus(more[kind]));
}

export function totalCarried({ carryForward }: YearTax): Decimal {
  return sum(Object.values(carryForward));
}

export function isOnReturn(rules: Rules, owner: Account['owner']): boolean {
  return owner === 'self' || rules.joint === true;
}

/** A tax year's gains, from the sales and the profile. Sales whose gain is unknown come back apart, uncounted. */
export function realisedIn(
  year: number,
  sales: Sale[],
  profile: TaxProfile,
): { gains: Gains; unknown: Sale[] } {
  const rules = rulesFor(profile);
  const counted = sales.filter(
    (sale) => isOnReturn(rules, sale.owner) && taxYearOf(rules, sale.date) === year,
  );
  const elsewhere = profile.gainsElsewhere.filter((gain) => gain.year === year);
  const gains = mapGains(NO_GAINS, (_, kind) => {
    const amounts = [
      ...counted.flatMap((sale) => sale.gains?.[kind] ?? []),
      ...elsewhere.filter((gain) => gain.term === kind).map((gain) => gain.amount),
    ].map((amount) => new Decimal(amount));
    return sum(kind === 'crypto' && rules.cryptoApart ? amounts.map(aboveZero) : amounts);
  });
  return { gains, unknown: counted.filter((sale) => sale.gains === null) };
}

export interface SalesOfYear {
  totals: YearTotals;
  /** Those on the return, oldest first. */
  sales: Sale[];
}

/** Newest first. Gains made elsewhere are not here, since these are to be laid beside the brokers' statements. */
export function salesByYear(all: Sale[], rules: Rules, keptOut: Map<string, unknown>): SalesOfYear[] {
  const years = [...Map.groupBy(all, ({ date }) => taxYearOf(rules, date))].sort(([a], [b]) => b - a);
  return years.map(([year, ofYear]) => {
    const sales = ofYear.filter(({ owner }) => isOnReturn(rules, owner));
    const known = sales.filter(({ gains }) => gains !== null);
    const amounts = (kind: keyof NonNullable<Sale['gains']>): Decimal[] =>
      known.flatMap(({ gains }) => gains?.[kind] ?? []).map((amount) => new Decimal(amount));
    const apart = (some: Decimal[]): string | null => (some.length > 0 ? cents(sum(some)) : null);
    const [short, long] = [sum(amounts('short')), sum(amounts('long'))];
    const disallowed = known.flatMap((sale) =>
      Number(sale.disallowed) ? new Decimal(sale.disallowed ?? 0) : [],
    );
    const total = (amount: Decimal): string | null =>
      sales.length > 0 && known.length === 0 ? null : cents(amount);
    const totals = {
      year,
      label: yearLabel(year, rules.yearStart),
      gain: total(sum([short, long, ...amounts('any')])),
      short: rules.longTermFrom ? total(short) : null,
      long: rules.longTermFrom ? total(long) : null,
      disallowed: total(sum(disallowed)),
      crypto: apart(amounts('crypto').map(aboveZero)),
      intraday: apart(amounts('intraday')),
      saleCount: sales.length,
      unknown: sales.length - known.length,
      spouseSales: ofYear.length - sales.length,
      toMend: [...new Set(sales.map(({ symbol }) => symbol))].filter((symbol) => keptOut.has(symbol)),
    };
    return { totals, sales };
  });
}
