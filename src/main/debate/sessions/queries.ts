import type { SessionSummary } from '../../../shared/debate/session-views';
import type { Dossier } from '../../../shared/dossier/dossier';
import { badInput, type RostrumError } from '../../../shared/errors';
import { BIN_DAYS } from '../../../shared/library/views';
import type { Candle } from '../../../shared/market';
import { aside, say } from '../../../shared/message';
import { DAY_MS, isoDate, isoTime } from '../../../shared/time';
import type { Database } from '../../store/database';

// SQL conditions on `sessions`, spelt as its partial indexes spell them.

export const KEPT = 'deleted_at IS NULL';

const NOT_OF_BACKTEST = "summary_json ->> 'startedBy' IS NOT 'backtest'";

/** What lists show unless asked for more. */
export const LISTED = `${KEPT} AND ${NOT_OF_BACKTEST}`;

export const NOT_IMPORTED = "summary_json ->> 'imported' IS NULL";

/** A debate that was run here on the facts as they were, and not a step of a backtest. */
export const ACTUAL = `${LISTED} AND summary_json ->> 'hypothetical' IS NULL AND ${NOT_IMPORTED}`;

/** Call it in the transaction that changes a session's words. Indexing waits, so that no debate does. */
export function queueForSearch(database: Database, id: string): void {
  database
    .prepare(
      `INSERT OR IGNORE INTO unindexed_sessions
       SELECT number, summary_json ->> 'startedBy' IS 'backtest' FROM sessions WHERE id = ?`,
    )
    .run(id);
}

/**
 * The latest verdict on each of the candles, newest first. It seeks once for each verdict that it returns, so its
 * time does not grow with the number of sessions.
 */
export function pastVerdicts(
  database: Database,
  { symbol, origin, asOf }: Dossier,
  candles: readonly Candle[],
  exceptId: string | null,
): SessionSummary[] {
  const latestUpTo = database
    .prepare<[string, number, string, string | null], string>(
      `SELECT summary_json FROM sessions INDEXED BY sessions_with_verdict
       WHERE ${ACTUAL} AND summary_json ->> 'verdict' IS NOT NULL AND symbol = ?
         AND (summary_json ->> 'origin' = 'sample') = ? AND summary_json ->> 'asOf' <= ? AND id IS NOT ?
       ORDER BY summary_json ->> 'asOf' DESC, number DESC LIMIT 1`,
    )
    .pluck();
  const found: SessionSummary[] = [];
  let [upTo, bar] = [asOf, candles.length - 1];
  for (;;) {
    const json = latestUpTo.get(symbol, Number(origin.kind === 'sample'), upTo, exceptId);
    if (!json) return found;
    const summary = JSON.parse(json) as SessionSummary;
    const seenUntil = Date.parse(summary.asOf);
    while ((candles[bar]?.closedAt ?? -Infinity) > seenUntil) bar--;
    const lastSeen = candles[bar--];
    if (!lastSeen) return found;
    found.push(summary);
    upTo = isoTime(lastSeen.closedAt - 1);
  }
}

/** Says why a session can't be opened: it is in the bin, it is gone for good, or it never was. */
export function absenceOf(database: Database, id: string): RostrumError {
  const timeOf = (sql: string): number | undefined => database.prepare<[string], number>(sql).pluck().get(id);
  const deletedAt = timeOf('SELECT deleted_at FROM sessions WHERE id = ? AND deleted_at IS NOT NULL');
  if (deletedAt !== undefined) {
    return badInput(
      `Session ${id} was deleted on ${isoDate(deletedAt)}. Until ${isoDate(deletedAt + BIN_DAYS * DAY_MS)} you can restore it from the bin, under Sessions.`,
    );
  }
  const erasedAt = timeOf('SELECT at FROM erased_sessions WHERE id = ?');
  return badInput(
    erasedAt === undefined
      ? say`There is no session "${id}".${aside(' "rostrum sessions list" shows the ids.', { inWindow: '' })}`
      : `Session ${id} was deleted for good on ${isoDate(erasedAt)}. Only an earlier backup still has it.`,
  );
}
