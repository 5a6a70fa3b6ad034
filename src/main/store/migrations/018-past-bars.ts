import type Sqlite from 'better-sqlite3';
import { restatedOnSleeve } from '../../../shared/backtest/sleeve';
import type { StoredEvent } from '../../../shared/debate/any-session';
import type { Terms } from '../../../shared/debate/events';

const FILLS = `
  -- Gzipped JSON: one asset's fills, and what its sleeve held at the end.
  CREATE TABLE backtest_fills (
    backtest_id TEXT NOT NULL REFERENCES backtests (id) ON DELETE CASCADE,
    asset INTEGER NOT NULL,
    gzip BLOB NOT NULL,
    PRIMARY KEY (backtest_id, asset)
  ) STRICT;
`;

/** A what-if took its capital from its original. */
const SIZED_BY_BACKTESTS = `
  WITH decisions AS (SELECT id FROM sessions WHERE summary_json ->> 'startedBy' = 'backtest')
  SELECT id FROM sessions WHERE id IN decisions OR summary_json ->> '$.hypothetical.of' IN decisions
`;

/** Adds the table of fills, and restates each backtest's session on the sleeve that it traded. */
export function restateBacktests(database: Sqlite.Database): void {
  database.exec(FILLS);
  const sized = database.prepare<[string], { seq: number; json: string }>(
    `SELECT seq, json FROM events
     WHERE session_id = ? AND json ->> 'type' IN ('started', 'rules-verdict', 'verdict') ORDER BY seq`,
  );
  const update = database.prepare('UPDATE events SET json = ? WHERE session_id = ? AND seq = ?');
  for (const id of database.prepare<[], string>(SIZED_BY_BACKTESTS).pluck().all()) {
    let terms: Terms | undefined;
    for (const { seq, json } of sized.all(id)) {
      const event = JSON.parse(json) as StoredEvent;
      if (event.type === 'started') terms = event.terms;
      if (terms) update.run(JSON.stringify(restatedOnSleeve(event, terms)), id, seq);
    }
  }
}
