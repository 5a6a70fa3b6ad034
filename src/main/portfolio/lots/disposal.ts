import type { Decimal } from 'decimal.js';
import type { Sale, Term } from '../../../shared/portfolio/book';
import { cents, knownCents, least, sum, sumKnown, toCents, ZERO } from '../tax/money';
import type { Rules } from '../tax/rules';
import type { Lot } from './lot';

export type Treatment = keyof NonNullable<Sale['gains']>;

/** A sale while later purchases may still change it. */
export interface Disposal extends Pick<Sale, 'date' | 'symbol' | 'account' | 'owner' | 'asset' | 'matched'> {
  quantity: Decimal;
  proceeds: Decimal | null;
  cost: Decimal | null;
  disallowed: Decimal;
  /** Before rounding. `undated` is from lots whose term is unknown. */
  gains: Partial<Record<Treatment | 'undated', Decimal>>;
}

/** The shares of one lot that were sold at a loss, or at what may have been one. */
export interface Loss {
  disposal: Disposal;
  lot: Lot;
  treatment: Treatment | 'undated';
  /** Both shrink as the loss is disallowed. */
  quantity: Decimal;
  amount: Decimal | null;
}

/** Null where the law has no terms for this asset, or the date is unknown. */
export function longTermFrom(rules: Rules, lot: Pick<Lot, 'asset' | 'holdingFrom'>): string | null {
  if (!rules.longTermFrom || lot.holdingFrom === null || (rules.cryptoApart && lot.asset === 'crypto'))
    return null;
  return rules.longTermFrom(lot.holdingFrom);
}

export function treatmentOf(rules: Rules, lot: Lot, saleDate: string): Term | 'any' | 'crypto' | 'undated' {
  if (rules.cryptoApart && lot.asset === 'crypto') return 'crypto';
  if (!rules.longTermFrom) return 'any';
  if (lot.holdingFrom === null) return 'undated';
  // No holding period ends within the calendar year in which it began, and most sales are spared the date arithmetic.
  if (lot.holdingFrom.slice(0, 4) === saleDate.slice(0, 4)) return 'short';
  return saleDate < rules.longTermFrom(lot.holdingFrom) ? 'short' : 'long';
}

export function isGrandfathered({ grandfathering }: Rules, lot: Lot, saleDate: string): boolean {
  if (!grandfathering || lot.asset !== 'share' || lot.acquired === null) return false;
  return lot.acquired <= grandfathering.heldOn && saleDate >= grandfathering.soldFrom;
}

/** The 2018 value can wipe out a gain, but never makes a loss. */
export function steppedUp(cost: Decimal, value2018: Decimal, proceeds: Decimal): Decimal {
  const capped = least(value2018, proceeds);
  return capped.gt(cost) ? capped : cost;
}

export function addGain(disposal: Disposal, treatment: Loss['treatment'], gain: Decimal): void {
  disposal.gains[treatment] = disposal.gains[treatment]?.plus(gain) ?? gain;
}

export function disallow(loss: Loss, amount: Decimal): void {
  loss.disposal.disallowed = loss.disposal.disallowed.plus(amount);
  addGain(loss.disposal, loss.treatment, amount);
}

function termOf(treatments: string[]): Sale['term'] {
  const [only] = treatments;
  if (treatments.includes('undated')) return null;
  if (treatments.length > 1) return 'mixed';
  return only === 'short' || only === 'long' || only === 'intraday' ? only : null;
}

export function toSale({ gains, ...disposal }: Disposal): Sale {
  const known = sumKnown([disposal.proceeds, disposal.cost]) !== null;
  const parts = Object.entries(gains);
  // Rounding the running total makes the parts add up to the gain.
  let running = ZERO;
  const rounded = parts.map(([treatment, gain]) => {
    const before = toCents(running);
    running = running.plus(gain);
    return [treatment, cents(toCents(running).minus(before))];
  });
  return {
    ...disposal,
    quantity: disposal.quantity.toFixed(),
    proceeds: knownCents(disposal.proceeds),
    cost: knownCents(disposal.cost),
    gain: known ? cents(sum(Object.values(gains))) : null,
    disallowed: known ? cents(disposal.disallowed) : null,
    term: termOf(Object.keys(gains)),
    gains: known && !gains.undated ? Object.fromEntries(rounded) : null,
  };
}
