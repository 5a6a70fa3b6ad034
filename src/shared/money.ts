import { Decimal, type DecimalValue } from './decimal';
import { formatDecimal } from './figures';

export const UNKNOWN = 'unknown';

const IN_CENTS = /^(0\.\d\d|-?[1-9]\d*\.\d\d)$/;

/** A number of decimals to round to, the decimals that the amount is written with, or all of them and two at least. */
type Decimals = number | 'as-written' | 'unrounded';

function digitsOf(amount: DecimalValue, decimals: Decimals): string {
  if (decimals === 'as-written') return String(amount);
  // Most amounts are in cents already, and a long table should not parse each of them.
  if (decimals === 2 && typeof amount === 'string' && IN_CENTS.test(amount)) return amount;
  const exact = new Decimal(amount);
  if (decimals === 'unrounded') return exact.toFixed(Math.max(2, exact.decimalPlaces()));
  // Rounding first keeps the minus off a small loss that rounds to zero.
  return exact.toDP(decimals).toFixed(decimals);
}

/** `30,000.00` or `30,000.00 INR`, rounded half up. A missing amount is never shown as zero. */
export function formatMoney(
  amount: DecimalValue | null,
  currency: string | null = null,
  decimals: Decimals = 2,
): string {
  if (amount === null) return UNKNOWN;
  const figure = formatDecimal(digitsOf(amount, decimals));
  return currency ? `${figure} ${currency}` : figure;
}
