import { badInput } from '../../../shared/errors';
import { BIN_DAYS } from '../../../shared/library/views';
import { DAY_MS } from '../../../shared/time';
import { absenceOf } from '../../debate/sessions/queries';
import type { Engine } from '../engine';

interface Binned {
  number: number;
  id: string;
  bars: string;
  daily: string | null;
}

/** Charges and scored calls are not among these: they outlive the session. Tags and notes go by cascade. */
const ERASURES = [
  'DELETE FROM model_replies WHERE session_id = @id',
  'DELETE FROM events WHERE session_id = @id',
  'DELETE FROM session_search WHERE rowid = @number',
  'DELETE FROM sessions WHERE id = @id',
  `DELETE FROM candle_sets WHERE hash IN (@bars, @daily)
     AND NOT EXISTS (SELECT 1 FROM sessions WHERE candles_hash = hash)
     AND NOT EXISTS (SELECT 1 FROM sessions WHERE daily_hash = hash)`,
  'INSERT OR REPLACE INTO erased_sessions VALUES (@id, @now)',
];

const MANY_SESSIONS = 20;

/** Deleted sessions, which can be restored until they are erased. */
export class Bin {
  constructor(private readonly parts: Engine) {}

  /** All or none. */
  put(ids: readonly string[]): void {
    const { database, log, running, clock } = this.parts;
    running.failAbandoned();
    log.atomically(() => {
      for (const id of new Set(ids)) {
        if (log.summary(id).status === 'running') {
          throw badInput(`Session ${id} is still running; stop it or let it end, then delete it.`);
        }
        database.prepare('UPDATE sessions SET deleted_at = ? WHERE id = ?').run(clock.now(), id);
      }
    });
  }

  /** All or none. A session that is not deleted stays as it is. */
  restore(ids: readonly string[]): void {
    const { database, log } = this.parts;
    log.atomically(() => {
      for (const id of ids) if (!log.revive(id)) throw absenceOf(database, id);
    });
  }

  /** Returns how many sessions it erased. */
  empty(): number {
    return this.erase(Number.MAX_SAFE_INTEGER);
  }

  /** The same for a window, which leaves a full bin to the worker. */
  emptyOffThread(): Promise<number> {
    return this.eraseOffThread(Number.MAX_SAFE_INTEGER);
  }

  eraseExpired(): number {
    return this.erase(this.expiredByMs());
  }

  eraseExpiredOffThread(): Promise<number> {
    return this.eraseOffThread(this.expiredByMs());
  }

  /** Erases the sessions that were deleted by that time. */
  erase(deletedBy: number): number {
    const { database, log, clock, record } = this.parts;
    const due = database.prepare<[number], Binned>(
      'SELECT number, id, candles_hash AS bars, daily_hash AS daily FROM sessions WHERE deleted_at <= ?',
    );
    if (!due.get(deletedBy)) return 0;
    // A verdict that is not in the record yet could otherwise be erased before it is scored.
    record.enrol();
    const erasures = ERASURES.map((sql) => database.prepare(sql));
    // Otherwise the words would stay in the file's free pages, and travel in every backup.
    database.pragma('secure_delete = ON');
    try {
      return log.atomically(() => {
        const sessions = due.all(deletedBy);
        for (const session of sessions)
          erasures.forEach((step) => step.run({ ...session, now: clock.now() }));
        return sessions.length;
      });
    } finally {
      database.pragma('secure_delete = OFF');
    }
  }

  private expiredByMs(): number {
    return this.parts.clock.now() - BIN_DAYS * DAY_MS;
  }

  private async eraseOffThread(deletedBy: number): Promise<number> {
    const { database, reader } = this.parts;
    const beyond = `SELECT 1 FROM sessions WHERE deleted_at <= ? LIMIT 1 OFFSET ${MANY_SESSIONS}`;
    const areMany = database.prepare(beyond).get(deletedBy) !== undefined;
    return reader.writeIf(areMany, 'erase', deletedBy) ?? this.erase(deletedBy);
  }
}
