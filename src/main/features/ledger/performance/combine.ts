import type { EquityRun, Sleeve } from '../ledger';
import { at } from './curve';

/** The first start, then every moment at which any sleeve closed a bar. */
export function timeline(sleeves: readonly Sleeve[]): Float64Array {
  const times = new Set<number>();
  for (const sleeve of sleeves) for (const time of sleeve.times) times.add(time);
  const starts = sleeves.flatMap(({ startsAt, times: own }) => (own.length > 0 ? (startsAt ?? []) : []));
  if (starts.length > 0) times.add(Math.min(...starts));
  return Float64Array.from(times).sort();
}

/** Sums a reading over the sleeves at each time. `bar` is the sleeve's last closed one, or -1 before its first. */
export function summed(
  sleeves: readonly Sleeve[],
  times: Float64Array,
  read: (sleeve: Sleeve, bar: number) => number,
): Float64Array {
  const sums = new Float64Array(times.length);
  for (const sleeve of sleeves) {
    let bar = -1;
    let value = read(sleeve, bar);
    for (let index = 0; index < times.length; index++) {
      while (at(sleeve.times, bar + 1) <= at(times, index)) value = read(sleeve, ++bar);
      sums[index] = at(sums, index) + value;
    }
  }
  return sums;
}

/** A sleeve is cash until its first bar. */
export function equityAt(sleeve: Sleeve, course: EquityRun, bar: number): number {
  return bar < 0 ? Number(sleeve.cash) : at(course.equity, bar);
}

/** A bar's return; nothing once the sleeve is empty. */
export function barReturn(sleeve: Sleeve, course: EquityRun, bar: number): number {
  const before = equityAt(sleeve, course, bar - 1);
  return before > 0 ? at(course.equity, bar) / before - 1 : 0;
}
