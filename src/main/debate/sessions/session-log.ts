import { randomBytes } from 'node:crypto';
import { badInput } from '../../../shared/errors';
import { eventSchema, type SessionEvent } from '../../../shared/events';
import type { Candle } from '../../../shared/market';
import { applyEvent, foldEvents, type Session } from '../../../shared/session';
import type { SessionSummary } from '../../../shared/session-views';
import { isoTime, type Clock } from '../../../shared/time';
import type { Database } from '../../store/database';
import { loadCandles, saveCandles } from './candle-sets';
import { summarise } from './summary';

export function newSessionId(): string {
  return randomBytes(6).toString('hex');
}

export interface SessionCandles {
  bars: readonly Candle[];
  daily: readonly Candle[] | null;
}

/** Sessions as append-only logs of events, with an index for lists. */
export class SessionLog {
  private readonly database: Database;
  private readonly clock: Clock;

  constructor(database: Database, clock: Clock) {
    this.database = database;
    this.clock = clock;
  }

  /** Runs `work` under the write lock, all or nothing. */
  atomically<Result>(work: () => Result): Result {
    return this.database.transaction(work).immediate();
  }

  create(session: Session, { bars, daily }: SessionCandles): void {
    this.atomically(() => {
      this.database
        .prepare(
          `INSERT INTO sessions (id, symbol, status, summary_json, candles_hash, daily_hash)
           VALUES (?, ?, ?, ?, ?, ?)`,
        )
        .run(
          session.id,
          session.symbol,
          session.status,
          JSON.stringify(summarise(session, isoTime(this.clock.now()))),
          saveCandles(this.database, bars),
          daily && saveCandles(this.database, daily),
        );
      this.insert(session.id, { type: 'started', dossier: session.dossier, terms: session.terms });
    });
  }

  /** `session` is the log as it stands. Returns it with the event applied. */
  append(session: Session, event: SessionEvent): Session {
    const next = applyEvent(session, event);
    this.atomically(() => {
      this.insert(session.id, event);
      this.database
        .prepare('UPDATE sessions SET status = ?, summary_json = ? WHERE id = ?')
        .run(next.status, JSON.stringify(summarise(next, this.summary(session.id).createdAt)), session.id);
    });
    return next;
  }

  events(id: string, from = 0): SessionEvent[] {
    return this.database
      .prepare<[string, number], string>(
        'SELECT json FROM events WHERE session_id = ? AND seq >= ? ORDER BY seq',
      )
      .pluck()
      .all(id, from)
      .map((json) => eventSchema.parse(JSON.parse(json)));
  }

  read(id: string): Session {
    return foldEvents(id, this.events(this.summary(id).id));
  }

  candles(id: string): Candle[] {
    return loadCandles(this.database, id);
  }

  summary(id: string): SessionSummary {
    const [summary] = this.summaries('id = ?', id);
    if (!summary) throw badInput(`There is no session "${id}". "rostrum sessions list" shows the ids.`);
    return summary;
  }

  /** Newest first, here and below. */
  list(): SessionSummary[] {
    return this.summaries('TRUE');
  }

  running(): SessionSummary[] {
    return this.summaries("status = 'running'");
  }

  ofSymbol(symbol: string): SessionSummary[] {
    return this.summaries('symbol = ?', symbol);
  }

  private summaries(where: string, ...values: string[]): SessionSummary[] {
    return this.database
      .prepare<string[], string>(`SELECT summary_json FROM sessions WHERE ${where} ORDER BY number DESC`)
      .pluck()
      .all(...values)
      .map((json) => JSON.parse(json) as SessionSummary);
  }

  private insert(id: string, event: SessionEvent): void {
    // Parsed first, so that nothing is stored that could not be read back.
    const json = JSON.stringify(eventSchema.parse(event));
    this.database
      .prepare(
        `INSERT INTO events (session_id, seq, at, json)
         SELECT @id, COALESCE(MAX(seq) + 1, 0), @at, @json FROM events WHERE session_id = @id`,
      )
      .run({ id, at: this.clock.now(), json });
  }
}
