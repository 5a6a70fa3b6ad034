import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { COPY_REASONS, type Copy, type CopyReason } from '../../../shared/backup/views';
import { messageOf, unavailable } from '../../../shared/errors';
import { isoTime } from '../../../shared/time';
import { isDiskFull } from '../failure';
import { databasePath, isDamage, removeDatabase, renameDurably, syncFolder } from '../files';
import { addChecksum } from './checksum';

const KEPT: Record<CopyReason, number> = {
  daily: 2,
  'before-update': 3,
  'before-restore': 3,
  'before-empty-start': 3,
};

export const copiesFolder = (home: string): string => join(home, 'copies');
export const copyPath = (home: string, { name }: Copy): string => join(copiesFolder(home), name);

export function makeCopiesFolder(home: string): string {
  const folder = copiesFolder(home);
  if (mkdirSync(folder, { recursive: true, mode: 0o700 })) syncFolder(home);
  return folder;
}

/** `2026-03-01-093000`, in UTC: when the file was last written. */
export function stampOf(path: string): string {
  return isoTime(statSync(path).mtimeMs).slice(0, 19).replace('T', '-').replaceAll(':', '');
}

/** Newest first. */
export function listCopies(home: string): Copy[] {
  const folder = copiesFolder(home);
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return [];
  const copies = readdirSync(folder).flatMap((name) => {
    const reason = (Object.keys(COPY_REASONS) as CopyReason[]).find((start) => name.startsWith(start));
    const file = name.endsWith('.db') && statSync(join(folder, name), { throwIfNoEntry: false });
    return reason && file ? [{ name, reason, madeAt: isoTime(file.mtimeMs), bytes: file.size }] : [];
  });
  return copies.sort((a, b) => b.madeAt.localeCompare(a.madeAt));
}

/** Moves a finished file in among the copies, where it displaces the oldest of its kind. Returns its new path. */
export function addToCopies(home: string, file: string, reason: CopyReason): string {
  const folder = makeCopiesFolder(home);
  const path = join(folder, `${reason}-${stampOf(file)}-${randomBytes(2).toString('hex')}.db`);
  renameDurably(file, path);
  const older = listCopies(home).filter((copy) => copy.reason === reason && copy.name !== basename(path));
  for (const { name } of older.slice(KEPT[reason] - 1)) rmSync(join(folder, name), { force: true });
  return path;
}

/** Copies what is committed, and returns the copy's path. Hold the write lock, so that it misses nothing. */
export function keepCopy(home: string, reason: CopyReason): string {
  const folder = copiesFolder(home);
  // One name will do, since the write lock admits one process at a time.
  const partial = join(folder, 'copy.partial');
  let source: Sqlite.Database | undefined;
  try {
    makeCopiesFolder(home);
    removeDatabase(partial);
    source = new Sqlite(databasePath(home), { readonly: true });
    source.prepare('VACUUM INTO ?').run(partial);
    addChecksum(partial);
    return addToCopies(home, partial, reason);
  } catch (error) {
    if (existsSync(partial)) removeDatabase(partial);
    if (isDamage(error)) throw error;
    throw unavailable(
      `Rostrum copies your data ${COPY_REASONS[reason].toLowerCase()}, and could not write the copy in ${folder} (${isDiskFull(error) ? 'the disk is full or takes no more' : messageOf(error)}). Nothing was changed. Free some disk space or make that folder writable, then try again.`,
      error,
    );
  } finally {
    source?.close();
  }
}
