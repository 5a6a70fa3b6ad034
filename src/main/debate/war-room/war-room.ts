import type { StoredEvent } from '../../../shared/debate/any-session';
import { objectionIn } from '../../../shared/debate/challenge';
import type { SessionEvent } from '../../../shared/debate/events';
import { votingSeats, weightOf } from '../../../shared/roles/roster';
import type { Session } from '../../../shared/debate/session';
import { standingAfter } from '../../../shared/debate/standing';
import { hasVoted, hasSpoken } from '../../../shared/debate/statement';
import { CHAIR, SPECIALISTS, type Tally } from '../../../shared/debate/war-room';
import { aside, partsOf, say, textOf, type Message } from '../../../shared/message';
import type { PlannedCall } from '../../models/models';
import { ASSET_EVENTS, ON_ONE_ASSET } from '../asset-format';
import { brokenChallenge, devilTurn, plannedChallenge } from '../devil/challenge';
import { withChallengeResult } from '../devil/result';
import type { Step, Turn, AssetFormat } from '../format';
import { plannedMemo } from '../memo/chair';
import { plannedCall } from '../prompt/fit';
import { roundSettingsOf } from '../switches';
import { asCounted } from './counted-once';
import { decide, summaryLines } from './decide';
import { systemPrompt } from './prompts';
import { chairByRules } from './rule-chair';
import { awaitsScoring, plannedScoring, scoringStep } from './scoring/step';
import { abstentionAt, readsResults } from './sight';
import { votesIn } from '../transcript';
import { fatalFailure, tallyVotes } from './tally';
import { laterTurn, openingQuestion, openingTurn } from './turns';
import { abstained, failedFor } from '../failed-statement';

/** Typical lengths, for estimates. */
const TOKENS = { opening: 330, second: 160, retold: 130 };

/** Null when the seat can vote. */
function abstention({ dossier, terms }: Session, seat: string): Message | null {
  if (weightOf(seat, terms.rules, terms.roster) === 0) return say`Its weight is 0${aside(' in Settings')}.`;
  if (readsResults(dossier, seat, Boolean(terms.seating[seat]))) return null;
  return abstentionAt(seat, dossier, terms.roster)?.reason ?? null;
}

const isUnheard = ({ rounds }: Session, round: number, seat: string): boolean =>
  !rounds[round - 1]?.statements.some(({ agent }) => agent === seat);

/** The turns that are still open, then the count; null once the round is counted. */
function continueRound(session: Session, round: number, turns: Turn[]): Step | null {
  if (session.rounds[round - 1]?.tally) return null;
  if (turns.length > 0) return { turns };
  const { rules, roster } = session.terms;
  const standing = standingAfter(session, round);
  const fatal = fatalFailure(standing, rules, roster);
  if (fatal) return { event: failedFor(fatal) };
  if (!standing.some(hasVoted)) {
    const message = roster
      ? `Every seat of ${roster.name} abstained. Choose a panel with a seat that sees the price.`
      : say`Every specialist abstained.${aside(' Give a seat that has data some weight in Settings, or debate bull against bear.')}`;
    return { event: failedFor({ reason: textOf(message), fault: null, parts: partsOf(message) }) };
  }
  const counted = asCounted(session, round).statements;
  return { event: { type: 'tallied', round, tally: tallyVotes(counted, session.dossier, rules, roster) } };
}

function opening(session: Session): Step | null {
  const unheard = votingSeats(session.terms.roster).filter((seat) => isUnheard(session, 1, seat));
  for (const seat of unheard) {
    const reason = abstention(session, seat);
    if (reason === null) continue;
    const statement = { agent: seat, points: [], ...abstained(reason) };
    return { event: { type: 'statement', round: 1, statement } };
  }
  return continueRound(
    session,
    1,
    unheard.map((seat) => openingTurn(session, seat)),
  );
}

function secondRound(session: Session): Step | null {
  if (roundSettingsOf(session.terms).maxRounds < 2 || session.rounds[0]?.tally?.unanimous) return null;
  const waiting = votesIn(session, 1).filter(({ agent }) => isUnheard(session, 2, agent));
  return continueRound(
    session,
    2,
    waiting.map((own) => laterTurn(session, own, null)),
  );
}

/** The devil's advocate speaks against the count, and every seat that has a vote answers. */
function challengeRound(session: Session, { action }: Tally): Step | null {
  if (!session.challenge) return { turns: [devilTurn(session, action, systemPrompt)] };
  const objection = objectionIn(session);
  const broken = brokenChallenge(session);
  if (broken || !objection || objection.points.length === 0) return broken;
  const waiting = standingAfter(session, objection.round - 1)
    .filter(hasVoted)
    .filter(({ agent }) => isUnheard(session, objection.round, agent));
  return continueRound(
    session,
    objection.round,
    waiting.map((own) => laterTurn(session, own, objection)),
  );
}

function lastTally({ rounds }: Session): Tally {
  const tally = rounds.findLast((round) => round.tally)?.tally;
  if (!tally) throw new Error('The votes have not been counted.');
  return tally;
}

function conclude(session: Session, tally: Tally): SessionEvent {
  const verdict = decide(session, tally);
  const { chair } = session;
  const { summary, dissent } = chair?.status === 'spoke' ? chair : chairByRules(session, tally);
  const summed = { ...verdict, summary: summaryLines(summary, dissent) };
  return {
    type: 'verdict',
    verdict: withChallengeResult(summed, session, (earlier) => decide(earlier, lastTally(earlier))),
  };
}

function next(session: Session): Step {
  const step = scoringStep(session) ?? opening(session) ?? secondRound(session);
  if (step) return step;
  const tally = lastTally(session);
  const challenge = session.terms.devil && challengeRound(session, tally);
  return challenge || { event: conclude(session, tally) };
}

function plan(session: Session): PlannedCall[][] {
  const { seating, roster, devil } = session.terms;
  const { maxRounds } = roundSettingsOf(session.terms);
  // A model may find a tone in headlines that the word list could not read.
  const voters = votingSeats(roster).filter(
    (seat) => abstention(session, seat) === null || (seat === 'news' && awaitsScoring(session)),
  );
  const retold = voters.length * TOKENS.retold;
  const call = (seat: string, added: number, replyTokens: number): PlannedCall[] =>
    plannedCall(seating[seat], (choice) => openingQuestion(session, choice, seat), added, replyTokens);
  return [
    plannedScoring(session),
    voters.flatMap((seat) => call(seat, 0, TOKENS.opening)),
    maxRounds > 1 && voters.length > 1 ? voters.flatMap((seat) => call(seat, retold, TOKENS.second)) : [],
    plannedChallenge(session, systemPrompt),
    devil ? voters.flatMap((seat) => call(seat, TOKENS.opening, TOKENS.second)) : [],
    plannedMemo(session, voters.length * TOKENS.opening),
  ].filter((step) => step.length > 0);
}

function owns(event: StoredEvent): boolean {
  if (event.type === 'statement') return !hasSpoken(event.statement);
  if (event.type === 'verdict') return event.verdict.synthesis === undefined;
  return [...ASSET_EVENTS, 'tallied'].includes(event.type);
}

export const warRoom: AssetFormat = {
  ...ON_ONE_ASSET,
  defaultRounds: 2,
  desks: SPECIALISTS,
  quickRuleSeats: [CHAIR],
  next,
  plan,
  owns,
};
