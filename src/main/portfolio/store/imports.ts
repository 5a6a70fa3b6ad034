import { badInput } from '../../../shared/errors';
import type { PastImport } from '../../../shared/portfolio/views';
import type { Database } from '../../store/database';
import { ROW_KINDS, type AnyRow, type RowKind, type Stored } from './read-records';
import type { SourceFile } from './records';
import { dateOf } from './rows';

const OWN_ROWS = `SELECT row_id FROM portfolio_row_sources AS mine WHERE import_id = @id AND NOT EXISTS
  (SELECT 1 FROM portfolio_row_sources WHERE row_id = mine.row_id AND import_id != @id)`;

/** What one file changes in the portfolio's tables. */
export interface ImportPlan {
  file: SourceFile;
  added: Pick<Stored, RowKind>;
  /** Stored rows that the file has too. */
  linked: AnyRow[];
  /** Stored rows that the file gives another account or a currency. */
  corrected: AnyRow[];
  /** Stored rows that the file's new reading replaces. */
  replaced: AnyRow[];
  /** Earlier imports, with their accounts as they are now known. */
  renamed: SourceFile[];
}

/** Whether an earlier import has these very rows. `stored` is as the plan has left it. */
export function repeatsAnImport(
  { file, added, linked, corrected, replaced }: ImportPlan,
  stored: Stored,
): boolean {
  if ([corrected, replaced, ...Object.values(added)].some((rows) => rows.length > 0)) return false;
  const rowsOf = (other: SourceFile): AnyRow[] =>
    ROW_KINDS.flatMap((kind): AnyRow[] => stored[kind]).filter(({ files }) => files.includes(other));
  const numbersIn = ({ accounts }: SourceFile): string[] => accounts.flatMap(({ number }) => number ?? []);
  return (linked[0]?.files ?? []).some(
    (other) =>
      other !== file &&
      !other.isEarly &&
      numbersIn(other).length >= numbersIn(file).length &&
      !file.accounts.some(({ isDoubtful }) => isDoubtful && !other.accounts.some((one) => one.isDoubtful)) &&
      rowsOf(other).length === linked.length &&
      linked.every((row) => row.files.includes(other)),
  );
}

/** Changes whenever the portfolio's tables do. A row's first text changes only with an import, so it need not be read. */
export function revisionOf(database: Database): string {
  const queries = [
    `SELECT seq FROM sqlite_sequence WHERE name IN ('portfolio_imports', 'portfolio_rows') ORDER BY name`,
    'SELECT digest FROM portfolio_imports ORDER BY id',
    'SELECT json FROM portfolio_notes ORDER BY rowid',
    'SELECT id, edited_json, removed FROM portfolio_rows WHERE key IS NULL OR edited_json NOT NULL OR removed',
  ];
  return JSON.stringify(queries.map((sql) => database.prepare(sql).raw().all()));
}

/** Call it within a write transaction. It gives the plan's file and rows their ids. */
export function writeImport(database: Database, plan: ImportPlan): number {
  const { file } = plan;
  const { name, layout, importedOn, accounts, securities } = file;
  file.id = Number(
    database
      .prepare(
        `INSERT INTO portfolio_imports (digest, name, layout, imported_on, accounts_json, securities_json)
         VALUES (hex(randomblob(16)), ?, ?, ?, ?, ?)`,
      )
      .run(name, layout, importedOn, JSON.stringify(accounts), JSON.stringify(securities)).lastInsertRowid,
  );
  const add = database.prepare(
    'INSERT INTO portfolio_rows (key, kind, symbol, date, json) VALUES (?, ?, ?, ?, ?)',
  );
  const link = database.prepare('INSERT INTO portfolio_row_sources (row_id, import_id) VALUES (?, ?)');
  for (const kind of ROW_KINDS) {
    for (const row of plan.added[kind]) {
      const { item } = row;
      const values = [kind, item.symbol, 'why' in item ? null : dateOf(item), JSON.stringify(item)];
      row.id = Number(add.run(`${row.key ?? row.id}@${file.id}`, ...values).lastInsertRowid);
      link.run(row.id, file.id);
    }
  }
  for (const { id } of plan.linked) link.run(id, file.id);

  const correct = database.prepare('UPDATE portfolio_rows SET json = ?, edited_json = ? WHERE id = ?');
  for (const { id, asRead, item } of plan.corrected)
    correct.run(JSON.stringify(asRead), item === asRead ? null : JSON.stringify(item), id);
  const replace = database.prepare('UPDATE portfolio_rows SET removed = 1, replaced_by = ? WHERE id = ?');
  for (const { id } of plan.replaced) replace.run(file.id, id);
  const rename = database.prepare('UPDATE portfolio_imports SET accounts_json = ? WHERE id = ?');
  for (const earlier of plan.renamed) rename.run(JSON.stringify(earlier.accounts), earlier.id);
  return file.id;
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
      database
        .prepare('UPDATE portfolio_rows SET removed = 0, replaced_by = NULL WHERE replaced_by = ?')
        .run(id);
      database.prepare('DELETE FROM portfolio_imports WHERE id = ?').run(id);
      return undone;
    })
    .immediate();
}
