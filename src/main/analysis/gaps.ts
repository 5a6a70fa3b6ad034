import type { Candle } from '../../shared/market';
import { DAY_MS } from '../../shared/time';
import { LONGEST_STEP_DAYS } from './returns';
import { percentChange } from './statistics';
import type { StudyAt } from './study';

/** About three months of sessions. */
const GAP_LIFE_BARS = 60;

/** A bar with no range may be a close written in all four columns, and one after a hole in the data follows no close. */
const hasTrueOpen = (previous: Candle, bar: Candle): boolean =>
  bar.high > bar.low && bar.time - previous.time <= LONGEST_STEP_DAYS.stock * DAY_MS;

/** The last daily bar's open against the close before it, in points. */
export function openingGap({ candles, index, last }: StudyAt): number | null {
  const previous = candles[index - 1];
  return previous && hasTrueOpen(previous, last) ? percentChange(previous.close, last.open) : null;
}

export interface UnfilledGap {
  direction: 'up' | 'down';
  /** The close before the gap. A trade there fills it. */
  level: number;
  bar: Candle;
}

/** Of the recent opening gaps of at least one ATR that are still unfilled, the one whose level is nearest the close. */
export function nearestUnfilledGap({ candles, index, last, atr14 }: StudyAt): UnfilledGap | null {
  let nearest: UnfilledGap | null = null;
  let [lowest, highest] = [Infinity, -Infinity];
  for (let at = index; at > Math.max(0, index - GAP_LIFE_BARS); at--) {
    const bar = candles[at] as Candle;
    const previous = candles[at - 1] as Candle;
    const level = previous.close;
    lowest = Math.min(lowest, bar.low);
    highest = Math.max(highest, bar.high);
    if (level >= lowest && level <= highest) continue;
    const isLarge = Math.abs(bar.open - level) >= (atr14[at - 1] ?? Number.NaN);
    if (!isLarge || !hasTrueOpen(previous, bar)) continue;
    if (nearest && Math.abs(nearest.level - last.close) <= Math.abs(level - last.close)) continue;
    nearest = { direction: level < lowest ? 'up' : 'down', level, bar };
  }
  return nearest;
}
