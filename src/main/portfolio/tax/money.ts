import { Decimal, ZERO } from '../../../shared/decimal';
import { formatMoney } from '../../../shared/money';

const PORTION_DECIMALS = 18;
/** Rounding needs one decimal more. Dividing to all the digits of a `Decimal` would slow every sale. */
const PORTION_STEP = new Decimal(10).pow(-PORTION_DECIMALS - 1);

export function least(one: Decimal, other: Decimal): Decimal {
  return one.lte(other) ? one : other;
}

export function aboveZero(amount: Decimal): Decimal {
  return amount.isNegative() ? ZERO : amount;
}

/** `total × part / whole`, cut to a fixed length so that taking it off the total loses nothing. */
export function portion(total: Decimal, part: Decimal, whole: Decimal): Decimal {
  if (part === whole || part.eq(whole)) return total;
  const steps = total.times(part).dividedToIntegerBy(whole.times(PORTION_STEP));
  return steps.times(PORTION_STEP).toDecimalPlaces(PORTION_DECIMALS);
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
  return formatMoney(amount).replace(/\.00$/, '');
}
