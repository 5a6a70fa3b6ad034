import type { Candle } from '../../shared/market';

/** A pivot stands out from this many bars on each side, so it is known only that many bars later. */
export const PIVOT_REACH = 5;

/** How far back a pivot still counts as a level. */
const LEVEL_MEMORY_BARS = 250;

export interface Pivot {
  kind: 'high' | 'low';
  index: number;
  price: number;
}

/** Every pivot, oldest first. Read them through `pivotsKnownAt`. */
export function findPivots(candles: readonly Candle[]): Pivot[] {
  const pivots: Pivot[] = [];
  for (const [index, candle] of candles.entries()) {
    if (index < PIVOT_REACH || index + PIVOT_REACH >= candles.length) continue;
    const around = candles.slice(index - PIVOT_REACH, index + PIVOT_REACH + 1).toSpliced(PIVOT_REACH, 1);
    if (around.every(({ high }) => high < candle.high))
      pivots.push({ kind: 'high', index, price: candle.high });
    if (around.every(({ low }) => low > candle.low)) pivots.push({ kind: 'low', index, price: candle.low });
  }
  return pivots;
}

export function pivotsKnownAt(pivots: readonly Pivot[], index: number): Pivot[] {
  return pivots.filter(
    (pivot) => pivot.index + PIVOT_REACH <= index && pivot.index > index - LEVEL_MEMORY_BARS,
  );
}

/** The three nearest pivot lows under the price, and pivot highs over it; nearest first. */
export function nearestLevels(
  known: readonly Pivot[],
  price: number,
): Record<'supports' | 'resistances', Pivot[]> {
  const nearest = (kind: Pivot['kind'], direction: number): Pivot[] => {
    const beyond = known.filter((pivot) => pivot.kind === kind && (pivot.price - price) * direction > 0);
    const latestPerPrice = new Map(beyond.map((pivot) => [pivot.price, pivot]));
    return [...latestPerPrice.values()].sort((a, b) => (a.price - b.price) * direction).slice(0, 3);
  };
  return { supports: nearest('low', -1), resistances: nearest('high', 1) };
}
