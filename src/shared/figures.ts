import type { Scale } from './dossier/scale';

const formats = new Map<number, Intl.NumberFormat>();

/** Several times faster than `Intl`. Null where the two could differ: thousands, ties, and what rounds to zero. */
function plainly(value: number, most: number, least: number): string | null {
  const scaled = Math.abs(value) * 10 ** most;
  const isPlain = Math.abs(value) < 999 && most <= 10 && scaled >= 1 && Math.abs((scaled % 1) - 0.5) > 0.01;
  if (!isPlain) return null;
  let [units, decimals] = [Math.round(scaled), most];
  for (; decimals > least && units % 10 === 0; decimals--) units /= 10;
  const digits = String(units).padStart(decimals + 1, '0');
  const figure = decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
  return value < 0 ? `-${figure}` : figure;
}

function withDecimals(value: number, most: number, least = most): string {
  const plain = plainly(value, most, least);
  if (plain !== null) return plain;
  const key = least * 100 + most;
  const format =
    formats.get(key) ??
    new Intl.NumberFormat('en-US', {
      minimumFractionDigits: least,
      maximumFractionDigits: most,
      signDisplay: 'negative',
    });
  formats.set(key, format);
  return format.format(value);
}

function decimalsFor(value: number, significantDigits: number): number {
  if (value === 0) return 0;
  return Math.min(20, Math.max(0, significantDigits - 1 - Math.floor(Math.log10(Math.abs(value)))));
}

/** Enough decimals for five significant digits, and cents up to 10,000. */
export function priceDecimals(price: number): number {
  return Math.abs(price) >= 10_000 ? 0 : Math.max(2, decimalsFor(price, 5) - (Math.abs(price) >= 10 ? 1 : 0));
}

/** `87,952`, `188.59`, `1.0834`, `0.000000166`. */
export function formatPrice(price: number): string {
  const decimals = priceDecimals(price);
  return withDecimals(price, decimals, Math.min(2, decimals));
}

/** One decimal, or two significant digits when that would round a small value away. */
export function formatPercent(points: number): string {
  return `${withDecimals(points, Math.min(4, Math.max(1, decimalsFor(points, 2))), 1)}%`;
}

export function formatNumber(value: number, decimals = Math.abs(value) < 10 ? 2 : 1): string {
  return withDecimals(value, decimals);
}

export const wholePercent = (fraction: number): string => `${formatNumber(fraction * 100, 0)}%`;

/** Puts a plus before a positive figure. */
export function signed(figure: string): string {
  return figure.startsWith('-') || !/[1-9]/.test(figure) ? figure : `+${figure}`;
}

export function formatAmount(value: number): string {
  const steps = [
    [1e12, 'T'],
    [1e9, 'B'],
    [1e6, 'M'],
  ] as const;
  const step = steps.find(([size]) => Math.abs(value) >= size);
  return step
    ? `${withDecimals(value / step[0], 2)}${step[1]}`
    : withDecimals(value, Math.abs(value) < 100 ? 2 : 0);
}

/** Groups the digits of a decimal string without passing it through a float. */
export function formatDecimal(decimal: string): string {
  return decimal.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

/** `25,000.50` as a decimal string. Null for all else: a comma that is not a thousands mark is not guessed at. */
export function typedAmount(text: string): string | null {
  return /^(\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d+)?$/.test(text) ? text.replaceAll(',', '') : null;
}

/** `a`, `a and b`, `a, b and c` */
export function listed(words: readonly string[]): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} and ${words.at(-1)}`;
}

export function plural(count: number, noun: string): string {
  return `${withDecimals(count, 0)} ${noun}${count === 1 ? '' : 's'}`;
}

/** A fact's value as agents and screens write it. */
export function formatValue({ value, scale }: { value: number; scale: Scale }): string {
  switch (scale) {
    case 'price':
      return formatPrice(value);
    case 'percent':
      return formatPercent(value);
    case 'multiple':
      return `${formatNumber(value)}x`;
    case 'amount':
      return formatAmount(value);
    case 'count':
      return withDecimals(value, 0);
    case 'bars':
      return value === 0 ? 'on the last bar' : `${plural(value, 'bar')} ago`;
    case 'number':
      return formatNumber(value);
  }
}

/** An unknown cost is never shown as nothing, nor a small one as $0.00. */
export function formatCost(costUsd: number | null): string {
  if (costUsd === null) return 'cost unknown';
  return `$${withDecimals(costUsd, Math.max(2, Math.min(6, decimalsFor(costUsd, 2))), 2)}`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
