// oxlint-disable-next-line no-restricted-imports -- the one place that sets the library up
import { Decimal as Library } from 'decimal.js';

/**
 * The decimal type of all money and quantities. An amount has up to 54 digits, so that with 110 no sum or product of
 * two is rounded. A quotient can run to all 110, so round it before it is stored or shown.
 */
export const Decimal = Library.clone({ precision: 110, rounding: Library.ROUND_HALF_UP });
export type Decimal = Library;
export type DecimalValue = Library.Value;

export const ZERO = new Decimal(0);

export function sum(amounts: readonly Decimal[]): Decimal {
  return amounts.length === 0 ? ZERO : amounts.reduce((soFar, amount) => soFar.plus(amount));
}

/** Null if any amount is unknown. */
export function sumKnown(amounts: readonly (Decimal | null)[]): Decimal | null {
  return amounts.every((amount) => amount !== null) ? sum(amounts) : null;
}

/** The sum of amounts as they are stored, in strings. */
export function total(amounts: readonly string[]): Decimal {
  return amounts.reduce((soFar, amount) => soFar.plus(amount), ZERO);
}

/** Null if any amount is unknown. */
export function knownTotal(amounts: readonly (string | null)[]): Decimal | null {
  return amounts.every((amount) => amount !== null) ? total(amounts) : null;
}
