import { percentile, roundTo } from '../statistics';

/** Undefined without positive earnings and growth. Growth is in points. */
export function pegRatio(priceToEarnings: number | null, growth: number | null): number | null {
  return priceToEarnings !== null && growth !== null && priceToEarnings > 0 && growth > 0
    ? priceToEarnings / growth
    : null;
}

/** Of the values that exist; null if there are too few. */
export function peerMedian(values: readonly (number | null)[], fewest: number): number | null {
  const present = values.filter((value) => value !== null);
  return present.length >= fewest ? percentile(present, 0.5) : null;
}

/** +1 above the median, -1 below, and 0 within `bandPercent` of it, or within one point of a median near zero. */
export function againstMedian(own: number, median: number, bandPercent: number): number {
  const band = Math.max(1, (Math.abs(median) * bandPercent) / 100);
  return roundTo(Math.abs(own - median) - band, 9) > 0 ? Math.sign(own - median) : 0;
}

/** A listing as a quote service describes it. */
export interface Quoted {
  priceToEarnings: number | null;
  price: number | null;
  currency: string | null;
  earningsPerShare: number | null;
  marketValue: number | null;
  netIncome: number | null;
  accountsCurrency: string | null;
}

/** Prices in these are hundredths, while earnings per share and market values are in whole units. */
const WHOLE_UNITS = new Map([
  ['GBp', 'GBP'],
  ['ZAc', 'ZAR'],
  ['ILA', 'ILS'],
]);

export const wholeUnit = (currency: string | null): string | null =>
  WHOLE_UNITS.get(currency ?? '') ?? currency;

/**
 * The quoted P/E, if the service's other figures bear it out. They don't when it has mixed pence with pounds,
 * or has yet to restate earnings for a split.
 */
export function checkedPriceToEarnings(quoted: Quoted): number | null {
  const { priceToEarnings, price, currency, earningsPerShare, marketValue, netIncome } = quoted;
  if (!priceToEarnings || priceToEarnings < 0 || !price || !earningsPerShare) return null;
  const isWithin = (other: number, factor: number): boolean =>
    other <= priceToEarnings * factor && other >= priceToEarnings / factor;
  const wholePrice = wholeUnit(currency) === currency ? price : price / 100;
  if (!isWithin(wholePrice / earningsPerShare, 1.1)) return null;
  const isComparable = marketValue && netIncome && wholeUnit(currency) === quoted.accountsCurrency;
  return !isComparable || isWithin(marketValue / netIncome, 1.4) ? priceToEarnings : null;
}
