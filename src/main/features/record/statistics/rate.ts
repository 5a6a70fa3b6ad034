import type { Call } from '../../../../shared/record/call';
import type { Interval, Rate } from '../../../../shared/record/scorecard';
import { DAY_MS } from '../../../../shared/time';
import { Z_95, marginOf, ratioOfTotals } from './bootstrap';
import { DatedSums, effectiveCount, totalsOf } from './dated-sums';

/** Wilson's score interval, which stays within 0 and 1 and has a width even when every trial went one way. */
function wilson(share: number, trials: number): Interval {
  const pull = Z_95 ** 2 / trials;
  const centre = (share + pull / 2) / (1 + pull);
  const margin = (Z_95 * Math.sqrt((share * (1 - share) + pull / 4) / trials)) / (1 + pull);
  return {
    low: Math.min(share, Math.max(0, centre - margin)),
    high: Math.max(share, Math.min(1, centre + margin)),
  };
}

/** Counts hits among calls that may overlap. */
export class RateCounter {
  private readonly data = new DatedSums();

  add({ madeAtMs, horizonDays }: Pick<Call, 'madeAtMs' | 'horizonDays'>, isHit: boolean): void {
    this.data.add(madeAtMs, horizonDays, [isHit ? 1 : 0, 1]);
  }

  /**
   * The bootstrap says how many independent calls these are worth, and never more than there are. Where it has too
   * little to go on, all the calls within one horizon count as one.
   */
  rate(): Rate {
    const periods = this.data.blocks(1);
    const [hits = 0, count = 0] = totalsOf(periods);
    if (count === 0) return { hits, count, value: null, interval: null };
    const value = hits / count;
    const margin = marginOf(this.data, ratioOfTotals);
    const worth =
      margin === null || margin < 1e-9 ? effectiveCount(periods) : value * (1 - value) * (Z_95 / margin) ** 2;
    return { hits, count, value, interval: wilson(value, Math.min(count, worth)) };
  }
}

/** Thirty daily calls on one month's move are about one piece of evidence, not thirty. */
export class Overlaps {
  private readonly lastAtMs = new Map<string, number>();

  /** The share of the call's horizon that the last call weighed on its asset did not cover. */
  weigh({ symbol, madeAtMs, horizonDays }: Pick<Call, 'symbol' | 'madeAtMs' | 'horizonDays'>): number {
    const sinceMs = Math.abs(madeAtMs - (this.lastAtMs.get(symbol) ?? -Infinity));
    this.lastAtMs.set(symbol, madeAtMs);
    return Math.min(1, sinceMs / (horizonDays * DAY_MS));
  }
}
