import type { AnySession, StoredEvent, StoredSession } from '../../shared/debate/any-session';
import type { Failure, SessionEvent } from '../../shared/debate/events';
import type { Panel, Seating } from '../../shared/debate/seats';
import type { SessionSummary } from '../../shared/debate/session-views';
import type { FollowUpView } from '../../shared/followup/api';
import type { Candle } from '../../shared/market';
import type { ModelChoice } from '../../shared/models';
import type { Session } from '../../shared/debate/session';
import type { SpecialistName } from '../../shared/debate/war-room';
import type { ModelCall, PlannedCall } from '../models/models';
import type { FollowUpTopic } from './followup/topic';

export type Question<Event = SessionEvent> = Pick<
  ModelCall<Event>,
  'prompts' | 'schema' | 'read' | 'maxOutputTokens' | 'effort'
>;

/** One seat's turn to speak, in either voice. */
export interface Turn<Event = SessionEvent> {
  seat: string;
  /** Null outside the rounds. */
  round: number | null;
  /** Nothing is counted after it, so even a cap or a quota costs only this turn. */
  isDispensable?: boolean;
  byRules(): Event;
  byModel(choice: ModelChoice): Question<Event>;
  failed(choice: ModelChoice, failure: Failure): Event;
}

/** Turns that don't depend on each other, or something that code decides. */
export type Step<Event = SessionEvent> = { turns: Turn<Event>[] } | { event: Event };

/** What is asked of every stored session, even one that never runs. */
export interface StoredFormat<Kind extends StoredSession> {
  /** Its row in the list of sessions. */
  summarise(session: Kind, createdAt: string): SessionSummary;
  /** The passages that a search looks through. */
  searchedText(session: Kind): (string | null | undefined)[];
}

/** A way to debate. Callers reach it through `formatOf`. */
export interface Format<Kind extends AnySession, Event> extends StoredFormat<Kind> {
  defaultRounds: number;
  /** Gives each seat its voice. Throws bad input for a seat that the debate lacks, or an unsafe address. */
  seat(panel: Panel, terms: Kind['terms']): Seating;
  /** Depends on the session alone, which is what lets a debate resume from its log. */
  next(session: Kind): Step<Event>;
  /** The model calls of the longest course that the debate could take, step by step. */
  plan(session: Kind): PlannedCall[][];
  /** What follow-up questions can be about. */
  topics(session: Kind): FollowUpTopic[];
  /** What a what-if may change, or why there can be none. */
  changeable(session: Kind): FollowUpView['changeable'];
  /** Whether the format could have written the event, which comes from a file. Lifecycle events are not asked about. */
  owns(event: StoredEvent): boolean;
  /** Why a session that comes from a file does not hold together; null if it does. */
  faultIn(session: Kind, candles: readonly Candle[]): string | null;
}

export interface AssetFormat extends Format<Session, SessionEvent> {
  /** The desks that its rule agents read. Models are given every desk. */
  desks: readonly SpecialistName[];
  /** The seats that the Quick preset gives to rule agents. */
  quickRuleSeats: readonly string[];
}

/** Every passage, wherever a format keeps it: all are under `text`, and a silent seat's is its `reason`. */
export function passagesIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    typeof inner === 'string' && (key === 'text' || key === 'reason') ? [inner] : passagesIn(inner),
  );
}

export const hasRepeats = (names: readonly string[]): boolean => new Set(names).size < names.length;
