export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** NaN for an empty list. */
export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The sample standard deviation. */
export function deviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}

/** With linear interpolation between ranks. `share` runs from 0 to 1. */
export function percentile(values: readonly number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  const rank = (sorted.length - 1) * share;
  const below = sorted[Math.floor(rank)] ?? Number.NaN;
  const above = sorted[Math.ceil(rank)] ?? Number.NaN;
  return below + (above - below) * (rank - Math.floor(rank));
}

/** Pearson's correlation; NaN when either side never varies. */
export function correlation(pairs: readonly (readonly [number, number])[]): number {
  const [xs, ys] = [pairs.map(([x]) => x), pairs.map(([, y]) => y)];
  const [xMean, yMean] = [mean(xs), mean(ys)];
  const covariance = sum(pairs.map(([x, y]) => (x - xMean) * (y - yMean))) / (pairs.length - 1);
  return covariance / (deviation(xs) * deviation(ys));
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

/** Also used before comparing with a threshold, where 0.70 - 0.55 must equal 0.15. */
export function roundTo(value: number, decimals: number): number {
  // Adding zero turns -0 into 0.
  return Number(value.toFixed(decimals)) + 0;
}

/** The change from one price to another, in points. */
export function percentChange(from: number, to: number): number {
  return (to / from - 1) * 100;
}
