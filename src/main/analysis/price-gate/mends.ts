import { HUNDREDTHS } from '../../../shared/currency';
import type { Candle, PriceHistory } from '../../../shared/market';
import { countLeading } from '../search';
import type { Split } from '../splits';
import { percentile } from '../statistics';
import { evidenceAt, isNear, powerOfTen, sizeOf } from './evidence';

const tidy = (price: number): number => Number(price.toPrecision(10));

export function scaled<Bar extends Candle>(bar: Bar, factor: number, volumeFactor = 1): Bar {
  return {
    ...bar,
    open: tidy(bar.open * factor),
    high: tidy(bar.high * factor),
    low: tidy(bar.low * factor),
    close: tidy(bar.close * factor),
    volume: bar.volume === null ? null : tidy(bar.volume * volumeFactor),
  };
}

/** Puts another value in place of the open, high and low, and keeps the range around the open and the close. */
export function withPrices<Bar extends Candle>(bar: Bar, priceOf: (price: number) => number): Bar {
  const [open, high, low] = [bar.open, bar.high, bar.low].map((price) => tidy(priceOf(price)));
  const prices = [open, high, low, bar.close] as [number, ...number[]];
  return { ...bar, open: prices[0], high: Math.max(...prices), low: Math.min(...prices) };
}

/** One bar's volume shows only a large split, and a week's shows one of two for one. */
const [TELLING_BARS, MOST_TELLING_BARS] = [5, 10];

/** Some sources restate the volume for a split although they leave the prices. */
function hasRestatedVolume(after: readonly Candle[], usualVolume: number | null, ratio: number): boolean {
  const volumes = after.flatMap(({ volume }) => volume || []);
  if (usualVolume === null || volumes.length === 0) return false;
  const step = percentile(volumes, 0.5) / usualVolume;
  return sizeOf(ratio) >= (volumes.length >= TELLING_BARS ? 2 : 4) && sizeOf(step) < sizeOf(step / ratio);
}

/** Restates the bars before `at` in the shares after a split. */
export function beforeSplit<Bar extends Candle>(
  bars: readonly Bar[],
  at: number,
  ratio: number,
  usualVolume: number | null,
): Bar[] {
  const isVolumeRestated = hasRestatedVolume(bars.slice(at, at + MOST_TELLING_BARS), usualVolume, ratio);
  return bars.map((bar, index) => {
    if (index < at) return scaled(bar, 1 / ratio, isVolumeRestated ? 1 : ratio);
    // A split in the middle of a week or a month leaves that bar with prices from both sides of it.
    const oldClose = bars[at - 1]?.close ?? 0;
    if (index > at || sizeOf(bar.open / oldClose) >= sizeOf((bar.open * ratio) / oldClose)) return bar;
    const middle = Math.sqrt((bar.open / ratio) * bar.close);
    const isOld = (price: number): boolean => sizeOf(price / ratio / middle) < sizeOf(price / middle);
    return withPrices(bar, (price) => (price === bar.open || isOld(price) ? price / ratio : price));
  });
}

/** A source may restate only the last few bars before a split, or date it a day out. */
const LISTED_REACH_BARS = 5;

/** Restates the bars for each split that their source lists but has not applied. */
export function applyListedSplits(
  history: Pick<PriceHistory, 'candles' | 'timeframe' | 'instrument'>,
  splits: readonly Split[],
): { candles: Candle[]; applied: Split[] } {
  let { candles } = history;
  const applied = splits.filter(({ at, ratio }) => {
    const size = sizeOf(ratio);
    if (!(size >= 1.2 && size < Infinity)) return false;
    const listed = countLeading(candles, ({ closedAt }) => closedAt <= at);
    const reach = size >= 1.8 ? LISTED_REACH_BARS : 0;
    for (
      let index = Math.max(1, listed - reach);
      index <= listed + reach && index < candles.length;
      index++
    ) {
      const { gap, usualVolume } = evidenceAt(candles, index, history);
      if (!isNear(gap * ratio, 1, size ** 0.25 - 1)) continue;
      candles = beforeSplit(candles, index, ratio, usualVolume);
      return true;
    }
    return false;
  });
  return { candles, applied };
}

/** A run of bars no longer than this is a slip; a longer one may be the listing's change of unit. */
export const LONGEST_SLIP_BARS = 20;
const WHOLE_UNITS = Object.values(HUNDREDTHS);

/**
 * For a market that quotes in both pounds and pence, or prices of unknown currency: what each bar must be multiplied
 * by to be in one unit. Null if they are already, or if nothing says which unit is right.
 */
export function unitFactors(
  history: Pick<PriceHistory, 'candles' | 'timeframe' | 'instrument'>,
): number[] | null {
  const { candles, instrument } = history;
  const { currency, assetClass } = instrument;
  const isMinor = currency !== null && currency in HUNDREDTHS;
  if (assetClass !== 'stock' || (currency !== null && !isMinor && !WHOLE_UNITS.includes(currency)))
    return null;

  let hundreds = 0;
  const levels = candles.map(({ close }, at) => {
    const move = close / (candles[at - 1]?.close ?? close);
    const power = sizeOf(move) > 50 ? powerOfTen(move) : null;
    if (power === null || !isNear(sizeOf(power), 100, 1e-9)) return hundreds;
    // A split of 100 changes the number of shares traded, and a change of unit does not.
    const { volume } = evidenceAt(candles, at, history);
    const isUnit = volume ? sizeOf(volume) < sizeOf(volume * move) : currency !== null;
    return isUnit ? (hundreds += Math.sign(power - 1)) : hundreds;
  });
  if (levels.every((level) => level === 0)) return null;

  const counts = Map.groupBy(levels, (level) => level);
  const countOf = (level: number): number => counts.get(level)?.length ?? 0;
  const commonest = [...counts.keys()].reduce((one, other) => (countOf(other) > countOf(one) ? other : one));
  const named = currency === null ? commonest : (isMinor ? Math.max : Math.min)(...counts.keys());
  const isNamedLong = countOf(named) > LONGEST_SLIP_BARS;
  if (named !== commonest && !isNamedLong && named === hundreds) return null;
  return levels.map((level) => 100 ** ((isNamedLong ? named : commonest) - level));
}

/** A live price in the unit of the last close. London's arrive now and then in pounds. */
export function inUnitOf(price: number, close: number, currency: string | null): number {
  const hasTwoUnits = currency !== null && (currency in HUNDREDTHS || WHOLE_UNITS.includes(currency));
  const factor = [100, 0.01].find((unit) => hasTwoUnits && isNear(price * unit, close, 0.5));
  return factor ? tidy(price * factor) : price;
}
