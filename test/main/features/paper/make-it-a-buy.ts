import { openDatabase } from '../../../../src/main/store/database';

/** Rewrites a stored verdict, so that the paper account can follow it whatever the invented prices gave. */
export function makeItABuy(home: string, sessionId: string): void {
  const database = openDatabase(home);
  database
    .prepare(
      `UPDATE events SET json = json_set(json, '$.verdict.action', 'BUY', '$.verdict.shareOfCapital', 10)
       WHERE session_id = ? AND json ->> 'type' = 'verdict'`,
    )
    .run(sessionId);
  database.close();
}
