import { ledgerVerdictsOf, scoredOf } from '../../src/main/features/backtest/decision';
import { runLedger, type Sleeve } from '../../src/main/features/ledger/ledger';
import { equityAt, summed, timeline } from '../../src/main/features/ledger/performance/combine';
import { dayEnds, returnsBetween } from '../../src/main/features/ledger/performance/curve';
import { performanceOf } from '../../src/main/features/ledger/performance/performance';
import { blockBootstrap, type Statistic } from '../../src/main/features/record/statistics/bootstrap';
import { DatedSums } from '../../src/main/features/record/statistics/dated-sums';
import { hitRateOf } from '../../src/main/features/record/statistics/hit-rates';
import { DEFAULT_COSTS as costs } from '../../src/shared/record/costs';
import type { Estimate } from '../../src/shared/record/scorecard';
import type { Asset, Run } from './runs';

/** As in the report's comparison with buy and hold. */
const LINKED_DAYS = 7;

export interface Daily {
  times: number[];
  returns: number[];
  perYear: number;
}

function dailyOf(sleeves: Sleeve[], perYear: number, courseOf): Daily {
  const times = timeline(sleeves);
  const days = dayEnds(times);
  const equity = summed(sleeves, times, (sleeve, bar) => equityAt(sleeve, courseOf(sleeve), bar));
  return { times: days.slice(1).map((day) => times[day]), returns: returnsBetween(equity, days), perYear };
}

/** A run's decisions, rewritten by a rule, through the product's own ledger and scoring. */
export function measure(run: Run, rule = (assets: Asset[]) => assets) {
  const assets = rule(run.assets);
  const sleeves = assets.map(({ candles, decisions }) => {
    const verdicts = decisions.flatMap(ledgerVerdictsOf);
    return runLedger({ candles, verdicts, costs, cash: run.cash, allowShorts: false });
  });
  const calls = assets.flatMap(({ decisions }) => decisions.flatMap(scoredOf));
  const performance = performanceOf(sleeves);
  return {
    performance,
    hitRate: hitRateOf(calls, costs),
    daily: dailyOf(sleeves, performance.periodsPerYear, (sleeve) => sleeve),
    heldDaily: dailyOf(sleeves, performance.periodsPerYear, ({ buyAndHold }) => buyAndHold),
  };
}

export type Measured = ReturnType<typeof measure>;

/** One Sharpe ratio less another, resampled on the same days; null if either never traded. */
export function sharpeGap(own: Daily, other: Daily): Estimate | null {
  if (own.times.join() !== other.times.join()) throw new Error('The two accounts are not on the same days.');
  const data = new DatedSums();
  for (const [day, time] of own.times.entries()) {
    const [a, b] = [own.returns[day], other.returns[day]];
    data.add(time, LINKED_DAYS, [1, a, a * a, b, b * b]);
  }
  const gap: Statistic = ([days, a, aa, b, bb]) => {
    const sharpe = (sum: number, squares: number) =>
      (sum / days / Math.sqrt((squares - sum ** 2 / days) / (days - 1))) * Math.sqrt(own.perYear);
    return sharpe(a, aa) - sharpe(b, bb);
  };
  return blockBootstrap(data, gap);
}
