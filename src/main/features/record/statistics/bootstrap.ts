import type { Estimate } from '../../../../shared/record/scorecard';
import { deviation } from '../../../analysis/statistics';
import { DatedSums, addTo, effectiveCount, totalsOf, type Block } from './dated-sums';

export const Z_95 = 1.959964;
const RESAMPLES = 1000;
const SEED = 0x9e3779b9;
const FEWEST_BLOCKS = 5;
/** Blocks grow, up to this many overlaps long, while there would still be `AMPLE_BLOCKS` of them. */
const LONGEST_BLOCK = 4;
const AMPLE_BLOCKS = 12;

/** Of the column totals. It must not depend on how many observations there are, as a mean or a ratio doesn't. */
export type Statistic = (totals: readonly number[]) => number;

/** Marsaglia's xorshift. The seed is fixed, so the same data always give the same interval. */
function seededDraws(): (count: number) => number {
  let state = SEED;
  return (count) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * count);
  };
}

/** The 97.5th percentile of Student's t, by the Cornish-Fisher expansion: within 0.5% from 4 degrees of freedom. */
function studentT(degrees: number): number {
  return Z_95 + 2.3723 / degrees + 2.8225 / degrees ** 2 + 2.5558 / degrees ** 3;
}

function resampled(blocks: readonly Block[], statistic: Statistic): number[] {
  const draw = seededDraws();
  return Array.from({ length: RESAMPLES }, () => {
    const totals: number[] = [];
    for (let taken = 0; taken < blocks.length; taken++)
      addTo(totals, blocks[draw(blocks.length)]?.sums ?? []);
    return statistic(totals);
  }).filter(Number.isFinite);
}

/** Half the width of the statistic's 95% interval, from resampling whole blocks of dates; null with too few. */
export function marginOf(data: DatedSums, statistic: Statistic): number | null {
  const periods = effectiveCount(data.blocks(1));
  const lengths = Math.max(1, Math.min(LONGEST_BLOCK, Math.floor(periods / AMPLE_BLOCKS)));
  const blocks = data.blocks(lengths);
  const count = effectiveCount(blocks);
  if (count < FEWEST_BLOCKS) return null;
  const values = resampled(blocks, statistic);
  if (values.length < RESAMPLES * 0.9) return null;
  // Where observations overlap evenly, a third of one overlap's variance lies across each cut and is not resampled.
  const unseen = blocks.filter(({ spills }) => spills).length / blocks.length / (3 * lengths);
  return studentT(count - 1) * deviation(values) * Math.sqrt(count / (count - 1) / (1 - unseen));
}

/** A statistic with its 95% block-bootstrap interval; null when the data don't define it. */
export function blockBootstrap(data: DatedSums, statistic: Statistic): Estimate | null {
  const value = statistic(totalsOf(data.blocks(1)));
  if (!Number.isFinite(value)) return null;
  const margin = marginOf(data, statistic);
  return { value, interval: margin === null ? null : { low: value - margin, high: value + margin } };
}

export const ratioOfTotals: Statistic = ([above = 0, below = 0]) => above / below;

/** The mean of dated values that each run for `overlapDays`, such as the daily differences of two returns. */
export function meanEstimate(
  values: readonly { timeMs: number; value: number }[],
  overlapDays: number,
): Estimate | null {
  const data = new DatedSums();
  for (const { timeMs, value } of values) data.add(timeMs, overlapDays, [value, 1]);
  return blockBootstrap(data, ratioOfTotals);
}
