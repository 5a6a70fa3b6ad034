import { foldStored } from '../../../../shared/debate/any-session';
import type { SessionSummary } from '../../../../shared/debate/session-views';
import { readFollowUps } from '../../../debate/followup/store';
import type { SessionLog } from '../../../debate/sessions/session-log';
import type { Database } from '../../../store/database';
import { readJournal } from '../journals';
import { searchedText, type Spoken } from './session-text';
import { indexedWords } from './words';

/** Few enough that neither the window nor another writer notices the wait. */
const BATCH = 10;

/** Works off the sessions that have changed since they were indexed. Backtests' come last, and only when asked. */
export class SearchIndex {
  constructor(
    private readonly database: Database,
    private readonly log: SessionLog,
  ) {}

  waiting(backtests: boolean): number {
    const count = this.database.prepare<[number], number>(
      'SELECT count(*) FROM unindexed_sessions WHERE backtest <= ?',
    );
    return count.pluck().get(Number(backtests)) ?? 0;
  }

  /** Indexes the newest few. False when there were none. */
  step(backtests: boolean): boolean {
    const next = this.database.prepare<[number], { number: number; json: string }>(
      `SELECT number, summary_json AS json FROM unindexed_sessions CROSS JOIN sessions USING (number)
       WHERE backtest <= ? ORDER BY backtest, unindexed_sessions.number DESC LIMIT ${BATCH}`,
    );
    if (!next.get(Number(backtests))) return false;
    this.log.atomically(() => {
      for (const { number, json } of next.all(Number(backtests))) this.index(number, JSON.parse(json));
    });
    return true;
  }

  private index(number: number, summary: SessionSummary): void {
    const text = searchedText(summary, readJournal(this.database, summary.id), this.readable(summary.id));
    this.database
      .prepare('INSERT OR REPLACE INTO session_search (rowid, words, text) VALUES (?, ?, ?)')
      .run(number, indexedWords(text), text);
    this.database.prepare('DELETE FROM unindexed_sessions WHERE number = ?').run(number);
  }

  /** A log that can't be read must not stop every search. Its session is still found by its name and notes. */
  private readable(id: string): Spoken | null {
    try {
      return { session: foldStored(id, this.log.events(id)), followUps: readFollowUps(this.database, id) };
    } catch {
      return null;
    }
  }
}
