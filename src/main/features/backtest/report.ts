import type { AssetResult, BacktestReport, Headline } from '../../../shared/backtest/views';
import { Decimal } from '../../../shared/decimal';
import type { Performance } from '../../../shared/paper/performance';
import type { ScoredCall } from '../../../shared/record/call';
import type { Costs } from '../../../shared/record/costs';
import type { Rate } from '../../../shared/record/scorecard';
import type { Sleeve } from '../ledger/ledger';
import { performanceOf } from '../ledger/performance/performance';
import { resultOf } from '../record/scoring/outcome';
import { hitRateOf } from '../record/statistics/hit-rates';
import { scorecardOf } from '../record/statistics/scorecard';
import { scoredOf, type Decision } from './decision';

interface Counted {
  decisions: number;
  failed: number;
  scored: ScoredCall[];
}

function count(assets: Iterable<readonly Decision[]>): Counted {
  const counted: Counted = { decisions: 0, failed: 0, scored: [] };
  for (const decisions of assets) {
    counted.decisions += decisions.length;
    for (const decision of decisions) {
      if ('failure' in decision) counted.failed += 1;
      counted.scored.push(...scoredOf(decision));
    }
  }
  return counted;
}

function headlineOf(
  { decisions, failed, scored }: Counted,
  hits: Rate,
  performance: Performance,
  costs: Costs,
): Headline {
  const { strategy, buyAndHold, capital } = performance;
  const rises = scored.filter(
    ({ action, outcome }) => action !== 'HOLD' && resultOf('BUY', outcome.change, costs) === 'right',
  );
  return {
    decisions,
    calls: hits.count,
    hitRate: hits.value,
    return: strategy.return,
    sharpe: strategy.sharpe,
    maxDrawdown: strategy.maxDrawdown,
    exposure: strategy.exposure,
    fees: Decimal.div(strategy.fees, capital).toNumber(),
    feesAmount: strategy.fees,
    failed,
    unscored: decisions - failed - scored.length,
    baselines: {
      buyAndHold: {
        return: buyAndHold.return,
        sharpe: buyAndHold.sharpe,
        maxDrawdown: buyAndHold.maxDrawdown,
      },
      alwaysBuy: { hitRate: hits.count > 0 ? rises.length / hits.count : null },
    },
  };
}

export function assetResultOf(
  name: string,
  decisions: readonly Decision[],
  sleeve: Sleeve,
  costs: Costs,
): AssetResult {
  const counted = count([decisions]);
  const hits = hitRateOf(counted.scored, costs);
  return { name, ...headlineOf(counted, hits, performanceOf([sleeve]), costs), interval: hits.interval };
}

/** Takes the decisions asset by asset, so that they need not all be in memory at once. */
export function resultsOf(
  assets: Iterable<readonly Decision[]>,
  sleeves: readonly Sleeve[],
  costs: Costs,
): Omit<BacktestReport, 'byAsset'> & { headline: Headline } {
  const counted = count(assets);
  const [scorecard, performance] = [scorecardOf(counted.scored, costs), performanceOf(sleeves)];
  return { headline: headlineOf(counted, scorecard.hitRate, performance, costs), scorecard, performance };
}
