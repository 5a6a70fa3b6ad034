import type { Dossier } from '../../../shared/dossier/dossier';
import type { Roster } from '../../../shared/roles/role';
import { votingSeats, weightOf } from '../../../shared/roles/roster';
import { isTextbook, type Rules } from '../../../shared/settings/rules';
import {
  hasVoted,
  VOTE_SIGNS,
  type Action,
  type Silent,
  type Statement,
} from '../../../shared/debate/statement';
import type { Tally } from '../../../shared/debate/war-room';
import { roundTo, sum } from '../../analysis/statistics';
import { sellThreshold } from '../lean/drift';
import { abstentionAt, readsResults } from './sight';
import { weighVotes } from './vote-weights';

export function actionAt(score: number, buyFrom: number, sellFrom = buyFrom): Action {
  return score >= buyFrom ? 'BUY' : score <= -sellFrom ? 'SELL' : 'HOLD';
}

const weightOfAll = (seats: readonly string[], rules: Rules, roster?: Roster): number =>
  sum(seats.map((seat) => weightOf(seat, rules, roster)));

const totalWeight = (votes: Tally['votes']): number => sum(votes.map(({ weight }) => weight));

/** Seats that abstained or failed are left out, never counted as neutral. Somebody with weight must have voted. */
export function tallyVotes(
  statements: readonly Statement[],
  dossier: Pick<Dossier, 'desks' | 'facts' | 'instrument' | 'profile' | 'reading' | 'asOf'>,
  rules: Rules,
  roster?: Roster,
): Tally {
  const cast = statements.filter(hasVoted).map(({ agent, vote, confidence }) => ({
    agent,
    weight: weightOf(agent, rules, roster),
    vote,
    confidence,
  }));
  const reader = statements.find(({ agent, model }) => readsResults(dossier, agent, model !== null))?.agent;
  const votes = isTextbook(rules) ? cast : weighVotes(cast, dossier, rules, roster, reader);
  const score = roundTo(
    sum(votes.map(({ weight, vote, confidence }) => weight * confidence * VOTE_SIGNS[vote])) /
      totalWeight(votes),
    9,
  );
  const relevant = votingSeats(roster).filter(
    (seat) => seat === reader || (abstentionAt(seat, dossier, roster)?.relevant ?? true),
  );
  const coverage = roundTo(totalWeight(cast) / weightOfAll(relevant, rules, roster), 9);
  const sellFrom = sellThreshold('war-room', dossier, rules);
  return {
    votes,
    score,
    action: actionAt(score, rules.actionScore, sellFrom),
    ...(sellFrom !== rules.actionScore && { sellFrom }),
    coverage,
    thin: coverage * 100 < rules.thinCoverage,
    unanimous: new Set(votes.map(({ vote }) => vote)).size === 1,
  };
}

/** The failure that ends the debate: one of those that silenced over half of the weight that had data. */
export function fatalFailure(everySeat: readonly Statement[], rules: Rules, roster?: Roster): Silent | null {
  const failed = everySeat.filter((statement): statement is Silent => statement.status === 'failed');
  const weightIn = (statements: readonly Statement[]): number =>
    weightOfAll(
      statements.map(({ agent }) => agent),
      rules,
      roster,
    );
  return weightIn(failed) > weightIn(everySeat.filter(hasVoted)) ? (failed[0] ?? null) : null;
}

/** The weighted mean confidence of the votes for the tally's action; 0 when opposite votes cancelled and none is for it. */
export function winningConfidence({ votes, action }: Tally): number {
  const winning = votes.filter(({ vote }) => vote === action);
  const weight = totalWeight(winning);
  return weight > 0 ? roundTo(sum(winning.map((vote) => vote.weight * vote.confidence)) / weight, 6) : 0;
}
