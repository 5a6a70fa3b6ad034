import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { RostrumError, messageOf, unavailable } from '../../shared/errors';
import { migrate } from './migrate';
import { MIGRATIONS } from './migrations';

export type Database = Sqlite.Database;

/** Opens the data folder's database at the current schema. Several processes may hold it at once. */
export function openDatabase(home: string): Database {
  const path = join(home, 'rostrum.db');
  let database: Database | undefined;
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    database = new Sqlite(path, { timeout: 10_000 });
    // Migrating first leaves a database from a newer version untouched, journal mode included.
    migrate(database, MIGRATIONS);
    database.pragma('journal_mode = WAL');
    database.pragma('foreign_keys = ON');
    return database;
  } catch (error) {
    database?.close();
    if (error instanceof RostrumError) throw error;
    throw unavailable(
      `Rostrum could not open ${path} (${messageOf(error)}); move that file aside or set ROSTRUM_HOME to another folder.`,
      error,
    );
  }
}
