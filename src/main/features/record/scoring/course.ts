import type { Call, Outcome } from '../../../../shared/record/call';
import type { Candle } from '../../../../shared/market';
import { countLeading } from '../../../analysis/search';
import { rescaledPrice } from './price-scale';

/**
 * Adds what a call's odds are scored on, from the bars of its outcome. The odds are on quoted prices, so the bars
 * must not have dividends reinvested. `scale` puts them in the prices that the debate saw, as after a split.
 */
export function withCourse(
  outcome: Outcome,
  { odds, plan }: Call,
  quoted: readonly Candle[],
  scale = 1,
): Outcome {
  const end = countLeading(quoted, ({ closedAt }) => closedAt <= outcome.exitAtMs);
  const last = quoted[end - 1];
  if (!odds || !last) return outcome;
  const close = rescaledPrice(last.close, scale);
  if (!plan) return { ...outcome, course: { close } };

  let [lowest, highest] = [Infinity, -Infinity];
  for (let index = end - 1, bar; (bar = quoted[index]) && bar.time >= outcome.entryAtMs; index--) {
    lowest = Math.min(lowest, bar.low);
    highest = Math.max(highest, bar.high);
  }
  const isTouched = (level: number): boolean =>
    level < plan.entry ? lowest * scale <= level : highest * scale >= level;
  const course = { close, stopTouched: isTouched(plan.stop), targetTouched: isTouched(plan.target) };
  return { ...outcome, course };
}
