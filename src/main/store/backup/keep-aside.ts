import { randomBytes } from 'node:crypto';
import { copyFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { removeDatabase, renameDurably } from '../files';
import { makeCopiesFolder, stampOf } from './copies';

/** The same each time, for the same file. A copy under such a name is never deleted. */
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
