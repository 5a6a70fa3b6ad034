import { foldStored, type StoredSession } from '../../../../shared/debate/any-session';
import { FORMAT_NAMES } from '../../../../shared/debate/seats';
import type { SessionSummary } from '../../../../shared/debate/session-views';
import type { FollowUp } from '../../../../shared/followup/follow-up';
import type { Journal } from '../../../../shared/library/journal';
import { readFollowUps } from '../../../debate/followup/store';
import { passagesIn } from '../../../debate/format';
import { formatOf } from '../../../debate/formats';
import type { SessionLog } from '../../../debate/sessions/session-log';
import type { Database } from '../../../store/database';
import { readJournal } from '../journals';
import { indexedWords } from '../../../platform/words';

/** Few enough that neither the window nor another writer notices the wait. */
const BATCH = 10;

/** A debate, and what was asked of it afterwards. */
interface Discussion {
  session: StoredSession;
  followUps: FollowUp[];
}

/** What a search looks through, one passage to a line. The user's own words come first, for the snippet. */
function searchedText(summary: SessionSummary, journal: Journal, stored: Discussion | null): string {
  const { id, symbol, name, verdict, plan, format, asOf, models } = summary;
  const passages = [
    journal.tags.join(', '),
    journal.did,
    journal.note,
    `${symbol} ${name ?? ''}`,
    verdict?.headline ?? plan,
    ...(stored
      ? [...formatOf(stored.session).searchedText(stored.session), ...passagesIn(stored.followUps)]
      : []),
    [FORMAT_NAMES[format], asOf.slice(0, 10), ...models, id].join(', '),
  ];
  const lines = passages.map((passage) => passage?.normalize('NFC').replace(/\s+/g, ' ').trim());
  return [...new Set(lines)].filter(Boolean).join('\n');
}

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
  private readable(id: string): Discussion | null {
    try {
      return { session: foldStored(id, this.log.events(id)), followUps: readFollowUps(this.database, id) };
    } catch {
      return null;
    }
  }
}
