import { z } from 'zod';
import { eventSchema, type SessionEvent } from './events';
import {
  HARVEST_EVENTS,
  importedEventSchema,
  type HarvestEvent,
  type ImportedEvent,
} from '../harvest/events';
import {
  applyHarvestEvent,
  openHarvest,
  type HarvestSession,
  type ImportedSession,
} from '../harvest/session';
import { applyEvent, openSession, type Session } from './session';

/** What the round loop runs: a debate on one asset, or a harvest debate. */
export type AnySession = Session | HarvestSession;
export type AnyEvent = SessionEvent | HarvestEvent;

export type StoredSession = AnySession | ImportedSession;
export const storedEventSchema = z.discriminatedUnion('type', [
  ...eventSchema.options,
  ...HARVEST_EVENTS,
  importedEventSchema,
]);
export type StoredEvent = z.infer<typeof storedEventSchema>;

export const isOnOneAsset = (session: StoredSession): session is Session => 'dossier' in session;

/** The shapes that a stored session can have. Formats whose sessions have one shape are of one kind. */
interface Kinds {
  asset: Session;
  harvest: HarvestSession;
  imported: ImportedSession;
}
export type SessionKind = keyof Kinds;
export type SessionOf<Kind extends SessionKind> = Kinds[Kind];

const KINDS: Record<StoredSession['format'], SessionKind> = {
  'bull-bear': 'asset',
  'war-room': 'asset',
  harvest: 'harvest',
  imported: 'imported',
};

/** Picks from a table with an entry for each kind. A new kind is a type error in every such table until it is added. */
export const kindOf = ({ format }: Pick<StoredSession, 'format'>): SessionKind => KINDS[format];

/** Calls the entry for the session's kind. It is for picking a report or a screen. */
export function byKind<Result>(
  session: StoredSession,
  table: { [Kind in SessionKind]: (session: SessionOf<Kind>) => Result },
): Result {
  return (table[kindOf(session)] as (session: StoredSession) => Result)(session);
}

/** How one kind of session is folded from its log. */
interface Folding<Kind extends StoredSession> {
  startsWith: StoredEvent['type'];
  open(id: string, first: StoredEvent): Kind;
  apply(session: Kind, event: StoredEvent): Kind;
  firstEvent(session: Kind): StoredEvent;
}

const FOLDINGS: { [Kind in SessionKind]: Folding<SessionOf<Kind>> } = {
  asset: {
    startsWith: 'started',
    open: openSession,
    apply: applyEvent,
    firstEvent: ({ dossier, terms }) => ({ type: 'started', dossier, terms }),
  },
  harvest: {
    startsWith: 'harvest-started',
    open: openHarvest,
    apply: applyHarvestEvent,
    firstEvent: ({ asOf, book, dossiers, terms }) => ({
      type: 'harvest-started',
      asOf,
      book,
      dossiers,
      terms,
    }),
  },
  imported: {
    startsWith: 'audit-imported',
    open: (id, { audit }: ImportedEvent) => ({ id, format: 'imported', status: 'done', audit }),
    apply: (session) => session,
    firstEvent: ({ audit }) => ({ type: 'audit-imported', audit }),
  },
};

const foldingOf = (session: StoredSession): Folding<StoredSession> => FOLDINGS[kindOf(session)];

const foldingFrom = (first: StoredEvent | undefined): Folding<StoredSession> | undefined =>
  Object.values(FOLDINGS).find(({ startsWith }) => startsWith === first?.type);

export const isStart = (event: StoredEvent): boolean => foldingFrom(event) !== undefined;

export const firstEventOf = (session: StoredSession): StoredEvent => foldingOf(session).firstEvent(session);

/** The event must come from the session's own format. */
export function applyAny<Kind extends AnySession>(session: Kind, event: AnyEvent): Kind {
  return foldingOf(session).apply(session, event) as Kind;
}

export function foldStored(id: string, [first, ...rest]: readonly StoredEvent[]): StoredSession {
  const folding = foldingFrom(first);
  if (!first || !folding) throw new Error(`The log of session ${id} does not begin with its start.`);
  return rest.reduce(folding.apply, folding.open(id, first));
}
