import type { Candle, PriceHistory } from '../../../shared/market';
import { DAY_MS, HOUR_MS } from '../../../shared/time';
import { isIntraday, timeframeMs } from '../../../shared/timeframe';
import { percentile } from '../statistics';

/** The day before is no guide to what is usual, since news often leaks into it. */
const USUAL_BARS = 20;
const FEWEST_USUAL_BARS = 3;
/** Longer than a lunch break, and shorter than any night between sessions. */
const OVERNIGHT_MS = 4 * HOUR_MS;
/** Longer than the closures around Lunar New Year and Golden Week. */
export const LONG_GAP_MS = 12 * DAY_MS;

type Ratio = [larger: number, smaller: number];

/** Splits, bonus issues and consolidations that companies declare, as the larger count to the smaller. */
const SPLITS = [
  [5, 4],
  [4, 3],
  [3, 2],
  [5, 2],
  ...[
    2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 16, 20, 25, 30, 35, 40, 50, 60, 75, 80, 100, 150, 200, 250, 1000,
  ].map((shares) => [shares, 1]),
] as Ratio[];

/** How many times larger or smaller: 2 for a doubling and for a halving. */
export const sizeOf = (ratio: number): number => Math.max(ratio, 1 / ratio);

export const isNear = (value: number, target: number, tolerance: number): boolean =>
  sizeOf(value / target) <= 1 + tolerance;

/** The slip of a unit or a decimal point that would explain this ratio, allowing for a day's own move. */
export function powerOfTen(ratio: number): number | null {
  const power = 10 ** Math.round(Math.log10(ratio));
  return power !== 1 && isNear(ratio, power, 0.15) ? power : null;
}

/**
 * The split that comes nearest to explaining a move, written as new shares to old, the share that it is off by,
 * and whether the next nearest is much further off.
 */
export function nearestSplit(move: number): { text: string; miss: number; isClear: boolean } {
  const missOf = ([larger, smaller]: Ratio): number => sizeOf((sizeOf(move) * smaller) / larger) - 1;
  const [best, next] = SPLITS.toSorted((one, other) => missOf(one) - missOf(other)) as [Ratio, Ratio];
  const text = (move < 1 ? best : best.toReversed()).join(':');
  return { text, miss: missOf(best), isClear: missOf(next) >= 3 * missOf(best) };
}

/** What the bars before it say about one bar. No later bar has a say. */
export interface Evidence {
  before: Candle;
  bar: Candle;
  /** The open, and the close, over the close before. */
  gap: number;
  move: number;
  /** In shares; null where the prices have no volume. */
  usualVolume: number | null;
  /** The bar's volume over the usual. */
  volume: number | null;
  /** The high over the low, and the same for a usual bar. */
  range: number;
  usualRange: number;
  /** The size of the largest recent move from close to close. */
  wildest: number;
  /** Shares are split only between sessions, and coins, indexes, futures and currencies never are. */
  canSplit: boolean;
  /** So many bars are missing before it that the price may simply have drifted. */
  followsHole: boolean;
}

export function evidenceAt(
  bars: readonly Candle[],
  at: number,
  { timeframe, instrument }: Pick<PriceHistory, 'timeframe' | 'instrument'>,
): Evidence {
  const [before, bar] = [bars[at - 1], bars[at]] as [Candle, Candle];
  const pauseBefore = (index: number): number =>
    (bars[index]?.time ?? 0) - (bars[index - 1]?.time ?? 0) - timeframeMs(timeframe);
  const opensSession = (index: number): boolean =>
    !isIntraday(timeframe) || pauseBefore(index) >= OVERNIGHT_MS;

  // A session's first bar is always its busiest, so it is set against other first bars.
  const peers: Candle[] = [];
  for (let index = at - 1; index >= 0 && peers.length < USUAL_BARS; index--) {
    if (opensSession(index) === opensSession(at)) peers.push(bars[index] as Candle);
  }
  const volumes = peers.flatMap(({ volume }) => volume || []);
  const usualVolume = volumes.length >= FEWEST_USUAL_BARS ? percentile(volumes, 0.5) : null;
  const recent = bars.slice(Math.max(0, at - 1 - USUAL_BARS), at).map(({ close }) => close);
  return {
    before,
    bar,
    gap: bar.open / before.close,
    move: bar.close / before.close,
    usualVolume,
    volume: usualVolume === null || bar.volume === null ? null : bar.volume / usualVolume,
    range: bar.high / bar.low,
    usualRange: percentile([1, ...peers.map(({ high, low }) => high / (low || high))], 0.5),
    wildest: Math.max(1, ...recent.map((close, index) => sizeOf(close / (recent[index - 1] ?? close)))),
    canSplit: instrument.assetClass === 'stock' && !/[=^]/.test(instrument.symbol) && opensSession(at),
    followsHole: pauseBefore(at) > LONG_GAP_MS,
  };
}
