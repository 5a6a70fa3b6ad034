import type { Database } from '../../store/database';
import { readNotes } from './notes';
import type { Records, SourceFile } from './records';

type FileRow = Omit<SourceFile, 'accounts' | 'securities'> & { accounts: string; securities: string };

function readFiles(database: Database): SourceFile[] {
  return database
    .prepare<[], FileRow>(
      `SELECT id, name, layout, imported_on AS importedOn, accounts_json AS accounts,
         securities_json AS securities FROM portfolio_imports ORDER BY id`,
    )
    .all()
    .map((row) => ({ ...row, accounts: JSON.parse(row.accounts), securities: JSON.parse(row.securities) }));
}

/** The stored portfolio at one moment, with the user's edits applied. */
export function readRecords(database: Database): Records {
  return database.transaction((): Records => {
    const files = readFiles(database);
    const entries = database
      .prepare<[], { id: number; json: string }>(
        `SELECT id, coalesce(edited_json, json) AS json FROM portfolio_rows
         WHERE kind = 'entry' AND NOT removed ORDER BY id`,
      )
      .all();
    const others = database
      .prepare<[], { id: number; key: string; kind: string; json: string; importId: number }>(
        `SELECT id, key, kind, coalesce(edited_json, json) AS json, import_id AS importId
         FROM portfolio_rows CROSS JOIN portfolio_row_sources ON row_id = id
         WHERE kind != 'entry' AND NOT removed ORDER BY id`,
      )
      .all();
    const records: Records = {
      files,
      entries: entries.map(({ id, json }) => ({ id, entry: JSON.parse(json) })),
      holdings: [],
      skipped: [],
      notes: readNotes(database),
    };
    for (const { id, key, kind, json, importId } of others) {
      const file = files.find((one) => one.id === importId);
      if (!file) continue;
      if (kind === 'holding') records.holdings.push({ id, holding: JSON.parse(json), file });
      else if (records.skipped.at(-1)?.key !== key)
        records.skipped.push({ key, row: JSON.parse(json), file });
    }
    return records;
  })();
}
