import type { Candle } from '../../shared/market';
import { DAY_MS, HOUR_MS } from '../../shared/time';

const RECENT_MS = 30 * DAY_MS;
const USUAL_DAYS = 120;
/** A move is large at this many times the median day's, which is about 2.4 standard deviations. */
const TIMES_USUAL = 3.5;
/** Headlines that explain a day keep coming after its close. */
const EVENING_MS = 6 * HOUR_MS;

export interface Move {
  bar: Candle;
  before: Candle;
  percent: number;
}

/** The days of the last month on which the price moved far more than it usually does, newest first. */
export function largeMoves(daily: readonly Candle[], asOfMs: number): Move[] {
  const bars = daily.slice(-USUAL_DAYS);
  const moves = bars.slice(1).map((bar, index) => {
    const before = bars[index] ?? bar;
    return { bar, before, percent: (bar.close / before.close - 1) * 100 };
  });
  const usual = moves.map(({ percent }) => Math.abs(percent)).sort((a, b) => a - b)[moves.length >> 1];
  if (!usual) return [];
  return moves
    .filter(
      ({ bar, percent }) => asOfMs - bar.closedAt <= RECENT_MS && Math.abs(percent) >= usual * TIMES_USUAL,
    )
    .reverse();
}

export const isNewsOf = ({ bar, before }: Move, publishedMs: number): boolean =>
  publishedMs > before.closedAt && publishedMs <= bar.closedAt + EVENING_MS;
