import { startTransition, useEffect, useMemo, useState } from 'react';
import { messageOf } from '../../shared/errors';
import type { SessionEvent } from '../../shared/debate/events';
import { modelNames, type FormatName } from '../../shared/debate/seats';
import { foldEvents, type Session } from '../../shared/debate/session';
import type { LiveTurn, SessionUpdate } from '../../shared/debate/session-views';
import { api, useConnection } from '../engine';
import { useSetup } from './setup/setup-store';

/** For each event. A war room has about twice as many. */
const REVEAL_MS: Record<FormatName, number> = { 'bull-bear': 550, 'war-room': 280 };

interface EventLog<Event> {
  events: Event[];
  live: LiveTurn[];
  error: string | null;
  /** Starts watching again, as after a resume. */
  rewatch(): void;
}

interface WatchedSession extends EventLog<SessionEvent> {
  session: Session | null;
  /** Set while a finished debate is still being revealed: shows the rest at once. */
  skip: (() => void) | null;
}

/** Rule agents finish in a blink, so a debate that was just started unfolds at a pace that can be followed. */
function usePace(id: string, events: readonly SessionEvent[]): { shown: number; skip(): void } {
  const [shown, setShown] = useState(() => {
    const isNew = useSetup.getState().justStarted === id;
    return isNew && !matchMedia('(prefers-reduced-motion: reduce)').matches ? 2 : Infinity;
  });
  const [first] = events;
  const isPaced = first?.type === 'started' && modelNames(first.terms.seating).length === 0;
  const waitMs = isPaced && shown < events.length ? REVEAL_MS[first.terms.format] : null;
  useEffect(() => useSetup.setState({ justStarted: null }), []);
  useEffect(() => {
    if (waitMs === null) return;
    const timer = setTimeout(() => setShown(shown + 1), waitMs);
    return () => clearTimeout(timer);
  }, [waitMs, shown]);
  return { shown: isPaced ? shown : Infinity, skip: () => setShown(Infinity) };
}

type Watch<Event> = (
  session: { id: string },
  options: { signal: AbortSignal },
) => Promise<AsyncIterable<SessionUpdate<Event>>>;

/** A session's log as it grows. After a reload or a lost connection it reads the log again from the start. */
export function useEventLog<Event>(id: string, updatesOf: Watch<Event>): EventLog<Event> {
  const [watched, setWatched] = useState<Omit<EventLog<Event>, 'rewatch'>>({
    events: [],
    live: [],
    error: null,
  });
  const [attempt, setAttempt] = useState(0);
  const connected = useConnection(({ status }) => status === 'connected');

  useEffect(() => {
    if (!connected) return;
    const watching = new AbortController();
    const watch = async (): Promise<void> => {
      let log: Event[] = [];
      for await (const update of await updatesOf({ id }, { signal: watching.signal })) {
        if (update.events.length > 0) log = [...log, ...update.events];
        if (watching.signal.aborted) return;
        // A transition is rendered in slices, so that a burst of statements never holds up a click.
        startTransition(() => setWatched({ events: log, live: update.live, error: null }));
      }
    };
    watch().catch((failure: unknown) => {
      if (!watching.signal.aborted) setWatched((last) => ({ ...last, live: [], error: messageOf(failure) }));
    });
    return () => watching.abort();
  }, [id, attempt, connected, updatesOf]);
  return { ...watched, rewatch: () => setAttempt(attempt + 1) };
}

// Each read of `api` makes a new function, which would start the watch again.
const watchSession = api.sessions.watch;

export function useSession(id: string): WatchedSession {
  const log = useEventLog<SessionEvent>(id, watchSession);
  const { events } = log;
  const { shown, skip } = usePace(id, events);
  const session = useMemo(
    () => (events.length > 0 ? foldEvents(id, events.slice(0, shown)) : null),
    [id, events, shown],
  );
  return { ...log, session, skip: shown < events.length ? skip : null };
}
