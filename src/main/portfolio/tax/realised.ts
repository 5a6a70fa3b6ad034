import type { Decimal } from 'decimal.js';
import type { Sale } from '../../../shared/portfolio/book';
import type { Account } from '../../../shared/portfolio/ledger';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import { taxYearOf } from './calendar';
import { rulesFor } from './countries';
import { aboveZero, Exact, sum, ZERO } from './money';
import type { Gains, Rules, YearTax } from './rules';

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
    ].map((amount) => new Exact(amount));
    return sum(kind === 'crypto' && rules.cryptoApart ? amounts.map(aboveZero) : amounts);
  });
  return { gains, unknown: counted.filter((sale) => sale.gains === null) };
}
