import type Sqlite from 'better-sqlite3';
import { badInput } from '../../shared/errors';

/** SQL, or a function where stored values must be rewritten. */
export type Migration = string | ((database: Sqlite.Database) => void);

/**
 * Applies the migrations that the database lacks, all or none. `user_version` counts those applied.
 * `beforeChange` runs under the write lock, unless the database is new.
 */
export function migrate(
  database: Sqlite.Database,
  migrations: readonly Migration[],
  beforeChange?: () => void,
): void {
  const pending = (): readonly Migration[] => {
    const version = Number(database.pragma('user_version', { simple: true }));
    if (version > migrations.length) {
      throw badInput(
        `${database.name} was written by a newer version of Rostrum (format ${version}; this one reads up to ${migrations.length}), so update Rostrum or set ROSTRUM_HOME to another folder.`,
      );
    }
    return migrations.slice(version);
  };
  if (pending().length === 0) return;

  database
    .transaction(() => {
      // Asked again under the write lock, because another process may have migrated meanwhile.
      const lacking = pending();
      if (lacking.length > 0 && lacking.length < migrations.length) beforeChange?.();
      for (const step of lacking) {
        if (typeof step === 'string') database.exec(step);
        else step(database);
      }
      database.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}
