import type { SessionSummary } from '../../../shared/debate/session-views';
import type { Dossier } from '../../../shared/dossier/dossier';
import type { Candle } from '../../../shared/market';
import { isoTime } from '../../../shared/time';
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
