import { fstatSync, readSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import type { BackupContents } from '../../../shared/backup/views';
import { badInput, messageOf, RostrumError } from '../../../shared/errors';
import { codeOf, isDamage, withFile } from '../files';
import { migrate } from '../migrate';
import { MIGRATIONS } from '../migrations';
import { removeChecksum, verifyChecksum } from './checksum';

const MAGIC = 'SQLite format 3\0';
const NOT_A_BACKUP = 'is not a Rostrum backup';

/** From the header that https://sqlite.org/fileformat.html describes. */
function headerFault(path: string): string | null {
  return withFile(path, 'r', (file) => {
    const header = Buffer.alloc(100);
    readSync(file, header);
    if (header.toString('latin1', 0, MAGIC.length) !== MAGIC) return NOT_A_BACKUP;
    const pageBytes = header.readUInt16BE(16) === 1 ? 65_536 : header.readUInt16BE(16);
    const [has, needs] = [fstatSync(file).size, Math.max(512, pageBytes * header.readUInt32BE(28))];
    return has < needs ? `is cut short: it has ${has} of its ${needs} bytes` : null;
  });
}

/** Each table, index, view and trigger, with its definition. SQLite's own vary with its version, and are left out. */
function schemaOf(database: Sqlite.Database): Map<string, string> {
  const rows = database
    .prepare<[], [string, string]>(
      "SELECT type || ' ' || name, sql FROM sqlite_schema WHERE NOT (name GLOB 'sqlite_*' AND type IN ('table', 'index'))",
    )
    .raw()
    .all();
  return new Map(rows.map(([name, sql]) => [name, sql.replace(/--.*|\s+/g, '')]));
}

function schemaFault(database: Sqlite.Database): string | null {
  const [format, found] = [Number(database.pragma('user_version', { simple: true })), schemaOf(database)];
  if (format > MIGRATIONS.length && found.has('table sessions')) {
    return `is from a newer version of Rostrum (format ${format}; this one reads up to ${MIGRATIONS.length}), so update Rostrum first`;
  }
  if (format < 1 || !found.has('table sessions')) return NOT_A_BACKUP;

  const model = new Sqlite(':memory:');
  migrate(model, MIGRATIONS.slice(0, format));
  const expected = schemaOf(model);
  model.close();
  for (const [name, sql] of found) {
    if (!expected.has(name)) return `holds the ${name.slice(0, 80)}, which is not Rostrum's`;
    if (expected.get(name) !== sql) return `has its ${name} altered`;
  }
  const missing = [...expected.keys()].find((name) => !found.has(name));
  return missing ? `lacks the ${missing}` : null;
}

/** The first thing that SQLite finds wrong, or null. It reads everything; `quick_check` leaves out what indexes hold. */
export function damageIn(database: Sqlite.Database, check: 'quick_check' | 'integrity_check'): string | null {
  try {
    const finding = String(database.pragma(`${check}(1)`, { simple: true }));
    return finding === 'ok' ? null : finding.replace(/^.*\n/s, '');
  } catch (error) {
    if (isDamage(error)) return messageOf(error);
    throw error;
  }
}

/** All that a restore would refuse in the rows. A write that the disk lost can leave sound pages with orphans in them. */
export function damageInRows(database: Sqlite.Database): string | null {
  const finding = damageIn(database, 'integrity_check');
  if (finding) return finding;
  const orphan = database.prepare<[], { table: string }>('PRAGMA foreign_key_check').get();
  return orphan ? `rows of ${orphan.table} refer to rows that are missing` : null;
}

function contentFault(database: Sqlite.Database): string | null {
  const finding = damageInRows(database);
  return finding && `is damaged (${finding})`;
}

function contentsOf(database: Sqlite.Database): BackupContents {
  return database
    .prepare(
      `SELECT count(*) AS sessions, max(summary_json ->> 'createdAt') AS newestSession
       FROM sessions WHERE deleted_at IS NULL`,
    )
    .get() as BackupContents;
}

/** Whether a file could be read and is a whole backup. It is not changed. */
export function isSound(path: string): boolean {
  let database: Sqlite.Database | undefined;
  try {
    if (headerFault(path) || verifyChecksum(path) === 'wrong') return false;
    database = new Sqlite(path, { readonly: true });
    return (schemaFault(database) ?? contentFault(database)) === null;
  } catch {
    return false;
  } finally {
    database?.close();
  }
}

/**
 * Refuses a file that is not a sound backup, and brings a sound one to today's format. `path` must be a private
 * copy. `tryOut` throws if the app could not start on it.
 */
export function checkBackup(
  path: string,
  name: string,
  tryOut: (database: Sqlite.Database) => unknown,
): BackupContents {
  const refusal = (fault: string): Error => badInput(`${name} ${fault}. Nothing was restored.`);
  const unreadable = headerFault(path);
  if (unreadable) throw refusal(unreadable);
  const checksum = verifyChecksum(path);
  if (checksum === 'wrong')
    throw refusal('is damaged (it has changed since it was made, and does not match its checksum)');
  if (checksum === 'right') removeChecksum(path);
  const database = new Sqlite(path);
  try {
    // The schema is judged before any row is read, because reading could run what it defines.
    const fault = schemaFault(database) ?? contentFault(database);
    if (fault) throw refusal(fault);
    database.pragma('journal_mode = DELETE');
    migrate(database, MIGRATIONS);
    database.exec('DELETE FROM leases');
    tryOut(database);
    return contentsOf(database);
  } catch (error) {
    if (error instanceof RostrumError || /^SQLITE_(FULL|IOERR)/.test(codeOf(error))) throw error;
    throw refusal(`is damaged (${messageOf(error)})`);
  } finally {
    database.close();
  }
}
