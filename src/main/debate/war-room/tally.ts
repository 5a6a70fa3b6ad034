import type { Dossier } from '../../../shared/dossier/dossier';
import type { Roster } from '../../../shared/roles/role';
import { votingSeats, weightOf } from '../../../shared/roles/roster';
import type { Rules } from '../../../shared/settings/rules';
import { hasVoted, type Action, type Silent, type Statement } from '../../../shared/debate/statement';
import { MOST_CONFIDENCE, type Tally } from '../../../shared/debate/war-room';
import { roundTo, sum } from '../../analysis/statistics';
import { abstentionAt } from './sight';

export const VOTE_SIGNS: Record<Action, number> = { BUY: 1, HOLD: 0, SELL: -1 };

export function actionAt(score: number, threshold: number): Action {
  return score >= threshold ? 'BUY' : score <= -threshold ? 'SELL' : 'HOLD';
}

const weightOfAll = (seats: readonly string[], rules: Rules, roster?: Roster): number =>
  sum(seats.map((seat) => weightOf(seat, rules, roster)));

type Votes = Tally['votes'];

const weighed = (votes: readonly Omit<Votes[number], 'weight'>[], rules: Rules, roster?: Roster): Votes =>
  votes.map(({ agent, vote, confidence }) => ({
    agent,
    weight: weightOf(agent, rules, roster),
    vote,
    confidence,
  }));

function scoreOf(votes: Votes): number {
  const pull = sum(votes.map(({ weight, vote, confidence }) => weight * confidence * VOTE_SIGNS[vote]));
  return roundTo(pull / sum(votes.map(({ weight }) => weight)), 9);
}

/** Seats that abstained or failed are left out, never counted as neutral. Somebody with weight must have voted. */
export function tallyVotes(
  statements: readonly Statement[],
  dossier: Pick<Dossier, 'desks' | 'facts'>,
  rules: Rules,
  roster?: Roster,
): Tally {
  const votes = weighed(statements.filter(hasVoted), rules, roster);
  const voted = sum(votes.map(({ weight }) => weight));
  const score = scoreOf(votes);
  const relevant = votingSeats(roster).filter(
    (seat) => abstentionAt(seat, dossier, roster)?.relevant ?? true,
  );
  const coverage = roundTo(voted / weightOfAll(relevant, rules, roster), 9);
  return {
    votes,
    score,
    action: actionAt(score, rules.actionScore),
    coverage,
    thin: coverage * 100 < rules.thinCoverage,
    unanimous: new Set(votes.map(({ vote }) => vote)).size === 1,
  };
}

/** The seats that failed and have no vote, if their votes could have changed the action; otherwise none. */
export function missingDeciders(everySeat: readonly Statement[], rules: Rules, roster?: Roster): Silent[] {
  const failed = everySeat.filter((statement): statement is Silent => statement.status === 'failed');
  const cast = everySeat.filter(hasVoted);
  const actionIfAll = (vote: Action): Action => {
    const supposed = failed.map(({ agent }) => ({ agent, vote, confidence: MOST_CONFIDENCE }));
    return actionAt(scoreOf(weighed([...cast, ...supposed], rules, roster)), rules.actionScore);
  };
  return failed.length > 0 && (cast.length === 0 || actionIfAll('BUY') !== actionIfAll('SELL')) ? failed : [];
}

/** The weighted mean confidence of the votes for the tally's action; 0 when opposite votes cancelled and none is for it. */
export function winningConfidence({ votes, action }: Tally): number {
  const winning = votes.filter(({ vote }) => vote === action);
  const weight = sum(winning.map((vote) => vote.weight));
  return weight > 0 ? roundTo(sum(winning.map((vote) => vote.weight * vote.confidence)) / weight, 6) : 0;
}
