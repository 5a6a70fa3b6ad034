import { isoTime, startOfDay } from '../../../../shared/time';
import type { AlertQuery } from '../../../../shared/watch/api';
import type { Alert } from '../../../../shared/watch/views';
import { KEPT } from '../../../debate/sessions/queries';
import type { Database } from '../../../store/database';

export const WAITING = 'waiting';

export type AlertContent = Omit<Alert, 'id' | 'symbol' | 'at' | 'read'>;

export interface StoredAlert {
  id: number;
  entryId: number;
  symbol: string;
  atMs: number;
  /** When it took a place among the day's model debates. */
  modelAt: number | null;
  /** `WAITING`, or the id of its model debate while that runs. */
  modelTurn: string | null;
  content: AlertContent;
}

interface Row extends Omit<StoredAlert, 'content'> {
  isRead: number;
  hasSession: number;
  json: string;
}

function select(database: Database, clause: string, values: Record<string, unknown> = {}): Row[] {
  const sql = `SELECT id, entry_id AS entryId, symbol, at AS atMs, is_read AS isRead,
                      model_at AS modelAt, model_turn AS modelTurn, json,
                      EXISTS (SELECT 1 FROM sessions WHERE sessions.id = watch_alerts.json ->> '$.sessionId' AND ${KEPT}) AS hasSession
               FROM watch_alerts ${clause}`;
  return database.prepare<[Record<string, unknown>], Row>(sql).all(values);
}

function shown({ id, symbol, atMs, isRead, hasSession, json }: Row): Alert {
  const content = JSON.parse(json) as AlertContent;
  const sessionId = hasSession ? content.sessionId : null;
  return { id, symbol, at: isoTime(atMs), ...content, sessionId, read: isRead === 1 };
}

/** Newest first. */
export function readInbox(database: Database, query: AlertQuery): Alert[] {
  const { unreadOnly = false, symbol = null, before = Number.MAX_SAFE_INTEGER, limit = 100 } = query;
  const clause = `WHERE id < @before ${unreadOnly ? 'AND NOT is_read' : ''}
                  AND (@symbol IS NULL OR symbol = @symbol COLLATE NOCASE) ORDER BY id DESC LIMIT @limit`;
  return select(database, clause, { symbol, before, limit }).map(shown);
}

export function readAlert(database: Database, id: number): Alert | undefined {
  return select(database, 'WHERE id = @id', { id }).map(shown)[0];
}

/** By entry. */
export function newestAlerts(database: Database): Map<number, Alert> {
  const clause = `WHERE id IN (SELECT (SELECT max(id) FROM watch_alerts WHERE entry_id = entry.id)
                               FROM watch_entries AS entry)`;
  return new Map(select(database, clause).map((row) => [row.entryId, shown(row)]));
}

/** The alerts whose model debate is waiting or running, oldest first. */
export function queuedForModel(database: Database): StoredAlert[] {
  return select(database, 'WHERE model_turn IS NOT NULL ORDER BY id').map(({ json, ...row }) => ({
    ...row,
    content: JSON.parse(json) as AlertContent,
  }));
}

/** Without an id it is added. Returns the id. */
export function saveAlert(database: Database, alert: Omit<StoredAlert, 'id'> & { id?: number }): number {
  const sql = `INSERT INTO watch_alerts (id, entry_id, symbol, at, model_at, model_turn, json)
               VALUES (@id, @entryId, @symbol, @atMs, @modelAt, @modelTurn, @json)
               ON CONFLICT (id) DO UPDATE SET model_at = @modelAt, model_turn = @modelTurn, json = @json
               RETURNING id`;
  const values = {
    ...alert,
    id: alert.id ?? null,
    json: JSON.stringify(alert.content),
  };
  return database.prepare(sql).pluck().get(values) as number;
}

/** Without `ids`, all of them. */
export function markRead(database: Database, ids?: readonly number[]): void {
  const sql = `UPDATE watch_alerts SET is_read = 1 WHERE NOT is_read
               AND (@ids IS NULL OR id IN (SELECT value FROM json_each(@ids)))`;
  database.prepare(sql).run({ ids: ids ? JSON.stringify(ids) : null });
}

export function markUnread(database: Database, id: number): void {
  database.prepare('UPDATE watch_alerts SET is_read = 0 WHERE id = ?').run(id);
}

export function countAlerts(
  database: Database,
  nowMs: number,
): Record<'unread' | 'pending' | 'modelDebatesToday', number> {
  const sql = `SELECT (SELECT count(*) FROM watch_alerts WHERE NOT is_read) AS unread,
                      (SELECT count(*) FROM watch_alerts WHERE model_turn IS NOT NULL) AS pending,
                      (SELECT count(*) FROM watch_alerts WHERE model_at >= ?) AS modelDebatesToday`;
  return database.prepare(sql).get(startOfDay(nowMs)) as ReturnType<typeof countAlerts>;
}

/** When the symbol last had a model debate that gave a verdict or still may; null if it had none since then. */
export function lastModelDebateAt(database: Database, symbol: string, sinceMs: number): number | null {
  const sql = `SELECT max(model_at) FROM watch_alerts WHERE model_at > ? AND symbol = ?
               AND (model_turn IS NOT NULL OR json_array_length(json, '$.models') > 0)`;
  return database.prepare(sql).pluck().get(sinceMs, symbol) as number | null;
}
