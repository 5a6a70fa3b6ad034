import type { Action } from '../../../../shared/debate/statement';
import type { ScoredCall } from '../../../../shared/record/call';
import type { Costs } from '../../../../shared/record/costs';
import { FEWEST_CALLS, type Rate, type Scorecard } from '../../../../shared/record/scorecard';
import { netReturn } from '../scoring/outcome';
import { comparisons } from './baselines';
import { blockBootstrap, ratioOfTotals } from './bootstrap';
import { DatedSums } from './dated-sums';
import { HitCounter, agentScores, hitRateOf } from './hit-rates';
import { oddsScoreOf } from './odds-score';
import { RateCounter } from './rate';

/** The calls must all be of one kind of record. Their order does not matter. */
export function scorecardOf(calls: readonly ScoredCall[], costs: Costs): Scorecard {
  const mix = { BUY: 0, HOLD: 0, SELL: 0 };
  const rulings = { approved: 0, reduced: 0, vetoed: 0 };
  const [panel, called, passed] = [new HitCounter(), new RateCounter(), new RateCounter()];
  const returns = new DatedSums();
  for (const call of calls) {
    const { action, proposed, ruling, outcome } = call;
    mix[action] += 1;
    panel.add(call, action, costs);
    called.add(call, action !== 'HOLD');
    if (action !== 'HOLD') {
      returns.add(call.madeAtMs, call.horizonDays, [netReturn(action, outcome.change, costs), 1]);
    }
    // A proposal that the jury overruled never came before the constitution.
    if (action !== 'HOLD' || (proposed !== 'HOLD' && ruling === 'vetoed')) {
      rulings[ruling] += 1;
      passed.add(call, ruling !== 'vetoed');
    }
  }
  const { hitRate, byRegime } = panel.score();
  const rateOf = (side: Action): Rate =>
    hitRateOf(
      calls.filter(({ action }) => action === side),
      costs,
    );
  return {
    costs,
    verdicts: calls.length,
    odds: oddsScoreOf(calls),
    mix,
    callRate: called.rate(),
    hitRate,
    tooEarly: hitRate.count < FEWEST_CALLS,
    byAction: { BUY: rateOf('BUY'), SELL: rateOf('SELL') },
    byRegime,
    meanReturn: blockBootstrap(returns, ratioOfTotals),
    baselines: comparisons(calls, costs),
    agents: agentScores(calls, costs),
    rulings,
    passRate: passed.rate(),
  };
}
