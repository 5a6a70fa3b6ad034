import { Decimal } from 'decimal.js';
import { formatDecimal } from '../../../shared/figures';

/** The default 20 digits would round a large holding of a coin that has 18 decimals. */
export const Exact = Decimal.clone({ precision: 50, rounding: Decimal.ROUND_HALF_UP });
export const ZERO = new Exact(0);

const PORTION_DECIMALS = 18;

export function sum(amounts: Decimal[]): Decimal {
  return amounts.length === 0 ? ZERO : amounts.reduce((total, amount) => total.plus(amount));
}

/** Null if any amount is unknown. */
export function sumKnown(amounts: (Decimal | null)[]): Decimal | null {
  return amounts.every((amount) => amount !== null) ? sum(amounts) : null;
}

export function least(one: Decimal, other: Decimal): Decimal {
  return one.lte(other) ? one : other;
}

export function aboveZero(amount: Decimal): Decimal {
  return amount.isNegative() ? ZERO : amount;
}

/** `total × part / whole`, cut to a fixed length so that taking it off the total loses nothing. */
export function portion(total: Decimal, part: Decimal, whole: Decimal): Decimal {
  return part === whole || part.eq(whole)
    ? total
    : total.times(part).div(whole).toDecimalPlaces(PORTION_DECIMALS);
}

export function toCents(amount: Decimal): Decimal {
  return amount.decimalPlaces() > 2 ? amount.toDecimalPlaces(2) : amount;
}

/** `1050.00`, and never `-0.00`. */
export function cents(amount: Decimal): string {
  return amount.isZero() ? '0.00' : toCents(amount).toFixed(2);
}

export function knownCents(amount: Decimal | null): string | null {
  return amount && cents(amount);
}

/** `80,000` or `1,250.50`, for a sentence. */
export function written(amount: Decimal): string {
  return formatDecimal(cents(amount).replace(/\.00$/, ''));
}
