import type { Action } from '../../../../shared/debate/statement';
import {
  horizonEnd,
  openingTime,
  type Call,
  type CallResult,
  type Outcome,
  type TimedCandle,
} from '../../../../shared/record/call';
import type { Costs } from '../../../../shared/record/costs';
import { DAY_MS } from '../../../../shared/time';
import { LONGEST_STEP_DAYS } from '../../../analysis/returns';
import { countLeading } from '../../../analysis/search';

type Dated = Pick<Call, 'madeAtMs' | 'horizonDays' | 'assetClass'>;

/** `short`: the bars end before the horizon does. `no-bar`: none lies wholly within it. `hole`: some are missing. */
export type Unscored = 'pending' | 'short' | 'no-bar' | 'hole';

const lengthOf = ({ time, closedAt }: TimedCandle): number => closedAt - time + 1;

/** From the first open after the call to the last close within its horizon, or why that is not known. */
export function measure(call: Dated, candles: readonly TimedCandle[], nowMs: number): Outcome | Unscored {
  const endMs = horizonEnd(call);
  if (nowMs < endMs) return 'pending';
  const beyond = countLeading(candles, ({ closedAt }) => closedAt <= endMs);
  const last = candles[beyond - 1];
  // Only a later bar, or too little time left for one, proves that this close was the last.
  if (!last || (beyond === candles.length && last.closedAt + lengthOf(last) <= endMs)) return 'short';
  const first = candles[countLeading(candles, (candle) => openingTime(candle) <= call.madeAtMs)];
  if (!first || first.time > last.time) return 'no-bar';
  const longestWaitMs = lengthOf(last) + LONGEST_STEP_DAYS[call.assetClass] * DAY_MS;
  if (Math.max(first.time - call.madeAtMs, endMs - last.closedAt) > longestWaitMs) return 'hole';
  return {
    entryAtMs: first.time,
    entry: first.open,
    exitAtMs: last.closedAt,
    exit: last.close,
    change: last.close / first.open - 1,
    knownAtMs: endMs,
  };
}

/** Null while the call is pending, or if these bars can't score it. They should be adjusted for splits and dividends. */
export function outcomeOf(call: Dated, candles: readonly TimedCandle[], nowMs: number): Outcome | null {
  const measured = measure(call, candles, nowMs);
  return typeof measured === 'string' ? null : measured;
}

/** What acting on a call returned after the costs of both fills, as a fraction. A SELL is taken as a short. */
export function netReturn(action: Action, change: number, { feeBps, slippageBps }: Costs): number {
  const [fee, slippage] = [feeBps / 10_000, slippageBps / 10_000];
  const [paid, received] = [(1 + slippage) * (1 + fee), (1 - slippage) * (1 - fee)];
  if (action === 'BUY') return ((1 + change) * received) / paid - 1;
  return action === 'SELL' ? received - (1 + change) * paid : 0;
}

/** A BUY must cover its costs. A SELL is advice to be out, so any fall makes it right. */
export function resultOf(action: Action, change: number, costs: Costs): CallResult {
  if (action === 'HOLD') return 'hold';
  return (action === 'BUY' ? netReturn(action, change, costs) > 0 : change < 0) ? 'right' : 'wrong';
}
