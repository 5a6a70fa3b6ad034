import type { AssetClass, Candle } from '../../shared/market';
import { DAY_MS } from '../../shared/time';
import { DAYS_PER_YEAR, dailyChanges, dailyReturns } from './returns';
import { deviation } from './statistics';
import type { StudyAt } from './study';

const WITHIN_DAYS = 30;
/** In standard deviations of a year's daily changes. */
const LARGE = 2.5;
const FEWEST_CHANGES = 40;
const MOST_MOVES = 3;

export interface LargeMove {
  bar: Candle;
  /** The close before it, after which its news came out. */
  sinceMs: number;
  /** In points. */
  change: number;
}

/** The days of the last month on which the price moved far more than it usually does, largest first. */
export function largeMoves({ candles, index }: StudyAt, assetClass: AssetClass, asOfMs: number): LargeMove[] {
  const usual = dailyChanges(candles, index, DAYS_PER_YEAR[assetClass], assetClass);
  if (usual.length < FEWEST_CHANGES) return [];
  const least = LARGE * deviation(usual);
  return dailyReturns(candles, index, WITHIN_DAYS, assetClass)
    .filter(({ time, change }) => Math.abs(change) > least && asOfMs - time <= WITHIN_DAYS * DAY_MS)
    .sort((a, b) => Math.abs(b.change) - Math.abs(a.change))
    .slice(0, MOST_MOVES)
    .flatMap(({ time, change }) => {
      const at = candles.findLastIndex((candle) => candle.time === time);
      const [before, bar] = [candles[at - 1], candles[at]];
      return before && bar ? { bar, sinceMs: before.closedAt, change } : [];
    });
}

/** From the close before the move to the end of its own day, which takes in the reports that explain it. */
export const isNewsOf = ({ bar, sinceMs }: LargeMove, publishedMs: number): boolean =>
  publishedMs > sinceMs && publishedMs < Math.max(bar.closedAt, bar.time + DAY_MS);
