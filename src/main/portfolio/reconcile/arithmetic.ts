import type { Decimal } from 'decimal.js';
import { Exact, sum } from '../tax/money';

export function total(amounts: readonly string[]): Decimal {
  return sum(amounts.map((amount) => new Exact(amount)));
}

/** Null if any part is unknown. */
export function knownTotal(amounts: readonly (string | null)[]): Decimal | null {
  return amounts.every((amount) => amount !== null) ? total(amounts) : null;
}
