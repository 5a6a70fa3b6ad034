import type { Failure } from '../debate/events';
import { NO_USAGE, type Usage } from '../models';
import type { SessionStatus } from '../debate/session';
import type { Audit } from './audit';
import type { HarvestEvent, HarvestStarted } from './events';
import type { HarvestResult } from './outcome';
import { votersOf } from './seats';
import { isVote, type Count, type PositionStatement, type Review } from './statement';

export interface HarvestRound {
  number: number;
  statements: PositionStatement[];
  count: Count | null;
  review: Review | null;
}

/** A harvest debate's events, folded. */
export interface HarvestSession extends Omit<HarvestStarted, 'type'> {
  id: string;
  format: 'harvest';
  status: SessionStatus;
  rounds: HarvestRound[];
  /**
   * The devil's advocate's case against each decision, which is answered in `round`. An objection's `vote` is the side
   * that it was assigned, and is never counted.
   */
  challenge?: { round: number; objections: PositionStatement[] };
  outcome: HarvestResult | null;
  failure: Failure | null;
  usage: Usage;
}

/** An audit file that was read in. It never runs. */
export interface ImportedSession {
  id: string;
  format: 'imported';
  status: 'done';
  audit: Audit;
}

export function openHarvest(id: string, { asOf, book, dossiers, terms }: HarvestStarted): HarvestSession {
  const blank = { rounds: [], outcome: null, failure: null, usage: NO_USAGE };
  return { id, format: 'harvest', status: 'running', asOf, book, dossiers, terms, ...blank };
}

function withRound(session: HarvestSession, number: number, change: Partial<HarvestRound>): HarvestSession {
  const round = session.rounds[number - 1] ?? { number, statements: [], count: null, review: null };
  return { ...session, rounds: session.rounds.toSpliced(number - 1, 1, { ...round, ...change }) };
}

/** By position and then by seat, so that nothing depends on which call finished first. */
function inOrder({ dossiers, terms }: HarvestSession, statements: PositionStatement[]): PositionStatement[] {
  const seats = votersOf(terms.setup);
  const rows = new Map(dossiers.map(({ symbol }, row) => [symbol, row]));
  const place = ({ symbol, agent }: PositionStatement): number =>
    (rows.get(symbol) ?? 0) * seats.length + seats.indexOf(agent);
  return statements.sort((a, b) => place(a) - place(b));
}

/** Resuming reopens the failed turns of the round that is not yet counted. */
function reopened(round: HarvestRound): HarvestRound {
  if (round.count) return round;
  return { ...round, statements: round.statements.filter(({ status }) => status !== 'failed') };
}

export function applyHarvestEvent(session: HarvestSession, event: HarvestEvent): HarvestSession {
  switch (event.type) {
    case 'harvest-started':
      return openHarvest(session.id, event);
    case 'votes': {
      const all = [...(session.rounds[event.round - 1]?.statements ?? []), ...event.statements];
      return withRound(session, event.round, { statements: inOrder(session, all) });
    }
    case 'objected': {
      const objections = inOrder(session, [...(session.challenge?.objections ?? []), ...event.objections]);
      return { ...session, challenge: { round: event.answeredIn, objections } };
    }
    case 'counted':
      return withRound(session, event.round, { count: event.count });
    case 'reviewed':
      return withRound(session, event.round, { review: event.review });
    case 'planned':
      return { ...session, status: 'done', outcome: event.outcome };
    case 'usage':
      return { ...session, usage: event.usage };
    case 'failed':
      return { ...session, status: 'failed', failure: event.failure };
    case 'stopped':
      return { ...session, status: 'stopped' };
    case 'resumed':
      return {
        ...session,
        status: 'running',
        failure: null,
        rounds: session.rounds.map(reopened),
        ...(session.challenge && {
          challenge: {
            ...session.challenge,
            objections: session.challenge.objections.filter(({ status }) => status !== 'failed'),
          },
        }),
        terms: { ...session.terms, seating: event.seating, calls: event.calls },
      };
  }
}

/** Each seat's last word on a position. A vote stands until the seat votes again, whatever befalls its later calls. */
export function standingOn(
  symbol: string,
  rounds: readonly Pick<HarvestRound, 'statements'>[],
): PositionStatement[] {
  const standing = new Map<string, PositionStatement>();
  for (const { statements } of rounds) {
    for (const statement of statements) {
      if (statement.symbol !== symbol) continue;
      if (isVote(statement) || standing.get(statement.agent)?.status !== 'spoke') {
        standing.set(statement.agent, statement);
      }
    }
  }
  return [...standing.values()];
}
