import { closeName } from '../../../../shared/debate/levels-wording';
import { formatPrice } from '../../../../shared/figures';
import type { Timeframe } from '../../../../shared/timeframe';
import { hasEnded, type PlanLevel } from '../../../../shared/watch/plans';
import type { Reason } from '../../../../shared/watch/views';
import { pricesSincePlan, type PlanSpan, type Prices } from './trigger';

/** The plan that the user asked to have watched. It is kept apart from their own levels, which it never changes. */
export interface ChosenPlan extends PlanSpan {
  levels: PlanLevel[];
  /** The close that it was drawn from, by which its first check tells of a split since. Null after that check. */
  close: number | null;
  /** The symbol was put on a list for this plan's sake. */
  addedEntry: boolean;
}

interface Market {
  symbol: string;
  timeframe: Timeframe;
}

/** The price at which the bar reaches the level; null if it does not. */
function reaching({ role, side, price }: PlanLevel, bar: Prices): number | null {
  const sign = side === 'above' ? 1 : -1;
  if (role === 'close') return !bar.isLive && sign * (bar.last - price) > 0 ? bar.last : null;
  const extreme = sign > 0 ? bar.high : bar.low;
  return sign * (extreme - price) >= 0 ? extreme : null;
}

function reasonFor(level: PlanLevel, at: number, when: string, plan: ChosenPlan, market: Market): Reason {
  const { role, side, price, action } = level;
  const deed = {
    stop: `${side === 'below' ? 'fell' : 'rose'} through its stop at`,
    target: 'reached its target at',
    close: market.timeframe === '1d' ? `closed ${side}` : `had a ${closeName(market.timeframe)} ${side}`,
  }[role];
  const title = `${market.symbol} ${deed} ${formatPrice(price)}`;
  const meaning =
    role === 'close'
      ? `That is where ${plan.name} ${action ? `would have become a ${action}` : 'is worth a new debate'}.`
      : `That ends ${plan.name}.`;
  return {
    trigger: role === 'close' ? 'level' : 'exit',
    text: `${title} ${when}, ${role === 'close' ? 'at' : 'to'} ${formatPrice(at)}. ${meaning}`,
    plan: { sessionId: plan.sessionId, title },
  };
}

/** Each level alerts once, whichever triggers are on, so bars that were read before may be read again. */
export function readChosenPlan(
  plan: ChosenPlan,
  bars: Iterable<Prices>,
  market: Market,
): { plan: ChosenPlan; reasons: Reason[] } {
  let { levels } = plan;
  const reasons: Reason[] = [];
  for (const whole of bars) {
    if (hasEnded(levels)) break;
    const bar = pricesSincePlan(plan, whole);
    if (!bar) continue;
    // Beside the stop, a close on the way to it is no news.
    const ends = levels.some((level) => level.role !== 'close' && reaching(level, bar) !== null);
    levels = levels.map((level) => {
      const at = level.reached || (ends && level.role === 'close') ? null : reaching(level, bar);
      if (at === null) return level;
      reasons.push(reasonFor(level, at, bar.when, plan, market));
      return { ...level, reached: bar.when };
    });
  }
  return { plan: { ...plan, levels }, reasons };
}
