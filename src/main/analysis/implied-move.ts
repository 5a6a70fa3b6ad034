import { DAY_MS, startOfDay } from '../../shared/time';
import { mean } from './statistics';

/** Zero stands for a figure that the source left out. */
export interface OptionQuote {
  side: 'call' | 'put';
  strike: number;
  bid: number;
  ask: number;
  /** Yearly, as a fraction. */
  volatility: number;
}

/** Contracts that last much longer or shorter than the horizon price other risks, but a week's difference is allowed. */
const isNearEnough = (days: number, horizonDays: number): boolean =>
  Math.abs(days - horizonDays) <= 7 || (days >= horizonDays / 2 && days <= horizonDays * 2);

/** The expiry nearest the horizon's end, and of two the later. One that ends today tells nothing of the days to come. */
export function expiryFor(expiries: readonly number[], asOfMs: number, horizonDays: number): number | null {
  const daysTo = (expiry: number): number => (expiry - startOfDay(asOfMs)) / DAY_MS;
  const miss = (expiry: number): number => Math.abs(daysTo(expiry) - horizonDays);
  const usable = expiries.filter(
    (expiry) => daysTo(expiry) >= 1 && isNearEnough(daysTo(expiry), horizonDays),
  );
  return usable.sort((a, b) => miss(a) - miss(b) || b - a)[0] ?? null;
}

/** As a share of the price. */
const NEAR_THE_MONEY = 0.1;
const STRIKES_A_SIDE = 2;
/** Outside market hours Yahoo clears the bids, and works out volatilities of a few percent from the zeros. */
const isQuoted = ({ bid, ask, volatility }: OptionQuote): boolean =>
  bid > 0 && ask >= bid && ask <= 2 * bid && volatility >= 0.03 && volatility <= 5;

/**
 * One standard deviation of the price over the horizon, in points, from the calls and puts nearest the money.
 * Null unless both sides have real quotes there, and roughly agree.
 */
export function impliedMove(
  quotes: readonly OptionQuote[],
  price: number,
  horizonDays: number,
): number | null {
  const away = ({ strike }: OptionQuote): number => Math.abs(strike / price - 1);
  const volatilityOf = (side: OptionQuote['side']): number =>
    mean(
      quotes
        .filter((quote) => quote.side === side && away(quote) <= NEAR_THE_MONEY)
        .sort((a, b) => away(a) - away(b))
        .slice(0, STRIKES_A_SIDE)
        .filter(isQuoted)
        .map(({ volatility }) => volatility),
    );
  const [calls, puts] = [volatilityOf('call'), volatilityOf('put')];
  if (!(calls <= 2 * puts && puts <= 2 * calls)) return null;
  return ((calls + puts) / 2) * Math.sqrt(horizonDays / 365) * 100;
}
