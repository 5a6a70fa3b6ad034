import { closeSync, fsyncSync, openSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type Sqlite from 'better-sqlite3';

/** A database's files: itself, and what SQLite keeps beside it. */
export const SUFFIXES = ['', '-wal', '-shm', '-journal'];

export const databasePath = (home: string): string => join(home, 'rostrum.db');

export function removeDatabase(path: string): void {
  for (const suffix of SUFFIXES) rmSync(path + suffix, { force: true });
}

export function withFile<Result>(path: string, flags: 'r' | 'r+', work: (file: number) => Result): Result {
  const file = openSync(path, flags);
  try {
    return work(file);
  } finally {
    closeSync(file);
  }
}

/**
 * Makes each commit wait for the disk, so that a power cut can't undo it. Every connection that writes needs this: in WAL
 * mode better-sqlite3 syncs only at checkpoints, and macOS empties the drive's own cache only with `fullfsync`.
 */
export function syncCommits(database: Sqlite.Database): void {
  database.exec('PRAGMA synchronous = FULL; PRAGMA fullfsync = ON');
}

export const syncFile = (path: string): void => withFile(path, 'r+', fsyncSync);

/** Puts the folder's list of names on the disk. */
export function syncFolder(path: string): void {
  try {
    withFile(path, 'r', fsyncSync);
  } catch (error) {
    // Windows and some network drives have no way to sync a folder.
    if (!/^E(PERM|ACCES|ISDIR|INVAL|NOTSUP)$/.test(codeOf(error))) throw error;
  }
}

/** After a power cut, the name holds either the whole file or what it held before. */
export function renameDurably(from: string, to: string): void {
  syncFile(from);
  renameSync(from, to);
  syncFolder(dirname(to));
}

/** SQLite's code, such as `SQLITE_BUSY`, or the system's, such as `ENOENT`. */
export function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | null)?.code ?? '');
}

export const isDamage = (error: unknown): boolean => /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error));

/** Also when it has since been put into words for the user. */
export const stemsFromDamage = (error: unknown): boolean =>
  isDamage(error) || (error instanceof Error && stemsFromDamage(error.cause));

/** For damage that SQLite reports as a finding, or not at all. */
export const damageError = (finding: string): Error =>
  Object.assign(new Error(finding), { code: 'SQLITE_CORRUPT' });
