import type { Action } from '../../../../shared/debate/statement';
import type { ScoredCall } from '../../../../shared/record/call';
import type { Costs } from '../../../../shared/record/costs';
import {
  FEWEST_CALLS,
  type BaselineName,
  type Comparison,
  type Estimate,
  type Finding,
} from '../../../../shared/record/scorecard';
import { netReturn, resultOf } from '../scoring/outcome';
import { blockBootstrap, type Statistic } from './bootstrap';
import { DatedSums } from './dated-sums';
import { RateCounter } from './rate';

/**
 * What each baseline says in the panel's place; null leaves the date out for both. The first two never hold, so they
 * are asked only when the panel made a call.
 */
const BASELINES: Record<BaselineName, (call: ScoredCall) => Action | null> = {
  alwaysBuy: ({ action }) => (action === 'HOLD' ? null : 'BUY'),
  trend: ({ action, trend }) => (action === 'HOLD' || !trend ? null : trend === 'above' ? 'BUY' : 'SELL'),
  opening: ({ opening }) => opening,
  byRules: ({ byRules }) => byRules,
  plain: ({ plain }) => plain ?? null,
};

const hitRateGap: Statistic = ([ownHits = 0, ownCalls = 0, otherHits = 0, otherCalls = 0]) =>
  ownHits / ownCalls - otherHits / otherCalls;

/** Whether a difference can be told from luck. */
function findingOf(difference: Estimate | null): Finding {
  if (!difference?.interval) return 'too-early';
  return difference.interval.low > 0 ? 'better' : difference.interval.high < 0 ? 'worse' : 'luck';
}

function compare(name: BaselineName, calls: readonly ScoredCall[], costs: Costs): Comparison | null {
  const [own, other, paired] = [new RateCounter(), new RateCounter(), new DatedSums()];
  let [returns, disagreements] = [0, 0];
  for (const call of calls) {
    const action = BASELINES[name](call);
    if (action === null || (action === 'HOLD' && call.action === 'HOLD')) continue;
    const { change } = call.outcome;
    const [ours, theirs] = [resultOf(call.action, change, costs), resultOf(action, change, costs)];
    if (ours !== 'hold') own.add(call, ours === 'right');
    if (theirs !== 'hold') other.add(call, theirs === 'right');
    const row = [ours === 'right', ours !== 'hold', theirs === 'right', theirs !== 'hold'];
    paired.add(call.madeAtMs, call.horizonDays, row.map(Number));
    returns += netReturn(action, change, costs);
    disagreements += Number(action !== call.action);
  }
  const [panelHitRate, hitRate] = [own.rate(), other.rate()];
  if (panelHitRate.count + hitRate.count === 0) return null;
  const gap = blockBootstrap(paired, hitRateGap);
  // A gap rests on the dates on which the two disagreed, and resampling a handful of those makes luck look certain.
  const restsOnFew = disagreements > 0 && disagreements < FEWEST_CALLS;
  const difference = gap && restsOnFew ? { ...gap, interval: null } : gap;
  const isEarly = Math.min(panelHitRate.count, hitRate.count) < FEWEST_CALLS;
  return {
    name,
    hitRate,
    panelHitRate,
    meanReturn: hitRate.count > 0 ? returns / hitRate.count : null,
    difference,
    finding: isEarly ? 'too-early' : disagreements > 0 ? findingOf(difference) : 'same',
  };
}

/** The baselines that the calls have data for. */
export function comparisons(calls: readonly ScoredCall[], costs: Costs): Comparison[] {
  return (Object.keys(BASELINES) as BaselineName[]).flatMap((name) => compare(name, calls, costs) ?? []);
}
