import type { AssetClass } from '../../../shared/market';
import { DAYS_PER_YEAR } from '../returns';
import { percentile } from '../statistics';
import type { StudyAt } from '../study';
import { meanOver, type Swings } from './swings';

export interface VolatilityModel {
  /** Of the last 5, 22 and 66 trading days. The year takes what is left of 1. */
  weights: readonly number[];
  /** The mean miss of the assets that it was fitted on, as `ownMisses` measures it. */
  usualMiss: number;
}

/** Daily or longer bars. */
export type History = Pick<StudyAt, 'swings' | 'closes' | 'index' | 'timeframe'>;

/** With fewer returns than this there is no forecast. */
export const FEWEST_RETURNS = 20;

const RECENT_DAYS = [5, 22, 66];
export const QUARTER_DAYS = 63;

/** A normal curve's deviation, over the mean size of its draws. One crash sways that mean less than it sways a variance. */
const DEVIATION_PER_MOVE = Math.sqrt(Math.PI / 2);

/** Twelve monthly returns are too few to stand for a year's level. */
const FEWEST_YEAR_BARS = 36;

/** The stretches that a forecast reads, in bars. */
interface Spans {
  barDays: number;
  recent: number[];
  year: number;
}

function spansOf({ timeframe }: History, market: AssetClass): Spans {
  const yearDays = DAYS_PER_YEAR[market];
  const barDays = timeframe === '1w' ? yearDays / 52 : timeframe === '1mo' ? yearDays / 12 : 1;
  return {
    barDays,
    recent: RECENT_DAYS.map((days) => Math.max(1, Math.round(days / barDays))),
    year: Math.max(FEWEST_YEAR_BARS, Math.round(yearDays / barDays)),
  };
}

/**
 * The deviation of one bar, after Corsi's HAR model. The year's closes give the level, and the true ranges say only how
 * the last weeks stand to that year, so a file with no highs or lows needs no other formula.
 */
function barDeviation(
  { moves, ranges }: Swings,
  index: number,
  spans: Spans,
  weights: readonly number[],
): number {
  const yearRange = meanOver(ranges, index, spans.year);
  let factor = 1;
  for (let at = 0; at < weights.length; at++)
    factor += (weights[at] as number) * (meanOver(ranges, index, spans.recent[at] as number) / yearRange - 1);
  return DEVIATION_PER_MOVE * meanOver(moves, index, spans.year) * factor;
}

const CHECKED = { bars: 750, every: 5, longestDays: 21, largestMiss: 2.5 };

/** How far this asset really moved after its earlier forecasts, in their deviations, and how many separate cases show it. */
export function ownMisses(
  history: History,
  market: AssetClass,
  sessions: number,
  weights: readonly number[],
): { mean: number; cases: number } {
  const { swings, closes, index } = history;
  const spans = spansOf(history, market);
  const ahead = Math.max(1, Math.round(Math.min(sessions, CHECKED.longestDays) / spans.barDays));
  const first = Math.ceil(Math.max(FEWEST_RETURNS, index - CHECKED.bars) / CHECKED.every) * CHECKED.every;
  let [total, count] = [0, 0];
  for (let at = first; at + ahead <= index; at += CHECKED.every) {
    const expected = barDeviation(swings, at, spans, weights) * Math.sqrt(ahead);
    const moved = Math.abs(Math.log((closes[at + ahead] as number) / (closes[at] as number)));
    if (!(expected > 0 && moved >= 0)) continue;
    total += Math.min(CHECKED.largestMiss, moved / expected);
    count += 1;
  }
  return { mean: count > 0 ? total / count : 0, cases: count * Math.min(1, CHECKED.every / ahead) };
}

/** The forecast before the asset's own misses correct it. */
export function plainVolatility(
  history: History,
  market: AssetClass,
  sessions: number,
  weights: readonly number[],
): number {
  const spans = spansOf(history, market);
  return barDeviation(history.swings, history.index, spans, weights) * Math.sqrt(sessions / spans.barDays);
}

/** An asset's own misses are weighed against this many cases that went as usual. */
const PRIOR_CASES = 30;

/** The typical size of the log return over that many trading days. Null when the prices are too few, or never move. */
export function forecastVolatility(
  history: History,
  market: AssetClass,
  sessions: number,
  { weights, usualMiss }: VolatilityModel,
): number | null {
  if (history.index < FEWEST_RETURNS) return null;
  const { mean, cases } = ownMisses(history, market, sessions, weights);
  const correction = ((cases * mean) / usualMiss + PRIOR_CASES) / (cases + PRIOR_CASES);
  const volatility = plainVolatility(history, market, sessions, weights) * correction;
  return volatility > 0 ? volatility : null;
}

const QUARTERS = 8;

/** Past report dates are not known, so the largest move of each of the last quarters stands for its report. */
export function earningsDayMove(history: History): number {
  const { swings, index } = history;
  const quarter = Math.round(QUARTER_DAYS / spansOf(history, 'stock').barDays);
  const largest: number[] = [];
  for (let back = 0; back < Math.min(index, QUARTERS * quarter); back++) {
    const at = Math.floor(back / quarter);
    largest[at] = Math.max(largest[at] ?? 0, meanOver(swings.moves, index - back, 1));
  }
  return percentile(largest, 0.5);
}
