import { appendFileSync, existsSync, rmSync, statSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { unavailable } from '../../../shared/errors';
import { SUFFIXES, codeOf, databasePath, isDamage, renameDurably, syncCommits } from '../files';
import { copyPath, keepCopy } from './copies';
import { keepAside, keepOpenAside, newestSoundCopy } from './damage';
import { keepSpending, salvageSpending } from './keep-spending';

const ALL_PAGES = 2 ** 31 - 1;
const IN_USE =
  'Another Rostrum window, server, command or backtest is using the data. Close it or let it end, then restore again. Nothing was restored.';

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Throws if any other connection has the database open. In WAL mode each holds a shared lock while it lives. */
export function requireSoleUse(database: Sqlite.Database): void {
  const patienceMs = database.pragma('busy_timeout', { simple: true });
  // A first read in the normal mode is what allows the return to it.
  database.pragma('user_version');
  database.exec('PRAGMA busy_timeout = 300; PRAGMA locking_mode = EXCLUSIVE');
  try {
    database.exec('BEGIN EXCLUSIVE; COMMIT');
  } catch (error) {
    if (!codeOf(error).startsWith('SQLITE_BUSY')) throw error;
    throw unavailable(IN_USE);
  } finally {
    database.exec(
      `PRAGMA busy_timeout = ${patienceMs}; PRAGMA locking_mode = NORMAL; SELECT 1 FROM sqlite_schema`,
    );
  }
}

/** Throws if any connection has the file open. In this mode SQLite asks for the lock before it reads the head, which may be damaged. */
function requireClosed(path: string): void {
  // It asks only if there is a log, and takes an empty one for none. A stray byte at a log's end is ignored.
  const log = `${path}-wal`;
  if (statSync(log, { throwIfNoEntry: false })?.size === 0) appendFileSync(log, '\0');
  const database = new Sqlite(path, { timeout: 300 });
  try {
    database.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT');
  } catch (error) {
    if (codeOf(error).startsWith('SQLITE_BUSY')) throw unavailable(IN_USE);
    if (!isDamage(error)) throw error;
  } finally {
    database.close();
  }
}

function copyTables(database: Sqlite.Database): void {
  // A search index is copied as the tables behind it, and the counters last, since inserting moves them.
  // Leases belong to the living processes, not to the data.
  const tables = database
    .prepare<[], { name: string; wr: number }>(
      `SELECT name, wr FROM pragma_table_list WHERE schema = 'backup' AND type IN ('table', 'shadow')
         AND name != 'leases' AND (name NOT GLOB 'sqlite_*' OR name = 'sqlite_sequence')
       ORDER BY name = 'sqlite_sequence'`,
    )
    .all();
  const columnsOf = database
    .prepare<[string], string>("SELECT name FROM pragma_table_info(?, 'backup')")
    .pluck();
  const triggers = database
    .prepare<[], { name: string; sql: string }>("SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'")
    .all();
  for (const { name } of triggers) database.exec(`DROP TRIGGER ${quoted(name)}`);
  for (const { name, wr: withoutRowid } of tables) {
    const [table, columns] = [
      quoted(name),
      [...(withoutRowid ? [] : ['rowid']), ...columnsOf.all(name).map(quoted)],
    ];
    database.exec(`DELETE FROM main.${table}`);
    database.exec(
      `INSERT INTO main.${table} (${columns.join()}) SELECT ${columns.join()} FROM backup.${table}`,
    );
  }
  for (const { sql } of triggers) database.exec(sql);
}

/**
 * Gives the database the rows of a checked backup, in one transaction, so that open connections go on working.
 * `requireIdle` runs under the write lock. Returns the path of the copy of what was replaced.
 */
export function replaceRows(
  home: string,
  checked: string,
  requireIdle: (database: Sqlite.Database) => void,
): string {
  // A connection of its own: the others then notice that their search index has changed.
  const database = new Sqlite(databasePath(home), { timeout: 10_000 }).unsafeMode();
  try {
    syncCommits(database);
    database.pragma('foreign_keys = OFF');
    const replace = database.transaction(() => {
      requireIdle(database);
      const kept = keepCopy(home, 'before-restore');
      keepSpending(database, checked);
      database.prepare('ATTACH ? AS backup').run(checked);
      copyTables(database);
      return kept;
    });
    const kept = replace.immediate();
    database.pragma('main.wal_checkpoint(TRUNCATE)');
    return kept;
  } finally {
    database.close();
  }
}

/** What a damaged or missing database no longer tells of its charges, its last copy may. */
function salvageAllSpending(home: string, checked: string): void {
  const copy = newestSoundCopy(home);
  if (copy) salvageSpending(copyPath(home, copy), checked);
  salvageSpending(databasePath(home), checked);
}

/**
 * For a damaged database that is open. Its pages are overwritten unread, in one transaction, so that open connections
 * go on working. Returns where the old pages are kept. Throws SQLite's error if the head of the file is damaged.
 */
export async function replacePages(home: string, checked: string): Promise<string> {
  const database = new Sqlite(databasePath(home));
  let source: Sqlite.Database | undefined;
  try {
    const kept = await keepOpenAside(database);
    salvageAllSpending(home, checked);
    source = new Sqlite(checked, { readonly: true });
    // A copy that can't get the lock resolves too, having counted no page.
    const { totalPages } = await source.backup(database.name, { progress: () => ALL_PAGES });
    if (totalPages === 0) throw unavailable(IN_USE);
    // The copy was made on a connection that does not sync its commits, and a checkpoint does.
    syncCommits(database);
    database.pragma('wal_checkpoint(TRUNCATE)');
    return kept;
  } finally {
    source?.close();
    database.close();
  }
}

/** For a database that is missing or damaged, and is not open. Null starts empty. Returns where the old file is kept. */
export function replaceFile(home: string, checked: string | null): string | null {
  const path = databasePath(home);
  let kept: string | null = null;
  if (existsSync(path)) {
    // Reading an emptied file would make SQLite delete the log beside it.
    if (statSync(path).size > 0) requireClosed(path);
    kept = keepAside(path);
  }
  if (checked) salvageAllSpending(home, checked);
  for (const suffix of SUFFIXES.filter(Boolean)) rmSync(path + suffix, { force: true });
  if (checked) renameDurably(checked, path);
  else rmSync(path, { force: true });
  return kept;
}
