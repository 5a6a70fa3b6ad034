import Sqlite from 'better-sqlite3';
import { messageOf } from '../../../shared/errors';
import { isDamage, syncFile } from '../files';
import { addChecksum } from './checksum';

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

/** For a copy that nothing else has open. Returns the damage in it, or gives it its checksum and puts it on the disk. */
export function finishCopy(path: string): string | null {
  const database = new Sqlite(path, { readonly: true });
  try {
    const finding = damageInRows(database);
    if (finding) return finding;
  } finally {
    database.close();
  }
  addChecksum(path);
  syncFile(path);
  return null;
}
