import type { CurvePoint } from '../../../../shared/paper/performance';
import { DAY_MS } from '../../../../shared/time';

export type Series = Float64Array | readonly number[];

export const YEAR_MS = 365.25 * DAY_MS;

const BUCKETS = 120;

export const at = (series: Series, index: number): number => series[index] ?? Number.NaN;

/** How far each value is below the highest before it, as a positive fraction. */
export function drawdowns(equity: Series): Float64Array {
  let peak = -Infinity;
  return Float64Array.from(equity, (value) => {
    peak = Math.max(peak, value);
    return 1 - value / peak;
  });
}

export function maxDrawdown(equity: Series): number {
  return drawdowns(equity).reduce((deepest, fall) => Math.max(deepest, fall), 0);
}

/** The start, then the last point of each UTC day on which anything closed. */
export function dayEnds(times: Series): number[] {
  const dayOf = (index: number): number => Math.floor(at(times, index) / DAY_MS);
  return [...times.keys()].filter((index) => index === 0 || dayOf(index) !== dayOf(index + 1));
}

/** From each of the given points to the next; null once nothing is left to measure a return on. */
export function returnsBetween(equity: Series, points: readonly number[]): number[] | null {
  const values = points.map((index) => at(equity, index));
  if (values.some((value) => value <= 0)) return null;
  return values.slice(1).map((value, index) => value / at(values, index) - 1);
}

/** A few hundred points: both ends, and of each stretch the highest, the lowest and the deepest under water. */
export function thinned(times: Series, equity: Series): CurvePoint[] {
  const falls = drawdowns(equity);
  const width = Math.ceil(times.length / BUCKETS);
  const kept = new Set(times.length > 0 ? [0, times.length - 1] : []);
  const extreme = (series: Series, sign: number, from: number, to: number): number => {
    let best = from;
    for (let index = from; index < Math.min(to, times.length); index++) {
      if (sign * at(series, index) > sign * at(series, best)) best = index;
    }
    return best;
  };
  for (let from = 0; from < times.length; from += width) {
    const to = from + width;
    const deepest = extreme(falls, 1, from, to);
    kept.add(extreme(equity, 1, from, to)).add(extreme(equity, -1, from, to));
    kept.add(deepest).add(falls.lastIndexOf(0, deepest));
  }
  return [...kept]
    .toSorted((a, b) => a - b)
    .map((index) => ({ time: at(times, index), equity: at(equity, index), drawdown: at(falls, index) }));
}
