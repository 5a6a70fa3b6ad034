import { countLeading } from '../../src/main/analysis/search';
import { deviation, mean } from '../../src/main/analysis/statistics';
import { scoredOf } from '../../src/main/features/backtest/decision';
import { resultOf } from '../../src/main/features/record/scoring/outcome';
import { RANGE_SHARES } from '../../src/shared/debate/odds';
import { DEFAULT_COSTS } from '../../src/shared/record/costs';
import { DAY_MS } from '../../src/shared/time';
import type { Run } from './runs';

const NORMAL = { p05: -1.6449, p10: -1.2816, p25: -0.6745, p50: 0, p75: 0.6745, p90: 1.2816, p95: 1.6449 };

/** The mean loss of seven stated quantiles, all as shares of the starting price. */
function pinball(ended: number, quantile: (point: string) => number): number {
  return mean(
    Object.entries(RANGE_SHARES).map(([point, share]) => {
      const miss = ended - quantile(point);
      return Math.max(share * miss, (share - 1) * miss);
    }),
  );
}

/** Each line of `--decisions` beside what the price file shows came of it. */
function outcomesOf({ assets, lines, report }: Run) {
  const bySymbol = Map.groupBy(lines, ({ symbol }) => symbol);
  return assets.flatMap(({ candles, decisions }, asset) => {
    const scored = new Map(decisions.flatMap(scoredOf).map((call) => [call.asOfMs, call]));
    return bySymbol.get(report.assets[asset].symbol).flatMap(({ asOf, close, action, plan, odds }) => {
      const call = scored.get(Date.parse(asOf));
      if (!call) return [];
      const until = (timeMs: number) => countLeading(candles, ({ closedAt }) => closedAt <= timeMs);
      const known = until(call.asOfMs);
      const after = candles.slice(known, until(call.asOfMs + call.horizonDays * DAY_MS));
      const month = candles.slice(known - 31, known);
      const volatility = deviation(month.slice(1).map((bar, at) => Math.log(bar.close / month[at].close)));
      const ended = after.at(-1).close;
      return {
        action,
        odds,
        volatility,
        inside: ended >= odds.range.p10 && ended <= odds.range.p90,
        loss: pinball(ended / close, (point) => odds.range[point] / close),
        normalLoss: pinball(ended / close, (point) =>
          Math.exp(NORMAL[point] * volatility * Math.sqrt(after.length)),
        ),
        up: ended > close,
        right: resultOf(action, call.outcome.change, DEFAULT_COSTS) === 'right',
        stopTouched: plan && after.some(({ low }) => low <= plan.stop),
        targetTouched: plan && after.some(({ high }) => high >= plan.target),
      };
    });
  });
}

export function measureOdds(run: Run) {
  const all = outcomesOf(run).sort((a, b) => a.volatility - b.volatility);
  const meanOf = (outcomes, field: string) => mean(outcomes.map((outcome) => Number(outcome[field])));
  const chance = (name: string, among = all) => {
    const stated = among.filter(({ odds }) => odds[name] !== null);
    return { stated: mean(stated.map(({ odds }) => odds[name])), actual: meanOf(stated, name) };
  };
  return {
    count: all.length,
    inside: meanOf(all, 'inside'),
    fifths: [0, 1, 2, 3, 4].map((fifth) =>
      meanOf(all.slice((fifth * all.length) / 5, ((fifth + 1) * all.length) / 5), 'inside'),
    ),
    lossAgainstNormal: meanOf(all, 'loss') / meanOf(all, 'normalLoss'),
    up: chance('up'),
    right: chance('right'),
    sellRight: chance(
      'right',
      all.filter(({ action }) => action === 'SELL'),
    ),
    stopTouched: chance('stopTouched'),
    targetTouched: chance('targetTouched'),
  };
}
