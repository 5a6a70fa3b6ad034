import { mkdirSync, statSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { RostrumError, messageOf, unavailable } from '../../shared/errors';
import { forgetChecksum } from './backup/checksum';
import { keepCopy, listCopies } from './backup/copies';
import { damageReport, spareLastDailyCopy } from './backup/damage';
import { storageFailure } from './failure';
import { damageError, databasePath, isDamage, syncCommits } from './files';
import { migrate } from './migrate';
import { MIGRATIONS } from './migrations';

export type Database = Sqlite.Database;

/** Another process may be copying and migrating a large database. */
const OPENING_WAIT_MS = 120_000;
const WRITING_WAIT_MS = 10_000;

/** Opens the data folder's database at the current schema. Several processes may hold it at once. */
export function openDatabase(home: string): Database {
  const path = databasePath(home);
  let database: Database | undefined;
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    const file = statSync(path, { throwIfNoEntry: false });
    if (!file) spareLastDailyCopy(home);
    // SQLite would take a file that a crash has emptied for a new database.
    if (file?.size === 0 && listCopies(home).length > 0) throw damageError('the file is empty');
    database = new Sqlite(path, { timeout: OPENING_WAIT_MS });
    syncCommits(database);
    // Migrating first leaves a database from a newer version untouched, journal mode included.
    migrate(database, MIGRATIONS, () => keepCopy(home, 'before-update'));
    database.pragma('journal_mode = WAL');
    forgetChecksum(database);
    database.pragma('foreign_keys = ON');
    database.pragma(`busy_timeout = ${WRITING_WAIT_MS}`);
    return database;
  } catch (error) {
    database?.close();
    if (error instanceof RostrumError) throw error;
    if (isDamage(error)) throw damageReport(home, error);
    throw (
      storageFailure(error) ??
      unavailable(
        `Rostrum could not open ${path} (${messageOf(error)}); move that file aside or set ROSTRUM_HOME to another folder.`,
        error,
      )
    );
  }
}
