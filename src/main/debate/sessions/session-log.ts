import { randomBytes } from 'node:crypto';
import {
  applyAny,
  firstEventOf,
  foldStored,
  isOnOneAsset,
  storedEventSchema,
  type AnyEvent,
  type AnySession,
  type StoredEvent,
  type StoredSession,
} from '../../../shared/debate/any-session';
import { FORMAT_NAMES } from '../../../shared/debate/seats';
import type { Dossier } from '../../../shared/dossier/dossier';
import { badInput } from '../../../shared/errors';
import type { Candle } from '../../../shared/market';
import type { Session } from '../../../shared/debate/session';
import type { SessionSummary } from '../../../shared/debate/session-views';
import { isoTime, type Clock } from '../../../shared/time';
import type { Database } from '../../store/database';
import { formatOf } from '../formats';
import { absenceOf, ACTUAL, KEPT, LISTED, NOT_IMPORTED, pastVerdicts, queueForSearch } from './queries';
import { loadCandles, saveCandles } from './candle-sets';

export function newSessionId(): string {
  return randomBytes(6).toString('hex');
}

export interface SessionCandles {
  bars: readonly Candle[];
  daily: readonly Candle[] | null;
}

const NO_CANDLES: SessionCandles = { bars: [], daily: null };

/** Sessions as append-only logs of events, with an index for lists. */
export class SessionLog {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** Runs `work` under the write lock, all or nothing. */
  atomically<Result>(work: () => Result): Result {
    return this.database.transaction(work).immediate();
  }

  /** Stores a session that has just been opened, and then any `events` that have followed. */
  create(session: StoredSession, { bars, daily } = NO_CANDLES, events: readonly AnyEvent[] = []): void {
    const summary = formatOf(session).summarise(session, isoTime(this.clock.now()));
    this.atomically(() => {
      this.database
        .prepare(
          `INSERT INTO sessions (id, symbol, status, summary_json, candles_hash, daily_hash)
           VALUES (?, ?, ?, ?, ?, ?)`,
        )
        .run(
          session.id,
          summary.symbol,
          session.status,
          JSON.stringify(summary),
          saveCandles(this.database, bars),
          daily && saveCandles(this.database, daily),
        );
      this.insert(session.id, firstEventOf(session));
      events.reduce((current, event) => this.append(current, event), session as AnySession);
    });
  }

  /** `session` is the log as it stands. Returns it with the event applied. */
  append<Kind extends AnySession>(session: Kind, event: AnyEvent): Kind {
    const next = applyAny(session, event);
    this.atomically(() => {
      this.insert(session.id, event);
      const summary = formatOf(next).summarise(next, this.summary(session.id).createdAt);
      this.database
        .prepare('UPDATE sessions SET status = ?, summary_json = ? WHERE id = ?')
        .run(next.status, JSON.stringify(summary), session.id);
    });
    return next;
  }

  events(id: string, from = 0): StoredEvent[] {
    return this.database
      .prepare<[string, number], string>(
        'SELECT json FROM events WHERE session_id = ? AND seq >= ? ORDER BY seq',
      )
      .pluck()
      .all(id, from)
      .map((json) => storedEventSchema.parse(JSON.parse(json)));
  }

  readAny(id: string): StoredSession {
    return foldStored(id, this.events(this.summary(id).id));
  }

  read(id: string): Session {
    const session = this.readAny(id);
    if (isOnOneAsset(session)) return session;
    const format = FORMAT_NAMES[this.summary(id).format].toLowerCase();
    throw badInput(`Session ${id} is a ${format} debate; give one on a single asset.`);
  }

  lastEventAt(id: string): string {
    const latest = this.database.prepare<[string], number>('SELECT MAX(at) FROM events WHERE session_id = ?');
    return isoTime(latest.pluck().get(id) ?? 0);
  }

  /** None is later than the session's as-of time. `daily` is empty for a session that had no daily bars. */
  candles(id: string, set: keyof SessionCandles = 'bars'): Candle[] {
    return loadCandles(this.database, id, set);
  }

  summary(id: string): SessionSummary {
    const [summary] = this.summaries(`id = ? AND ${KEPT}`, [id]);
    if (!summary) throw absenceOf(this.database, id);
    return summary;
  }

  /** False for a session that is deleted, or never was. */
  has(id: string): boolean {
    return this.summaries(`id = ? AND ${KEPT}`, [id]).length > 0;
  }

  /** True in the bin too. What an imported session says of dates, prices and addresses is only its file's claim. */
  isImported(id: string): boolean {
    return this.summaries(`id = ? AND NOT ${NOT_IMPORTED}`, [id]).length > 0;
  }

  /** Takes the session out of the bin, if it is there. False when it is not stored at all. */
  revive(id: string): boolean {
    return this.database.prepare('UPDATE sessions SET deleted_at = NULL WHERE id = ?').run(id).changes > 0;
  }

  /** Newest first, here and below. Without the sessions of backtests. */
  list(): SessionSummary[] {
    return this.summaries(LISTED);
  }

  running(): SessionSummary[] {
    return this.summaries("status = 'running'");
  }

  /** The runs of one debate. */
  ofGroup(group: string): SessionSummary[] {
    return this.summaries(`summary_json ->> 'sampleGroup' = ? AND ${KEPT}`, [group]);
  }

  whatIfsOf(id: string): SessionSummary[] {
    return this.summaries(`summary_json ->> '$.hypothetical.of' = ? AND ${KEPT}`, [id]);
  }

  /** The symbol's last actual debate on a market's prices. */
  lastOnMarket(symbol: string): SessionSummary | undefined {
    const onMarket = "summary_json ->> 'origin' IN ('exchange', 'yahoo')";
    return this.summaries(`symbol = ? AND ${ACTUAL} AND ${onMarket}`, [symbol], 1)[0];
  }

  pastVerdicts(dossier: Dossier, candles: readonly Candle[], exceptId: string | null): SessionSummary[] {
    return pastVerdicts(this.database, dossier, candles, exceptId);
  }

  private summaries(where: string, values: string[] = [], limit = -1): SessionSummary[] {
    return this.database
      .prepare<string[], string>(
        `SELECT summary_json FROM sessions WHERE ${where} ORDER BY number DESC LIMIT ${limit}`,
      )
      .pluck()
      .all(...values)
      .map((json) => JSON.parse(json) as SessionSummary);
  }

  private insert(id: string, event: StoredEvent): void {
    // Parsed first, so that nothing is stored that could not be read back.
    const json = JSON.stringify(storedEventSchema.parse(event));
    this.database
      .prepare(
        `INSERT INTO events (session_id, seq, at, json)
         SELECT @id, COALESCE(MAX(seq) + 1, 0), @at, @json FROM events WHERE session_id = @id`,
      )
      .run({ id, at: this.clock.now(), json });
    queueForSearch(this.database, id);
  }
}
