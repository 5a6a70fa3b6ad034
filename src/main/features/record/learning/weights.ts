import { SPECIALISTS } from '../../../../shared/debate/war-room';
import type { ScoredCall } from '../../../../shared/record/call';
import type { Costs } from '../../../../shared/record/costs';
import type { LearnedWeight } from '../../../../shared/record/learned';
import { RULE_FIELDS, type Rules } from '../../../../shared/settings/rules';
import { clamp, roundTo } from '../../../analysis/statistics';
import { resultOf } from '../scoring/outcome';
import { Overlaps } from '../statistics/rate';

/** Every specialist starts as if it had been right on half of this many votes. */
const PRIOR_VOTES = 40;
/** A shrunk hit rate this far above a half doubles the weight, and this far below halves it. */
const DOUBLING_EDGE = 0.2;

interface Votes {
  right: number;
  count: number;
  /** The same two, with overlapping votes discounted. */
  evidenceFor: number;
  evidence: number;
  overlaps: Overlaps;
}

/** Each specialist's scored votes, kept apart for each voice that has spoken from its seat. */
export class VoteBook {
  private readonly voices = new Map<string, Votes>();

  add(call: ScoredCall, costs: Costs): void {
    const { votes, outcome } = call;
    for (const { agent, model, action } of votes) {
      if (action === 'HOLD') continue;
      const key = `${agent} ${model ?? ''}`;
      const own = this.voices.get(key) ?? {
        right: 0,
        count: 0,
        evidenceFor: 0,
        evidence: 0,
        overlaps: new Overlaps(),
      };
      const fresh = own.overlaps.weigh(call);
      const hit = Number(resultOf(action, outcome.change, costs) === 'right');
      own.right += hit;
      own.count += 1;
      own.evidenceFor += hit * fresh;
      own.evidence += fresh;
      this.voices.set(key, own);
    }
  }

  /** Every specialist's weight, when `modelOf` says who speaks from its seat. */
  weights(rules: Rules, modelOf: (seat: string) => string | null): LearnedWeight[] {
    return SPECIALISTS.map((agent) => {
      const [model, base] = [modelOf(agent), rules[`${agent}Weight`]];
      const own = this.voices.get(`${agent} ${model ?? ''}`);
      if (!own) return { agent, model, base, weight: base, right: 0, count: 0 };
      const shrunk = (own.evidenceFor + PRIOR_VOTES / 2) / (own.evidence + PRIOR_VOTES);
      const moved = roundTo(base * 2 ** ((shrunk - 0.5) / DOUBLING_EDGE), 2);
      const weight = clamp(moved, base / 2, Math.min(base * 2, RULE_FIELDS[`${agent}Weight`].max));
      return { agent, model, base, weight, right: own.right, count: own.count };
    });
  }
}
