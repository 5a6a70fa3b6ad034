import type { HarvestEvent } from '../../../shared/harvest/events';
import { DEVIL, SUPERVISOR, votersOf } from '../../../shared/harvest/seats';
import { standingOn, type HarvestSession } from '../../../shared/harvest/session';
import { isVote, type Count, type PositionStatement, type Review } from '../../../shared/harvest/statement';
import { whyFailed } from '../failed-statement';
import type { Turn } from '../format';
import { schemaParts } from '../prompt/reply-schema';
import { objectByRules } from './devil';
import { objectionPrompts, objectionsSchema, readObjections, type Sides } from './model/objections';
import { votePrompts, type Item } from './model/prompts';
import { readReview, reviewPrompts, reviewSchema } from './model/review';
import { readVotes, votesSchema } from './model/votes';
import { voteByRules } from './rule-agent';
import { reviewByRules } from './supervisor';
import type { Candidate } from './seats/seat';

const MOST_OUTPUT_TOKENS = { spare: 250, position: 80, review: 600 };

/** A seat hears the earlier rounds, and with sequential turns the seats before it in this one. */
export function itemOf(
  { rounds, terms, challenge }: HarvestSession,
  agent: string,
  round: number,
  candidate: Candidate,
): Item {
  const { symbol } = candidate.position;
  const seats = votersOf(terms.setup);
  const before = terms.turns === 'sequential' ? seats.slice(0, seats.indexOf(agent)) : [];
  const heard = rounds.map(({ number, statements }) => ({
    statements: statements.filter(
      (said) => said.symbol === symbol && (number < round || before.includes(said.agent)),
    ),
  }));
  const own = heard
    .flatMap(({ statements }) => statements.filter(isVote))
    .filter((vote) => vote.agent === agent);
  if (challenge?.round === round) {
    const others = challenge.objections.filter(isVote).filter((said) => said.symbol === symbol);
    return { candidate, own, others, isChallenge: true };
  }
  return {
    candidate,
    own,
    others: standingOn(symbol, heard)
      .filter(isVote)
      .filter((vote) => vote.agent !== agent),
  };
}

/** One seat's votes on one batch. */
export function voteTurn(
  session: HarvestSession,
  agent: string,
  round: number,
  batch: readonly Candidate[],
): Turn<HarvestEvent> {
  const items = batch.map((candidate) => itemOf(session, agent, round, candidate));
  const said = (statements: PositionStatement[]): HarvestEvent => ({ type: 'votes', round, statements });
  return {
    seat: agent,
    round,
    byRules: () => said(items.map((item) => voteByRules(agent, item.candidate, item))),
    byModel: (choice) => ({
      prompts: votePrompts(session, agent, round, items),
      schema: { name: 'votes', json: votesSchema(schemaParts(choice), agent, items) },
      read: (json) => said(readVotes(json, items, { agent, model: choice.model })),
      maxOutputTokens: MOST_OUTPUT_TOKENS.spare + MOST_OUTPUT_TOKENS.position * Math.max(items.length, 6),
    }),
    failed: ({ model }, failure) =>
      said(
        items.map(({ candidate: { position }, own }) => ({
          agent,
          model,
          symbol: position.symbol,
          status: 'failed',
          ...whyFailed(failure, own.length > 0 ? 'earlier vote' : null),
        })),
      ),
  };
}

/** The devil's advocate's case against the decisions on one batch. `sides` gives the side that it must take on each. */
export function objectionTurn(
  session: HarvestSession,
  round: number,
  batch: readonly Candidate[],
  sides: Sides,
): Turn<HarvestEvent> {
  const said = (objections: PositionStatement[]): HarvestEvent => ({
    type: 'objected',
    answeredIn: round,
    objections,
  });
  return {
    seat: DEVIL,
    round,
    byRules: () => said(batch.map((candidate) => objectByRules(candidate, sides(candidate)))),
    byModel: (choice) => ({
      prompts: objectionPrompts(session, batch, sides),
      schema: { name: 'objections', json: objectionsSchema(schemaParts(choice), batch) },
      read: (json) => said(readObjections(json, batch, sides, choice.model)),
      maxOutputTokens: MOST_OUTPUT_TOKENS.spare + MOST_OUTPUT_TOKENS.position * Math.max(batch.length, 6),
    }),
    failed: ({ model }, failure) =>
      said(
        batch.map(({ position: { symbol } }) => ({
          agent: DEVIL,
          model,
          symbol,
          status: 'failed',
          ...whyFailed(failure),
        })),
      ),
  };
}

/** The count is code's, so a supervisor that cannot be heard costs only its words. */
export function reviewTurn(session: HarvestSession, count: Count): Turn<HarvestEvent> {
  const round = session.rounds.length;
  const said = (review: Review): HarvestEvent => ({ type: 'reviewed', round, review });
  return {
    seat: SUPERVISOR,
    round,
    byRules: () => said(reviewByRules(session, count)),
    byModel: (choice) => ({
      prompts: reviewPrompts(session, count),
      schema: { name: 'review', json: reviewSchema(schemaParts(choice), session, count) },
      read: (json) => said(readReview(json, session, count, choice.model)),
      maxOutputTokens: MOST_OUTPUT_TOKENS.review,
    }),
    failed: (_, { message, parts }) => said({ ...reviewByRules(session, count), failure: message, parts }),
  };
}
