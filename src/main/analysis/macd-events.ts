import { valueAt, type Series } from './indicators';
import type { Pivot } from './pivots';

/** A divergence is dropped this many bars after its second pivot. */
const DIVERGENCE_LIFE_BARS = 20;
const LONGEST_DIVERGENCE_BARS = 60;

export interface Cross {
  direction: 'up' | 'down';
  index: number;
}

/** The bar on which the MACD line last crossed its signal. */
export function latestCross(histogram: Series, index: number): Cross | null {
  const side = Math.sign(valueAt(histogram, index) ?? 0);
  if (side === 0) return null;
  for (let bar = index; bar > 0; bar--) {
    const before = valueAt(histogram, bar - 1);
    if (before === null) return null;
    if (Math.sign(before) !== side) return { direction: side > 0 ? 'up' : 'down', index: bar };
  }
  return null;
}

export interface Divergence {
  direction: 'bullish' | 'bearish';
  /** The second of the two pivots. */
  index: number;
}

/**
 * Bearish: the last two pivot highs rose while MACD at them fell. Bullish: the last two lows fell while it rose.
 * A close beyond the second pivot cancels it.
 */
export function latestDivergence(
  known: readonly Pivot[],
  line: Series,
  closes: Series,
  index: number,
): Divergence | null {
  const of = (kind: Pivot['kind'], sign: number, direction: Divergence['direction']): Divergence[] => {
    const [first, second] = known.filter((pivot) => pivot.kind === kind).slice(-2);
    if (!first || !second || index - second.index > DIVERGENCE_LIFE_BARS) return [];
    const [before, after] = [valueAt(line, first.index), valueAt(line, second.index)];
    if (before === null || after === null || second.index - first.index > LONGEST_DIVERGENCE_BARS) return [];
    const diverges = (second.price - first.price) * sign > 0 && (after - before) * sign < 0;
    const cancelled = closes
      .subarray(second.index, index + 1)
      .some((close) => (close - second.price) * sign > 0);
    return diverges && !cancelled ? [{ direction, index: second.index }] : [];
  };
  return (
    [...of('high', 1, 'bearish'), ...of('low', -1, 'bullish')].sort((a, b) => b.index - a.index)[0] ?? null
  );
}
