import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { badInput } from '../../../shared/errors';
import { DAY_MS } from '../../../shared/time';

const folderOf = (home: string): string => join(home, 'transfers');

/** A place in the data folder for a backup on its way in or out. Any that a closed page left a day ago is removed. */
export function newTransfer(home: string): { id: string; path: string } {
  const [folder, id] = [folderOf(home), randomUUID()];
  mkdirSync(join(folder, id), { recursive: true, mode: 0o700 });
  const madeAt = (name: string): number =>
    statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
  for (const other of readdirSync(folder)) if (madeAt(other) < madeAt(id) - DAY_MS) endTransfer(home, other);
  return { id, path: transferPath(home, id) };
}

export function transferPath(home: string, id: string): string {
  if (!existsSync(join(folderOf(home), id))) throw badInput('That backup is no longer at hand; start again.');
  return join(folderOf(home), id, 'backup.db');
}

export function endTransfer(home: string, id: string): void {
  rmSync(join(folderOf(home), id), { recursive: true, force: true });
}
