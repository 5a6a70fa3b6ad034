import { randomBytes } from 'node:crypto';
import { copyFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type Sqlite from 'better-sqlite3';
import type { Copy } from '../../../shared/backup/views';
import { messageOf, unavailable, type RostrumError } from '../../../shared/errors';
import { localDate } from '../../../shared/time';
import { codeOf, databasePath, removeDatabase, renameDurably } from '../files';
import { isSound } from './check-backup';
import { copyPath, listCopies, makeCopiesFolder, addToCopies, stampOf } from './copies';

/** Whatever damaged the database may have damaged a copy too. */
export function newestSoundCopy(home: string): Copy | undefined {
  return listCopies(home).find((copy) => isSound(copyPath(home, copy)));
}

/** For when the database is gone: copies of the empty one that follows would displace the daily ones in two days. */
export function spareLastDailyCopy(home: string): void {
  const copy = newestSoundCopy(home);
  if (copy?.reason !== 'daily') return;
  try {
    addToCopies(home, copyPath(home, copy), 'before-empty-start');
  } catch (error) {
    // Another process that is starting was quicker.
    if (codeOf(error) !== 'ENOENT') throw error;
  }
}

/** The same damaged file always gets the same name, so it is kept once. Such a copy is never deleted. */
function asidePath(path: string): string {
  const folder = makeCopiesFolder(dirname(path));
  return join(folder, `damaged-${stampOf(path)}-${statSync(path).size}.db`);
}

/** Copies a damaged database byte for byte. This process must not have it open: closing the file would drop its locks. */
export function keepAside(path: string): string {
  const aside = asidePath(path);
  for (const suffix of ['-wal', '-journal', '']) {
    if (suffix && !statSync(path + suffix, { throwIfNoEntry: false })?.size) continue;
    const partial = `${aside}.${process.pid}.partial`;
    try {
      copyFileSync(path + suffix, partial);
      renameDurably(partial, aside + suffix);
    } finally {
      rmSync(partial, { force: true });
    }
  }
  return aside;
}

/** Copies a damaged database that is open, page for page. */
export async function keepOpenAside(database: Sqlite.Database): Promise<string> {
  const aside = asidePath(database.name).replace(/\.db$/, `-${randomBytes(2).toString('hex')}.db`);
  const partial = `${aside}.partial`;
  try {
    await database.backup(partial);
    renameDurably(partial, aside);
    return aside;
  } finally {
    removeDatabase(partial);
  }
}

function keptAside(path: string): string {
  try {
    return `It is left as it is, and a copy is kept as ${keepAside(path)}.`;
  } catch {
    return 'It is left as it is.';
  }
}

/** The file stays in place, so that no later start quietly carries on with an empty portfolio. */
export function damageReport(home: string, error: unknown): RostrumError {
  const [path, copy] = [databasePath(home), newestSoundCopy(home)];
  const restore = copy
    ? `The newest sound automatic copy is of ${localDate(Date.parse(copy.madeAt))}, and later work is not in it. To go back to it, run: rostrum restore "${copyPath(home, copy)}" (or name a later backup of your own).`
    : 'There is no automatic copy to go back to. If you have a backup, run "rostrum restore FILE" with its path.';
  return unavailable(
    `Rostrum could not open ${path}, which is damaged (${messageOf(error)}). ${keptAside(path)} ${restore} To start empty instead, move the damaged file out of its folder.`,
    error,
  );
}
