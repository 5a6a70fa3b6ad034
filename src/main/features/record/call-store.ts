import { textOf, withParts, type Message } from '../../../shared/message';
import type { Parts } from '../../../shared/message-parts';
import {
  horizonEnd,
  type Call,
  type CallResult,
  type Outcome,
  type RecordKind,
} from '../../../shared/record/call';
import type { Database } from '../../store/database';
import type { PriceSource } from './price-source';

export interface StoredCall {
  sessionId: string;
  hasSession: boolean;
  record: RecordKind;
  question: string;
  repeatOf: string | null;
  call: Call;
  result: CallResult | null;
  outcome: Outcome | null;
  scoredAtMs: number | null;
  problem: string | null;
  parts: Parts | null;
}

export interface DueCall {
  sessionId: string;
  call: Call;
  source: PriceSource;
  /** When a source outside was last asked for its prices. */
  askedAtMs: number | null;
}

/** Narrows the calls that are due. */
export interface DueFilter {
  sessionId?: string;
  symbol?: string;
  /** Those never tried, and all on this symbol. */
  untriedOr?: string;
  /** Those whose source has not been asked since this time. */
  unaskedSinceMs?: number;
}

const CONDITIONS: Record<keyof DueFilter, string> = {
  sessionId: 'session_id = @sessionId',
  symbol: 'symbol = @symbol',
  untriedOr: '(problem IS NULL OR symbol = @untriedOr)',
  unaskedSinceMs: '(asked_at IS NULL OR asked_at <= @unaskedSinceMs)',
};

type Row<Whole, Parsed extends keyof Whole> = Omit<Whole, Parsed> & Record<Parsed, string>;

/** The calls of all three records. */
export class CallStore {
  constructor(private readonly database: Database) {}

  /** Finished sessions that have not been looked at, oldest first, those in the bin included. */
  unseenSessions(limit = -1): string[] {
    return this.database
      .prepare<[number], string>(
        "SELECT id FROM sessions WHERE status = 'done' AND enrolled = 0 ORDER BY number LIMIT ?",
      )
      .pluck()
      .all(limit);
  }

  exclude(sessionId: string, reason: string): void {
    this.database.prepare('INSERT OR IGNORE INTO uncalled_sessions VALUES (?, ?)').run(sessionId, reason);
    this.markSeen(sessionId);
  }

  private markSeen(sessionId: string): void {
    this.database.prepare('UPDATE sessions SET enrolled = 1 WHERE id = ?').run(sessionId);
  }

  exclusion(sessionId: string): string | null {
    const reason = this.database.prepare<[string], string>(
      'SELECT reason FROM uncalled_sessions WHERE session_id = ?',
    );
    return reason.pluck().get(sessionId) ?? null;
  }

  add(entry: Pick<StoredCall, 'sessionId' | 'record' | 'question' | 'call'>, source: PriceSource): void {
    const { call } = entry;
    this.database
      .prepare(
        `INSERT OR IGNORE INTO calls (session_id, symbol, record, question, repeat_of, due_at, call_json, source_json)
         VALUES (@sessionId, @symbol, @record, @question,
           (SELECT session_id FROM calls WHERE question = @question AND record = @record AND repeat_of IS NULL),
           @dueAt, @call, @source)`,
      )
      .run({
        ...entry,
        symbol: call.symbol,
        dueAt: horizonEnd(call),
        call: JSON.stringify(call),
        source: JSON.stringify(source),
      });
    this.markSeen(entry.sessionId);
  }

  /** Not yet scored, with a horizon that ends by that time. */
  due(byMs: number, filter: DueFilter = {}): DueCall[] {
    const where = Object.keys(filter).map((key) => `AND ${CONDITIONS[key as keyof DueFilter]}`);
    return this.database
      .prepare<[object], Row<DueCall, 'call' | 'source'>>(
        `SELECT session_id AS sessionId, call_json AS call, source_json AS source, asked_at AS askedAtMs
         FROM calls WHERE result IS NULL AND due_at <= @byMs ${where.join(' ')} ORDER BY due_at`,
      )
      .all({ byMs, ...filter })
      .map((row) => ({
        ...row,
        call: JSON.parse(row.call) as Call,
        source: JSON.parse(row.source) as PriceSource,
      }));
  }

  /** A score is final: later revisions of the prices don't reach it. */
  score(sessionId: string, outcome: Outcome, result: CallResult, nowMs: number): void {
    this.database
      .prepare(
        `UPDATE calls SET result = ?, outcome_json = ?, scored_at = ?, problem = NULL, problem_json = NULL
         WHERE session_id = ? AND result IS NULL`,
      )
      .run(result, JSON.stringify(outcome), nowMs, sessionId);
  }

  postpone(sessionId: string, problem: Message, askedAtMs: number | null): void {
    const { parts } = withParts(problem);
    this.database
      .prepare(
        'UPDATE calls SET problem = ?, problem_json = ?, asked_at = ? WHERE session_id = ? AND result IS NULL',
      )
      .run(textOf(problem), parts ? JSON.stringify(parts) : null, askedAtMs, sessionId);
  }

  /** Oldest first. */
  all(): StoredCall[] {
    return this.select('TRUE');
  }

  ofSession(sessionId: string): StoredCall | null {
    return this.select('session_id = @sessionId', { sessionId })[0] ?? null;
  }

  select(where: string, values: object = {}, order = 'number'): StoredCall[] {
    return this.database
      .prepare<[object], Row<StoredCall, 'call' | 'outcome' | 'parts'>>(
        `SELECT session_id AS sessionId, record, question, repeat_of AS repeatOf, call_json AS call, result,
           COALESCE(outcome_json, 'null') AS outcome, scored_at AS scoredAtMs, problem,
           COALESCE(problem_json, 'null') AS parts,
           EXISTS (SELECT 1 FROM sessions WHERE id = session_id AND deleted_at IS NULL) AS hasSession
         FROM calls WHERE ${where} ORDER BY ${order}`,
      )
      .all(values)
      .map((row) => ({
        ...row,
        hasSession: Boolean(row.hasSession),
        call: JSON.parse(row.call) as Call,
        outcome: JSON.parse(row.outcome) as Outcome | null,
        parts: JSON.parse(row.parts) as Parts | null,
      }));
  }
}
