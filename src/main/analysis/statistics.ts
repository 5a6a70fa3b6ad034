export function sum(values: readonly number[]): number {
  let total = 0;
  // An iterator is several times slower here, because the lists are of many kinds.
  for (let at = 0; at < values.length; at++) total += values[at] as number;
  return total;
}

/** NaN for an empty list. */
export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The sample standard deviation. */
export function deviation(values: readonly number[]): number {
  const centre = mean(values);
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += ((values[at] as number) - centre) ** 2;
  return Math.sqrt(squares / (values.length - 1));
}

/** Up to this many, picking the smallest out is quicker than sorting all. */
const MOST_PICKED = 32;

/** At least the `count` smallest, in order. */
function smallest(values: readonly number[], count: number): ArrayLike<number> {
  if (count > MOST_PICKED) return new Float64Array(values).sort();
  const kept: number[] = [];
  for (const value of values) {
    if (kept.length === count && !(value < (kept[count - 1] as number))) continue;
    let at = Math.min(kept.length, count - 1);
    for (; at > 0 && value < (kept[at - 1] as number); at--) kept[at] = kept[at - 1] as number;
    kept[at] = value;
  }
  return kept;
}

/** With linear interpolation between ranks. `share` runs from 0 to 1. */
export function percentile(values: readonly number[], share: number): number {
  const rank = (values.length - 1) * share;
  const sorted = smallest(values, Math.ceil(rank) + 1);
  const below = sorted[Math.floor(rank)] ?? Number.NaN;
  const above = sorted[Math.ceil(rank)] ?? Number.NaN;
  return below + (above - below) * (rank - Math.floor(rank));
}

/** Pearson's correlation of two lists of one length; NaN when either never varies. */
export function correlationOf(xs: readonly number[], ys: readonly number[]): number {
  const [xMean, yMean] = [mean(xs), mean(ys)];
  const products = xs.reduce((total, x, at) => total + (x - xMean) * ((ys[at] ?? Number.NaN) - yMean), 0);
  return products / (xs.length - 1) / (deviation(xs) * deviation(ys));
}

export function correlation(pairs: readonly (readonly [number, number])[]): number {
  return correlationOf(
    pairs.map(([x]) => x),
    pairs.map(([, y]) => y),
  );
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

/** `toFixed` takes no more. */
const MOST_DECIMALS = 100;
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => 10 ** power);

/** Also used before comparing with a threshold, where 0.70 - 0.55 must equal 0.15. */
export function roundTo(value: number, decimals: number): number {
  const unit = POWERS_OF_TEN[decimals] ?? 10 ** decimals;
  const scaled = value * unit;
  const nearest = Math.round(scaled);
  // Arithmetic is much faster than going through text, and agrees with it unless the value is huge or close to a tie.
  const isPlain = decimals <= 15 && Math.abs(scaled) < 1e13 && Math.abs(scaled - nearest) < 0.49;
  // Adding zero turns -0 into 0.
  return (isPlain ? nearest / unit : Number(value.toFixed(Math.min(decimals, MOST_DECIMALS)))) + 0;
}

/** The change from one price to another, in points. */
export function percentChange(from: number, to: number): number {
  return (to / from - 1) * 100;
}
