import type { Candle } from '../../shared/market';
import { DAY_MS } from '../../shared/time';

export interface Split {
  at: number;
  /** New shares for each old one. */
  ratio: number;
}

/** A stock's daily bars in the shares of the as-of time, with the splits up to then that they are adjusted for. */
export interface Tape {
  candles: Candle[];
  currency: string | null;
  splits: Split[];
  /** Splits are known from the first bar until this time. */
  checkedAt: number;
}

/** How many shares one share of that time has become. */
export function splitsSince(splits: readonly Split[], timeMs: number): number {
  return splits.reduce((product, { at, ratio }) => (at > timeMs ? product * ratio : product), 1);
}

/** Yahoo also files spin-offs as splits, with ratios such as 1.281, and those change no share count. */
export function isPlainSplit({ ratio }: Split): boolean {
  const size = Math.max(ratio, 1 / ratio);
  return [1, 2, 3, 4].some((shares) => Math.abs(size * shares - Math.round(size * shares)) < 1e-6);
}

export const MATCHED_BARS = 20;
const FEWEST_MATCHES = 5;
const MOVE_TOLERANCE = 0.005;

/**
 * Whether two sets of bars are one stock's, however each is adjusted: most of their last moves must be the same.
 * `bars` may be longer than days.
 */
export function moveTogether(bars: readonly Candle[], days: readonly Candle[]): boolean {
  const ratios = bars.slice(-MATCHED_BARS).flatMap(({ closedAt, close }) => {
    const day = days.findLast(({ time }) => time <= closedAt);
    return day && closedAt - day.time < 5 * DAY_MS ? close / day.close : [];
  });
  const steady = ratios.filter((ratio, at) => Math.abs(ratio / (ratios[at - 1] ?? 0) - 1) <= MOVE_TOLERANCE);
  return ratios.length >= FEWEST_MATCHES && steady.length >= (ratios.length - 1) * 0.75;
}

/** The bar with all of its prices scaled so that it closes at its adjusted close. */
export function adjustedTo(candle: Candle, close: number): Candle {
  const factor = close / candle.close;
  return {
    ...candle,
    open: candle.open * factor,
    high: candle.high * factor,
    low: candle.low * factor,
    close,
  };
}

/** A bar with its adjusted close beside its prices, where it has one. */
export type AdjustableBar = Candle & { adjustedClose?: number | undefined };

/** The bars as they were quoted, and the same bars scaled to their adjusted closes. */
export function quotedAndAdjusted(bars: readonly AdjustableBar[]): Record<'candles' | 'adjusted', Candle[]> {
  const candles = bars.map(({ adjustedClose: _, ...candle }) => candle);
  const adjusted = candles.map((candle, at) => adjustedTo(candle, bars[at]?.adjustedClose ?? candle.close));
  return { candles, adjusted };
}
