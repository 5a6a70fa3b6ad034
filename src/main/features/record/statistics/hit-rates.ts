import { FORMAT_SEATS } from '../../../../shared/debate/seats';
import type { Action } from '../../../../shared/debate/statement';
import type { RegimeName } from '../../../../shared/dossier/dossier';
import type { ScoredCall } from '../../../../shared/record/call';
import type { Costs } from '../../../../shared/record/costs';
import type { AgentScore, Rate } from '../../../../shared/record/scorecard';
import { resultOf } from '../scoring/outcome';
import { RateCounter } from './rate';

/** One voter's hit rate, in all and by regime. */
export class HitCounter {
  private votes = 0;
  private readonly all = new RateCounter();
  private readonly regimes = {
    bull: new RateCounter(),
    bear: new RateCounter(),
    sideways: new RateCounter(),
  };

  add(call: ScoredCall, action: Action, costs: Costs): void {
    this.votes += 1;
    if (action === 'HOLD') return;
    const isRight = resultOf(action, call.outcome.change, costs) === 'right';
    this.all.add(call, isRight);
    if (call.regime) this.regimes[call.regime].add(call, isRight);
  }

  score(): { votes: number; hitRate: Rate; byRegime: Record<RegimeName, Rate> } {
    const { bull, bear, sideways } = this.regimes;
    const byRegime = { bull: bull.rate(), bear: bear.rate(), sideways: sideways.rate() };
    return { votes: this.votes, hitRate: this.all.rate(), byRegime };
  }
}

export function hitRateOf(calls: readonly ScoredCall[], costs: Costs): Rate {
  const counter = new RateCounter();
  for (const call of calls) {
    const result = resultOf(call.action, call.outcome.change, costs);
    if (result !== 'hold') counter.add(call, result === 'right');
  }
  return counter.rate();
}

/** One row for each seat and each voice that has spoken from it, in seating order; the user's own roles come last. */
export function agentScores(calls: readonly ScoredCall[], costs: Costs): AgentScore[] {
  const seats = new Map<string, Map<string | null, HitCounter>>(
    Object.values(FORMAT_SEATS).flatMap((names) => names.map((name) => [name, new Map()])),
  );
  for (const call of calls) {
    for (const { agent, model, action } of call.votes) {
      const voices = seats.get(agent) ?? new Map<string | null, HitCounter>();
      seats.set(agent, voices);
      if (!voices.has(model)) voices.set(model, new HitCounter());
      voices.get(model)?.add(call, action, costs);
    }
  }
  return [...seats].flatMap(([agent, voices]) =>
    [...voices].map(([model, counter]) => ({ agent, model, ...counter.score() })),
  );
}
