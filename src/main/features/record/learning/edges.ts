import type { AssetClass } from '../../../../shared/market';
import type { ScoredCall } from '../../../../shared/record/call';
import { DEFAULT_COSTS } from '../../../../shared/record/costs';
import type { LearnedEdge } from '../../../../shared/record/learned';
import { DAY_MS } from '../../../../shared/time';
import { roundTo } from '../../../analysis/statistics';
import { kindKey, usualHorizon, type CallKind } from '../../../debate/odds/call-kind';
import { resultOf } from '../scoring/outcome';
import { Overlaps } from '../statistics/rate';

/**
 * How alike the results of one call on two assets in the same weeks are assumed to be. Returns that correlate at 0.4
 * and at 0.7 have signs that correlate at about these. So any number of stocks are worth four calls, and coins two.
 */
const CORRELATION: Record<AssetClass, number> = { stock: 0.25, crypto: 0.5 };

/** The calls made within one horizon's length, with those that overlap on one asset discounted. */
interface Period {
  calls: number;
  /** Their hits beyond their base chances. */
  surplus: number;
}

/** One kind's calls to buy, or to sell. */
class EdgeCounter {
  private readonly overlaps = new Overlaps();
  private readonly periods = new Map<number, Period>();
  private readonly total = { count: 0, right: 0, worth: 0, surplus: 0 };

  add(call: ScoredCall, base: number): void {
    const hit = Number(resultOf(call.action, call.outcome.change, DEFAULT_COSTS) === 'right');
    const number = Math.floor(call.madeAtMs / (usualHorizon(call.horizonDays) * DAY_MS));
    const before = this.periods.get(number) ?? { calls: 0, surplus: 0 };
    const fresh = this.overlaps.weigh(call);
    const after = { calls: before.calls + fresh, surplus: before.surplus + fresh * (hit - base) };
    this.periods.set(number, after);
    this.count(before, -1, call.assetClass);
    this.count(after, 1, call.assetClass);
    this.total.count += 1;
    this.total.right += hit;
  }

  learned(): Omit<LearnedEdge, 'kind' | 'action'> {
    const { count, right, worth, surplus } = this.total;
    return { count, right, worth: roundTo(worth, 2), edge: roundTo(surplus / worth, 4) };
  }

  private count({ calls, surplus }: Period, sign: number, market: AssetClass): void {
    const weight = sign / (1 + Math.max(0, calls - 1) * CORRELATION[market]);
    this.total.worth += weight * calls;
    this.total.surplus += weight * surplus;
  }
}

const SIDES = ['BUY', 'SELL'] as const;

/** How far scored calls have done better than any such call would have, kept apart for each kind and action. */
export class EdgeBook {
  private readonly kinds = new Map<string, Partial<Record<LearnedEdge['action'], EdgeCounter>>>();

  /** A call that was stored without odds has no base chance to be measured against. */
  add(call: ScoredCall): void {
    const { action, baseChance } = call;
    if (action === 'HOLD' || baseChance === undefined) return;
    const key = kindKey(call);
    const sides = this.kinds.get(key) ?? {};
    this.kinds.set(key, sides);
    (sides[action] ??= new EdgeCounter()).add(call, baseChance);
  }

  edges(wanted: CallKind): LearnedEdge[] {
    const kind = kindKey(wanted);
    const sides = this.kinds.get(kind);
    return SIDES.flatMap((action) => {
      const counter = sides?.[action];
      return counter ? [{ kind, action, ...counter.learned() }] : [];
    });
  }
}
