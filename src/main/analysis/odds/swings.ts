import type { Candle } from '../../../shared/market';
import type { Series } from '../indicators';

/** Running totals from the first bar, in log price, so that the mean over any stretch is one subtraction. */
export interface Swings {
  /** Of each close's distance from the one before. */
  moves: Series;
  /** Of the true ranges. */
  ranges: Series;
}

export function swingsOf(candles: readonly Candle[]): Swings {
  const [moves, ranges] = [new Float64Array(candles.length), new Float64Array(candles.length)];
  let [moved, ranged] = [0, 0];
  for (let at = 1; at < candles.length; at++) {
    const before = (candles[at - 1] as Candle).close;
    const { high, low, close } = candles[at] as Candle;
    // A price of zero or less has no logarithm, and would spoil every later total.
    if (before > 0 && low > 0) {
      moved += Math.abs(Math.log(close / before));
      ranged += Math.log(Math.max(high, before) / Math.min(low, before));
    }
    moves[at] = moved;
    ranges[at] = ranged;
  }
  return { moves, ranges };
}

/** The mean of the last `count` bars up to `index`, or of all if there are fewer. */
export function meanOver(totals: Series, index: number, count: number): number {
  const bars = Math.min(count, index);
  return ((totals[index] as number) - (totals[index - bars] as number)) / bars;
}
