import { hash } from 'node:crypto';
import { badInput } from '../../../shared/errors';
import type { BrokerFile } from '../../../shared/portfolio/broker-file';
import type { PastImport } from '../../../shared/portfolio/views';
import type { Database } from '../../store/database';
import type { KeyedRow } from './records';
import { dateOf } from './rows';

const OWN_ROWS = `SELECT row_id FROM portfolio_row_sources AS mine WHERE import_id = @id AND NOT EXISTS
  (SELECT 1 FROM portfolio_row_sources WHERE row_id = mine.row_id AND import_id != @id)`;

/** What a new file is compared with. */
export interface Known {
  keys: Set<string>;
  /** The accounts that a holdings file has described. */
  withHoldings: Set<string>;
}

export function readKnown(database: Database): Known {
  const distinct = (sql: string): Set<string> => new Set(database.prepare<[], string>(sql).pluck().all());
  return {
    keys: distinct('SELECT key FROM portfolio_rows WHERE key IS NOT NULL'),
    withHoldings: distinct(`SELECT json ->> 'account' FROM portfolio_rows WHERE kind = 'holding'`),
  };
}

/** Call it within a write transaction. Null when these very rows were imported before. */
export function writeImport(
  database: Database,
  { name, read, rows }: { name: string; read: BrokerFile; rows: KeyedRow[] },
  today: string,
): number | null {
  const keys = rows.map(({ key }) => key).sort();
  const digest = hash('sha256', keys.join());
  if (database.prepare('SELECT 1 FROM portfolio_imports WHERE digest = ?').get(digest)) return null;
  const { lastInsertRowid: importId } = database
    .prepare(
      `INSERT INTO portfolio_imports (digest, name, layout, imported_on, accounts_json, securities_json)
       VALUES (?, ?, ?, ?, ?, ?)`,
    )
    .run(digest, name, read.layout, today, JSON.stringify(read.accounts), JSON.stringify(read.securities));

  const find = database.prepare<[string], number>('SELECT id FROM portfolio_rows WHERE key = ?').pluck();
  const add = database.prepare(
    'INSERT INTO portfolio_rows (key, kind, symbol, date, json) VALUES (?, ?, ?, ?, ?)',
  );
  const link = database.prepare('INSERT INTO portfolio_row_sources (row_id, import_id) VALUES (?, ?)');
  for (const { key, kind, item } of rows) {
    const date = kind === 'skipped' ? null : dateOf(item);
    link.run(
      find.get(key) ?? add.run(key, kind, item.symbol, date, JSON.stringify(item)).lastInsertRowid,
      importId,
    );
  }
  return Number(importId);
}

/** Newest first. */
export function listImports(database: Database): PastImport[] {
  return database
    .prepare<[], PastImport>(
      `WITH sources AS (
         SELECT import_id, count(*) OVER (PARTITION BY row_id) = 1 AS is_own FROM portfolio_row_sources)
       SELECT id, name, layout, imported_on AS importedOn, rows, ownRows FROM portfolio_imports
       JOIN (SELECT import_id, count(*) AS rows, sum(is_own) AS ownRows FROM sources GROUP BY import_id)
         ON import_id = id
       ORDER BY id DESC`,
    )
    .all();
}

/** Takes away the rows that no other import has, with their edits. */
export function undoImport(database: Database, id: number): PastImport {
  return database
    .transaction(() => {
      const undone = listImports(database).find((past) => past.id === id);
      if (!undone) throw badInput(`There is no import ${id}; it may have been undone already.`);
      database.prepare(`DELETE FROM portfolio_rows WHERE id IN (${OWN_ROWS})`).run({ id });
      database.prepare('DELETE FROM portfolio_imports WHERE id = ?').run(id);
      return undone;
    })
    .immediate();
}
