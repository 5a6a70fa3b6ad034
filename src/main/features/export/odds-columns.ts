import type { Odds } from '../../../shared/debate/odds';

/** The last columns of a CSV file. Chances run from 0 to 1. */
export const ODDS_COLUMNS = [
  'p05',
  'p10',
  'p25',
  'p50',
  'p75',
  'p90',
  'p95',
  'chance_up',
  'chance_right',
  'chance_stop_touched',
  'chance_target_touched',
] as const;

export function oddsColumns(
  odds: Odds | null | undefined,
): Partial<Record<(typeof ODDS_COLUMNS)[number], number | null>> {
  if (!odds) return {};
  return {
    ...odds.range,
    chance_up: odds.up,
    chance_right: odds.right,
    chance_stop_touched: odds.stopTouched,
    chance_target_touched: odds.targetTouched,
  };
}
