import type { Odds } from '../../../shared/debate/odds';
import type { Action } from '../../../shared/debate/statement';
import type { Plan } from '../../../shared/debate/verdict';
import { isoTime } from '../../../shared/time';
import { countLeading } from '../../analysis/search';
import type { Foundation } from '../foundation';
import { rescaledPlan } from '../record/scoring/price-scale';
import { BacktestStore } from './backtest-store';
import type { Decided } from './decision';
import { Walk } from './walk';

/** A line of `--decisions FILE`. Its prices are all on the scale that the debate saw. */
export interface DecisionLine {
  symbol: string;
  asOf: string;
  /** These two are null when the debate failed. */
  close: number | null;
  action: Action | null;
  plan: Plan | null;
  odds: Odds | null;
}

type Prices = Pick<DecisionLine, 'close' | 'plan'>;

/** Earlier releases kept no close, and kept the stop and the target in adjusted prices. */
async function pricesOfOld({ closedAt, stop, target }: Decided, walk: Walk): Promise<Prices> {
  const index = countLeading(walk.candles, (candle) => candle.closedAt < closedAt);
  if (walk.candles[index]?.closedAt !== closedAt) return { close: null, plan: null };
  const [close, entry] = [await walk.replay.closeSeenAt(index), walk.bar(index).close];
  const plan = stop === null || target === null ? null : rescaledPlan({ entry, stop, target }, close / entry);
  return { close, plan };
}

/** Asset by asset, oldest first. Only one stored batch is in memory at a time. */
export async function* decisionLines(id: string, foundation: Foundation): AsyncGenerator<DecisionLine[]> {
  const store = new BacktestStore(foundation.database);
  for (const [asset, { symbol }] of store.summary(id).assets.entries()) {
    let walk: Walk | undefined;
    for (const batch of store.batches(id, asset)) {
      const lines: DecisionLine[] = [];
      for (const decision of batch) {
        const asOf = isoTime(decision.asOfMs);
        if ('failure' in decision) {
          lines.push({ symbol, asOf, close: null, action: null, plan: null, odds: null });
          continue;
        }
        const { call } = decision;
        const { close, plan } =
          decision.close === undefined
            ? await pricesOfOld(decision, (walk ??= await Walk.load({ id, asset }, foundation)))
            : { close: decision.close, plan: call.plan ?? null };
        lines.push({ symbol, asOf, close, action: call.action, plan, odds: call.odds ?? null });
      }
      yield lines;
    }
  }
}
