import type { Candle, PriceHistory } from '../../../shared/market';
import { isIntraday } from '../../../shared/timeframe';
import { isNear, nearestSplit, powerOfTen, sizeOf, type Evidence } from './evidence';

// News brings a rush of money and a wide bar. A split is an ordinary day, on which as much money buys more shares.
// A fault in the data is an ordinary day too, and the price comes back.

/** Times the usual volume or turnover. */
const RUSH = 3;
const LEVEL_TURNOVER = 2;
/** The high over the low. */
const WIDE_RANGE = 1.2;
/** The market also moves overnight, so a split's gap is only near its ratio. */
const SPLIT_TOLERANCE = 0.04;
/** A gap this large needs a rush of money to be believed. */
const HUGE = 3;
/** No volume makes a move of this size believable, if it is a rise or comes straight back. */
const ABSURD = 20;
export const LEAST_SPIKE = 1.4;
export const LONGEST_SPIKE_BARS = 5;

export type Reading = 'real' | 'doubt' | 'split';

/** An asset that has just made a move of half this size can make this one. */
const isWild = ({ wildest }: Evidence, size: number): boolean => wildest ** 2 >= size;

/** A price of a cent or two doubles and halves by one tick. */
const isOneTick = ({ before, bar }: Evidence): boolean =>
  [before.close, bar.open].every((price) => price < 0.1 && isNear(price, Number(price.toPrecision(1)), 1e-6));

/** A consolidation or a slipped decimal point can fall on a busy day, so a huge rise needs a rush as large as itself. */
const rushFor = (move: number): number => Math.max(RUSH, move);

/** A week or a month, which can hold a split, and whose volume evens out a day of news. */
const isLongBar = ({ timeframe }: Pick<PriceHistory, 'timeframe'>): boolean =>
  timeframe !== '1d' && !isIntraday(timeframe);

function readGap(evidence: Evidence): Reading {
  const { gap, volume, range, usualRange, canSplit, followsHole } = evidence;
  const size = sizeOf(gap);
  const turnover = volume === null ? null : volume * gap;
  const { miss, isClear } = nearestSplit(gap);
  const isCalm = range <= Math.min(WIDE_RANGE, Math.max(1.05, usualRange ** 3));
  // A split can fall on a busy day, but no share loses two thirds overnight and then trades calmly.
  const rush = canSplit && isCalm && gap <= 1 / HUGE ? Infinity : rushFor(gap);
  // A rise needs a rush of shares: a consolidation can multiply turnover, but never the shares traded.
  if (Math.min(turnover ?? 0, volume ?? 0) >= rush && gap < ABSURD) return 'real';
  if (!canSplit || followsHole) return size >= HUGE ? 'doubt' : 'real';
  // Nobody joins three shares into two, so a rise by half is a rise.
  if ((gap > 1 && size < 1.75) || (size < HUGE && isOneTick(evidence))) return 'real';

  const isLevel = turnover !== null && turnover <= LEVEL_TURNOVER && turnover >= 1 / RUSH;
  // Real falls of a fifth or a quarter are too common for a bonus issue of that size to be assumed.
  if (size < 1.45) {
    // A bar of one price is a lone trade in a thin share, which may land anywhere.
    const isOrdinary = isLevel && turnover <= 1.2 && range > 1 && range <= usualRange ** 2;
    return isOrdinary && miss <= 0.015 ? 'doubt' : 'real';
  }
  if (miss <= SPLIT_TOLERANCE && isClear && isLevel && isCalm) return 'split';
  return size >= HUGE || range <= WIDE_RANGE || (size >= 1.8 && miss <= SPLIT_TOLERANCE) ? 'doubt' : 'real';
}

/** A move within one bar is real, unless it is huge on ordinary volume. A week or a month can hold a split. */
function readWithinBar(evidence: Evidence, history: Pick<PriceHistory, 'timeframe'>): Reading {
  const { move, volume, canSplit } = evidence;
  const isLong = isLongBar(history);
  if (isLong && canSplit && move <= 1 / 1.8) return (volume ?? 0) * move <= 1.5 ? 'doubt' : 'real';
  const huge = volume === null || (isLong && !canSplit) ? ABSURD : HUGE;
  return sizeOf(move) >= huge && (volume ?? 0) < rushFor(move) ? 'doubt' : 'real';
}

/** Whether the bar opened at its new level, rather than moving there. */
export const isGap = ({ gap, move }: Evidence): boolean =>
  sizeOf(gap) >= 1.2 && sizeOf(move / gap) < Math.min(sizeOf(gap), sizeOf(move));

/** Reads a jump that does not come back. */
export function readJump(evidence: Evidence, history: Pick<PriceHistory, 'timeframe' | 'origin'>): Reading {
  const size = sizeOf(isGap(evidence) ? evidence.gap : evidence.move);
  const reading = isGap(evidence) ? readGap(evidence) : readWithinBar(evidence, history);
  // Yahoo adjusts for the splits that it lists, so it takes more to doubt a jump that it lists none for.
  const isLikelyReal =
    isWild(evidence, size) || (history.origin.kind === 'yahoo' && size < (reading === 'split' ? 1.8 : HUGE));
  if (!isLikelyReal) return reading;
  return reading === 'split' ? 'doubt' : 'real';
}

/** The first bar that is back at the level from before the jump at `at`; null if none is. */
export function comesBackAt(bars: readonly Candle[], at: number, { before, move }: Evidence): number | null {
  const power = powerOfTen(move);
  // Nothing but a wrong unit moves a hundredfold and back, so that can last any time.
  const reach = power !== null && sizeOf(power) >= 100 ? Infinity : LONGEST_SPIKE_BARS;
  for (let index = at + 1; index < bars.length && index <= at + reach; index++) {
    const { close } = bars[index] as Candle;
    const step = close / (bars[index - 1] as Candle).close;
    if (sizeOf(step) < Math.sqrt(sizeOf(move))) continue;
    const tolerance = Math.min(0.25, (sizeOf(move) - 1) / 5);
    return isNear(step * move, 1, tolerance) || isNear(close, before.close, tolerance) ? index : null;
  }
  return null;
}

/** Reads the bars of a jump that comes back. */
export function readSpike(
  evidence: Evidence,
  spike: readonly Candle[],
  history: Pick<PriceHistory, 'timeframe'>,
): 'real' | 'doubt' | 'wrong' {
  const { move, usualVolume } = evidence;
  const size = sizeOf(move);
  if (size >= ABSURD) return 'wrong';
  if (isWild(evidence, size) || (size < HUGE && isOneTick(evidence))) return 'real';
  if (size < HUGE && isLongBar(history) && !isGap(evidence)) return 'real';
  if (usualVolume === null) return size >= 5 ? 'wrong' : size >= 1.8 ? 'doubt' : 'real';
  const busiest = Math.max(...spike.map(({ volume }) => (volume ?? 0) / usualVolume));
  if (busiest < LEVEL_TURNOVER) return 'wrong';
  return size >= HUGE && busiest < size ? 'doubt' : 'real';
}

/** How far an open, high or low must lie from the closes on both sides to be a misprint. Infinity if it can't be one. */
export function leastMisprint(evidence: Evidence, { instrument }: Pick<PriceHistory, 'instrument'>): number {
  const { volume, wildest, usualRange } = evidence;
  // An exchange's wicks are real trades, however thin the book was.
  if (instrument.assetClass === 'crypto') return (volume ?? 0) < LEVEL_TURNOVER ? 8 : Infinity;
  if (volume === null) return 5;
  return volume < LEVEL_TURNOVER ? Math.max(1.8, wildest ** 2, usualRange ** 5) : ABSURD;
}
