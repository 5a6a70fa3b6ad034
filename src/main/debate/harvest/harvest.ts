import { HARVEST_EVENTS, type HarvestEvent } from '../../../shared/harvest/events';
import { DEVIL, votersOf } from '../../../shared/harvest/seats';
import type { HarvestSession } from '../../../shared/harvest/session';
import type { NoVote, PositionStatement } from '../../../shared/harvest/statement';
import type { Message } from '../../../shared/message';
import type { PlannedCall } from '../../models/models';
import { harvestTopics } from '../followup/harvest-topics';
import { hasRepeats, passagesIn, type Step, type Turn, type Format } from '../format';
import { isCompact, plannedCall, replyTokens, type Prompts } from '../prompt/fit';
import { conclude } from './conclude';
import { countRound, disputedIn, fatalFailure, hasFailed } from './supervisor';
import { challengeable, rulingsBefore } from './devil';
import { objectionTurn, type Sides } from './turns/objections';
import { seatHarvestPanel } from './seating';
import { candidatesOf, seatOf } from './seats';
import type { Candidate } from './seats/seat';
import { summariseHarvest } from './summary';
import { abstained, failedFor } from '../failed-statement';
import { plannedReview, reviewTurn } from './turns/review';
import { itemOf, promptsOfVote, voteTurn } from './turns/votes';

const NO_WHAT_IF =
  "In a harvest debate only the seats' weights can be changed, which counts the same votes again. Tax at another price needs the trades behind the lots, which a session does not keep: change the price in the portfolio, and debate it again.";

const BATCH_SIZE = 15;

/** Typical lengths, for estimates. Each is for one position. */
const TOKENS = { vote: 65, reply: 20, retold: 70 };

const abstention = (agent: string, candidate: Candidate): Message | null =>
  seatOf(agent, candidate.setup).abstains?.(candidate) ?? null;

/** The positions that a seat can vote on, in batches. */
function batchesFor(agent: string, candidates: readonly Candidate[]): Candidate[][] {
  const own = candidates.filter((candidate) => abstention(agent, candidate) === null);
  return Array.from({ length: Math.ceil(own.length / BATCH_SIZE) }, (_, index) =>
    own.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE),
  );
}

function abstentions({ terms }: HarvestSession, candidates: readonly Candidate[]): NoVote[] {
  return candidates.flatMap((candidate) =>
    votersOf(terms.setup).flatMap((agent): NoVote[] => {
      const reason = abstention(agent, candidate);
      const { symbol } = candidate.position;
      return reason === null ? [] : [{ agent, symbol, ...abstained(reason) }];
    }),
  );
}

function openTurns(
  session: HarvestSession,
  round: number,
  candidates: readonly Candidate[],
): Turn<HarvestEvent>[] {
  const { terms, rounds } = session;
  const said = new Set(rounds[round - 1]?.statements.map(({ agent, symbol }) => `${agent}:${symbol}`));
  const bySeat = votersOf(terms.setup).map((agent) =>
    batchesFor(agent, candidates)
      .filter((batch) => batch.some(({ position }) => !said.has(`${agent}:${position.symbol}`)))
      .map((batch) => voteTurn(session, agent, round, batch)),
  );
  return terms.turns === 'sequential' ? (bySeat.find(({ length }) => length > 0) ?? []) : bySeat.flat();
}

/** Once the panel has finished: the case against each decision, then the seats' answers. Null when that is over. */
function challengeRound(session: HarvestSession): Step<HarvestEvent> | null {
  const { rounds, challenge } = session;
  const round = challenge?.round ?? rounds.length + 1;
  if (rounds[round - 1]?.count) return null;
  const objections = challenge?.objections ?? [];
  // A plan must not pass for one that stood up to a challenge which was never made.
  const failed = objections.find(hasFailed);
  if (failed) return { event: failedFor(failed) };

  const candidates = challengeable(session);
  const objectionTo = ({ position }: Candidate): PositionStatement | undefined =>
    objections.find(({ symbol }) => symbol === position.symbol);
  const unheard = batchesFor(
    DEVIL,
    candidates.filter((candidate) => !objectionTo(candidate)),
  );
  if (unheard.length > 0) {
    const kept = new Set(
      rulingsBefore(session).flatMap(({ symbol, decision }) => (decision === 'KEEP' ? symbol : [])),
    );
    const sides: Sides = ({ position }) => (kept.has(position.symbol) ? 'HARVEST' : 'KEEP');
    return { turns: unheard.map((batch) => objectionTurn(session, round, batch, sides)) };
  }
  const contested = candidates.filter((candidate) => objectionTo(candidate)?.status === 'spoke');
  if (contested.length === 0) return null;
  const turns = openTurns(session, round, contested);
  if (turns.length > 0) return { turns };
  const symbols = session.dossiers.map(({ symbol }) => symbol);
  return { event: { type: 'counted', round, count: countRound(session, symbols) } };
}

function next(session: HarvestSession): Step<HarvestEvent> {
  if (session.dossiers.length === 0)
    return { event: { type: 'planned', outcome: conclude(session, 'consensus_reached') } };
  const counted = session.rounds.findLast(({ count }) => count);
  const count = counted?.count;
  if (count && !counted.review) return { turns: [reviewTurn(session, count)] };
  const challenge = count?.ending && session.terms.devil && challengeRound(session);
  if (challenge) return challenge;
  if (count?.ending) return { event: { type: 'planned', outcome: conclude(session, count.ending) } };

  const round = (counted?.number ?? 0) + 1;
  const disputed = count && new Set(disputedIn(count).map(({ symbol }) => symbol));
  const candidates = candidatesOf(session).filter(({ position }) => disputed?.has(position.symbol) ?? true);
  if (session.rounds.length === 0)
    return { event: { type: 'votes', round, statements: abstentions(session, candidates) } };

  const turns = openTurns(session, round, candidates);
  if (turns.length > 0) return { turns };
  const symbols = candidates.map(({ position }) => position.symbol);
  const fatal = fatalFailure(session, symbols);
  if (fatal) return { event: failedFor(fatal) };
  return { event: { type: 'counted', round, count: countRound(session, symbols) } };
}

/** In the longest course, no position ever leaves the debate. */
function plan(session: HarvestSession): PlannedCall[][] {
  const { seating, setup, maxRounds, turns, devil } = session.terms;
  const candidates = candidatesOf(session);
  const callsOf = (agent: string, isOpening: boolean): PlannedCall[] =>
    batchesFor(agent, candidates).flatMap((batch) => {
      const choice = seating[agent];
      if (!choice) return [];
      const items = batch.map((candidate) => itemOf(session, agent, 1, candidate));
      const opening = (): Prompts => promptsOfVote(session, choice, agent, 1, items);
      // The full form retells every seat and the supervisor.
      const voices = isCompact(choice) ? 1 : votersOf(setup).length + 1;
      const retold = isOpening && agent !== DEVIL ? 0 : voices * TOKENS.retold;
      const reply = replyTokens(choice, TOKENS.vote + (isOpening ? 0 : TOKENS.reply));
      return plannedCall(choice, opening, retold * batch.length, reply * batch.length);
    });
  const review = plannedReview(session);
  const roundOf = (isOpening: boolean): PlannedCall[][] => {
    const bySeat = votersOf(setup).map((agent) => callsOf(agent, isOpening));
    return [...(turns === 'sequential' ? bySeat : [bySeat.flat()]), review];
  };
  const later = roundOf(false);
  return [
    ...roundOf(true),
    ...Array.from({ length: maxRounds - 1 }, () => later).flat(),
    ...(devil ? [callsOf(DEVIL, true), ...later] : []),
  ].filter((step) => step.length > 0);
}

function faultIn({ dossiers, book, rounds }: HarvestSession): string | null {
  const booked = new Set(book.positions.map(({ symbol }) => symbol));
  const named = [...rounds.flatMap(({ statements }) => statements), ...dossiers];
  const agree =
    !hasRepeats(dossiers.map(({ symbol }) => symbol)) && named.every(({ symbol }) => booked.has(symbol));
  return agree ? null : 'its positions, facts and votes do not match';
}

export const harvest: Format<HarvestSession, HarvestEvent> = {
  defaultRounds: 5,
  seat: seatHarvestPanel,
  next,
  plan,
  summarise: summariseHarvest,
  searchedText: ({ dossiers, outcome, rounds, challenge }) => [
    ...dossiers.map(({ symbol, name }) => `${symbol} ${name ?? ''}`),
    outcome?.conclusion,
    ...(outcome?.warnings ?? []),
    ...passagesIn([rounds, challenge]),
  ],
  topics: harvestTopics,
  changeable: () => ({ refused: NO_WHAT_IF }),
  owns: ({ type }) => HARVEST_EVENTS.some(({ shape }) => shape.type.value === type),
  faultIn,
};
