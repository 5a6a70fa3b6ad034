import type { Ballot, Briefs, Judgement } from './bull-bear';
import { objectionIn, type Challenge } from './challenge';
import type { Dossier, Rescored } from '../dossier/dossier';
import type { Failure, SessionEvent, StartedEvent, Terms } from './events';
import { NO_USAGE, type Usage } from '../models';
import type { Scoring } from '../dossier/news';
import { seatsUnder } from '../roles/roster';
import { withLookups, type ResearchStep } from './research';
import { voiceName, type FormatName } from './seats';
import { isLeftOut, stopsDebate } from './standing';
import type { Statement } from './statement';
import type { Verdict } from './verdict';
import type { ChairReport, Tally } from './war-room';

export type SessionStatus = 'running' | 'done' | 'failed' | 'stopped';

export interface Round {
  number: number;
  statements: Statement[];
  judgement: Judgement | null;
  tally: Tally | null;
}

/** A session's events, folded. This is also the JSON that the command line prints. */
export interface Session {
  id: string;
  status: SessionStatus;
  format: FormatName;
  symbol: string;
  asOf: string;
  dossier: Dossier;
  terms: Terms;
  /** Null until a model has been given the headlines. */
  scoring: Scoring | null;
  /** Absent until a researcher has taken a turn. */
  research?: ResearchStep[];
  briefs: Briefs | null;
  rounds: Round[];
  jury: Ballot[];
  chair: ChairReport | null;
  /** Absent until a devil's advocate has spoken. */
  challenge?: Challenge;
  verdict: Verdict | null;
  /** What rule agents alone make of the same dossier; null when no model speaks. */
  rulesVerdict: Verdict | null;
  failure: Failure | null;
  usage: Usage;
}

export function openSession(id: string, { dossier, terms }: StartedEvent): Session {
  return {
    id,
    status: 'running',
    format: terms.format,
    symbol: dossier.symbol,
    asOf: dossier.asOf,
    dossier,
    terms,
    scoring: null,
    briefs: null,
    rounds: [],
    jury: [],
    chair: null,
    verdict: null,
    rulesVerdict: null,
    failure: null,
    usage: NO_USAGE,
  };
}

/** In seating order, so that the result does not depend on which call finished first. */
function seated<Entry extends { agent: string }>(session: Session, entries: Entry[], added: Entry): Entry[] {
  const seats = seatsUnder(session.terms);
  const place = seats.indexOf(added.agent);
  return entries.toSpliced(entries.findLastIndex(({ agent }) => seats.indexOf(agent) <= place) + 1, 0, added);
}

function withRound(session: Session, number: number, change: (round: Round) => Partial<Round>): Session {
  const round = session.rounds[number - 1] ?? { number, statements: [], judgement: null, tally: null };
  return { ...session, rounds: session.rounds.toSpliced(number - 1, 1, { ...round, ...change(round) }) };
}

/** A turn that is taken again replaces its failure, and the round is then counted again. */
function withStatement(session: Session, { statements }: Round, added: Statement): Partial<Round> {
  const others = statements.filter(({ agent, status }) => agent !== added.agent || status !== 'failed');
  return { statements: seated(session, others, added), tally: null };
}

/** By round, and then in seating order. */
function withResearchStep(session: Session, added: ResearchStep): Session {
  const others = (session.research ?? []).filter(
    ({ agent, round }) => agent !== added.agent || round !== added.round,
  );
  const seats = seatsUnder(session.terms);
  const research = [...others, added].sort(
    (one, other) => one.round - other.round || seats.indexOf(one.agent) - seats.indexOf(other.agent),
  );
  return { ...session, research };
}

function withAnswers(
  session: Session,
  { agent, round, lookups }: Extract<SessionEvent, { type: 'looked-up' }>,
): Session {
  const asked = session.research?.find((step) => step.agent === agent && step.round === round);
  if (asked?.status !== 'asked') return session;
  return {
    ...withResearchStep(session, { ...asked, lookups }),
    dossier: withLookups(session.dossier, lookups),
  };
}

/** A researcher who failed is asked again only if nobody has argued without its findings. */
function withResearchReopened(session: Session): Session {
  const { research } = session;
  if (!research || hasBegun(session)) return session;
  return { ...session, research: research.filter(({ status }) => status !== 'failed') };
}

/** Whether anyone has spoken, after which the dossier never changes. */
export function hasBegun({ rounds }: Session): boolean {
  return rounds.some(({ statements }) => statements.some(({ status }) => status === 'spoke'));
}

function withScoring(session: Session, scoring: Scoring, rescored: Rescored | null): Session {
  const { dossier } = session;
  const notes = scoring.note === null ? dossier.notes : [...dossier.notes, scoring.note];
  if (!rescored) return { ...session, scoring, dossier: { ...dossier, notes } };
  const { desk, ...parts } = rescored;
  // The turning points were found with the word list's scores.
  const { turningPoints: _turningPoints, ...kept } = dossier;
  return {
    ...session,
    scoring,
    dossier: { ...kept, ...parts, notes, desks: { ...dossier.desks, news: desk } },
  };
}

/** A scoring that failed is tried again only if nobody has argued from the word list's scores. */
function withScoringReopened(session: Session): Session {
  const { scoring, dossier } = session;
  if (scoring?.status !== 'failed' || hasBegun(session)) return session;
  const notes = dossier.notes.filter((note) => note !== scoring.note);
  // The News seat may have abstained for want of those scores.
  return { ...session, scoring: null, rounds: [], dossier: { ...dossier, notes } };
}

const isCounted = (round: Round | undefined): boolean => Boolean(round?.tally ?? round?.judgement);

/** Whether resuming leaves a round as it is: it is counted, and no vote is missing from it that could still count. */
function isSettled(round: Round, { rounds }: Pick<Session, 'rounds'>): boolean {
  const mayStillVote = round.number > 1 || !isCounted(rounds.at(-1));
  const isMissed = (said: Statement): boolean =>
    said.status === 'failed' && (stopsDebate(said.fault) || (mayStillVote && isLeftOut(round, said.agent)));
  return isCounted(round) && !round.statements.some(isMissed);
}

/** Resuming reopens the turns that failed, outside the rounds that are settled. The log still holds the failures. */
function reopened({ challenge, ...session }: Session): Session {
  const objection = objectionIn({ challenge });
  const stands = ({ status }: { status: string }): boolean => status !== 'failed';
  const rounds = session.rounds.map((round) =>
    // What a devil's advocate has argued against must stay as it was.
    isSettled(round, session) || round.number < (objection?.round ?? 0)
      ? round
      : { ...round, statements: round.statements.filter(stands), tally: null },
  );
  const chair =
    rounds.every(({ tally }) => tally) && session.chair?.status === 'spoke' ? session.chair : null;
  return {
    ...session,
    status: 'running',
    failure: null,
    rounds,
    chair,
    jury: session.jury.filter(stands),
    ...(objection && { challenge: objection }),
  };
}

export function applyEvent(session: Session, event: SessionEvent): Session {
  switch (event.type) {
    case 'started':
      return openSession(session.id, event);
    case 'rules-verdict':
      return { ...session, rulesVerdict: event.verdict };
    case 'headlines-scored':
      return withScoring(session, event.scoring, event.rescored);
    case 'researched':
      return withResearchStep(session, event.step);
    case 'looked-up':
      return withAnswers(session, event);
    case 'briefed':
      return { ...session, briefs: event.briefs };
    case 'statement':
      return withRound(session, event.round, (round) => withStatement(session, round, event.statement));
    case 'judged':
      return withRound(session, event.round, () => ({ judgement: event.judgement }));
    case 'ballot':
      return { ...session, jury: seated(session, session.jury, event.ballot) };
    case 'tallied':
      return withRound(session, event.round, () => ({ tally: event.tally }));
    case 'challenged':
      return { ...session, challenge: event.challenge };
    case 'chaired':
      return { ...session, chair: event.report };
    case 'usage':
      return { ...session, usage: event.usage };
    case 'verdict':
      return { ...session, status: 'done', verdict: event.verdict };
    case 'failed':
      return { ...session, status: 'failed', failure: event.failure };
    case 'stopped':
      return { ...session, status: 'stopped' };
    case 'resumed':
      return {
        ...reopened(withResearchReopened(withScoringReopened(session))),
        terms: { ...session.terms, seating: event.seating, calls: event.calls },
      };
  }
}

export function foldEvents(id: string, events: readonly SessionEvent[]): Session {
  const [first, ...rest] = events;
  if (first?.type !== 'started') throw new Error(`The log of session ${id} does not begin with its start.`);
  return rest.reduce(applyEvent, openSession(id, first));
}

/** Who has spoken or voted: each model by its name, and the rule agents as one. */
export function voicesOf({ research = [], rounds, jury, chair, challenge }: Session): string[] {
  const statements = rounds
    .flatMap((round) => round.statements)
    .filter(({ status }) => status !== 'abstained');
  const speakers = [
    ...research,
    ...statements,
    ...jury,
    ...(challenge ? [challenge] : []),
    ...(chair ? [chair] : []),
  ];
  return [...new Set(speakers.map(({ model }) => (model === null ? `${voiceName(model)}s` : model)))];
}
