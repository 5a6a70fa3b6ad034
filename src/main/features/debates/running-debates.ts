import { EventEmitter, once } from 'node:events';
import type { AnySession, StoredEvent, AnyEvent } from '../../../shared/debate/any-session';
import type { SessionEvent } from '../../../shared/debate/events';
import type { SessionUpdate } from '../../../shared/debate/session-views';
import { messageOf, unavailable } from '../../../shared/errors';
import type { SessionCandles } from '../../debate/sessions/session-log';
import { storageFailure } from '../../store/failure';
import { DebateRun, type RunParts } from './debate-run';

/** How often to look for what another process has written. */
const POLL_MS = 400;
/** Tokens that arrive within this time share one update. */
const FRAME_MS = 50;

const ABANDONED = 'Rostrum ended while this debate was running. Resume it to go on from where it stood.';

/** The debates that this process runs, and a view of those that any process runs. */
export class RunningDebates {
  private readonly runs = new Map<string, DebateRun>();
  private readonly unsaved = new Map<string, unknown>();
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private closed = false;

  constructor(private readonly parts: RunParts) {}

  /**
   * Stores new sessions, all or none, and runs them. `events` are those that each has before anyone speaks.
   * Returns at once; the debates go on by themselves.
   */
  start(sessions: readonly AnySession[], candles?: SessionCandles, events?: AnyEvent[]): void {
    const { log, leases } = this.parts;
    log.atomically(() => {
      for (const session of sessions) {
        log.create(session, candles, events);
        leases.take(session.id);
      }
    });
    // Each runs as it was stored, and so exactly as it would after a resume.
    for (const { id } of sessions) this.run(log.readAny(id) as AnySession);
  }

  /** The caller has taken the session's lease. */
  run(session: AnySession): void {
    const { id } = session;
    const changed = (): void => void this.changes.emit(id);
    const run = new DebateRun(session, this.parts, changed);
    this.unsaved.delete(id);
    this.runs.set(id, run);
    void run.finished
      .catch((error: unknown) => this.unsaved.set(id, error))
      .finally(() => {
        if (this.runs.get(id) === run) this.runs.delete(id);
        changed();
      });
  }

  async ruleDebatesOver(): Promise<void> {
    await Promise.allSettled([...this.runs.values()].flatMap((run) => (run.hasModels ? [] : [run.finished])));
  }

  async stop(id: string): Promise<void> {
    const run = this.runs.get(id);
    if (!run) return this.parts.leases.requestStop(id);
    run.stop();
    await run.finished;
  }

  /** Ends the sessions whose process has died, so that none stays "running" for ever. */
  failAbandoned(): void {
    const { log, leases, models } = this.parts;
    for (const { id } of log.running()) {
      if (leases.isLive(id)) continue;
      log.atomically(() => {
        const session = log.readAny(id);
        if (session.status !== 'running' || !leases.take(id)) return;
        const metered = log.append(session, { type: 'usage', usage: models.usage(id) });
        log.append(metered, {
          type: 'failed',
          failure: { message: ABANDONED, fault: null, parts: [ABANDONED] },
        });
        leases.release(id);
      });
    }
  }

  /** Everything so far, then each change, until the session is no longer running. The caller knows its format's events. */
  async *watch<Event extends StoredEvent = SessionEvent>(
    id: string,
    signal?: AbortSignal,
  ): AsyncGenerator<SessionUpdate<Event>> {
    const { log } = this.parts;
    let [seen, shownLive] = [0, ''];
    while (!signal?.aborted && !this.closed) {
      if (this.unsaved.has(id)) {
        const error = this.unsaved.get(id);
        const cause = storageFailure(error)?.message;
        throw unavailable(
          cause
            ? `${cause} Debate ${id} can be resumed from where it stood.`
            : `The debate could not be saved (${messageOf(error)}); mend that, then resume it.`,
          error,
        );
      }
      this.failAbandoned();
      const { status } = log.summary(id);
      const update = { events: log.events(id, seen) as Event[], live: this.runs.get(id)?.live() ?? [] };
      const live = JSON.stringify(update.live);
      const changed = status === 'running' ? this.nextChange(id) : null;
      if (update.events.length > 0 || live !== shownLive) yield update;
      [seen, shownLive] = [seen + update.events.length, live];
      if (!changed) return;
      await changed;
    }
  }

  /** Stops them all; each can be resumed later. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.runs.keys()].map((id) => this.stop(id)));
    this.closed = true;
  }

  private async nextChange(id: string): Promise<void> {
    const { clock } = this.parts;
    const waiting = new AbortController();
    await Promise.race([once(this.changes, id, waiting), clock.sleep(POLL_MS, waiting.signal)]);
    waiting.abort();
    if (
      this.runs
        .get(id)
        ?.live()
        .some(({ progress }) => progress.kind === 'text')
    )
      await clock.sleep(FRAME_MS);
  }
}
