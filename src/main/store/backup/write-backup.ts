import { randomBytes } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { badInput } from '../../../shared/errors';
import { damageError, databasePath, removeDatabase, renameDurably } from '../files';
import { damageInRows } from './check-backup';
import { addChecksum } from './checksum';

const PAGES_PER_STEP = 1000;

export const alreadyThere = (target: string): Error =>
  badInput(`${target} exists already; choose another name, or add --force to replace it.`);

interface BackupOptions {
  replace?: boolean;
  signal?: AbortSignal | undefined;
}

/** The database as it is at this moment, as one file that appears only if it is whole and sound. Others may go on writing. */
export async function writeBackup(
  home: string,
  target: string,
  { replace = false, signal }: BackupOptions = {},
): Promise<void> {
  const partial = `${target}.${randomBytes(4).toString('hex')}.partial`;
  writeFileSync(partial, '', { flag: 'wx', mode: 0o600 });
  let source: Sqlite.Database | undefined;
  try {
    source = new Sqlite(databasePath(home), { readonly: true });
    // An open read pins one state. Without it, each write by another connection would restart the copy.
    source.exec('BEGIN; SELECT count(*) FROM sqlite_schema');
    await source.backup(partial, {
      progress() {
        signal?.throwIfAborted();
        return PAGES_PER_STEP;
      },
    });
    source.close();
    const copy = new Sqlite(partial);
    try {
      copy.pragma('journal_mode = DELETE');
      // Pages are copied unread, damage and all.
      const finding = damageInRows(copy);
      if (finding) throw damageError(finding);
    } finally {
      copy.close();
    }
    addChecksum(partial);
    if (!replace && existsSync(target)) throw alreadyThere(target);
    renameDurably(partial, target);
  } finally {
    source?.close();
    removeDatabase(partial);
  }
}
