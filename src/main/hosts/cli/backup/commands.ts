import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { describeSize } from '../../../../shared/backup/views';
import { RostrumError, badInput, messageOf, unavailable } from '../../../../shared/errors';
import { countSessions } from '../../../../shared/library/views';
import { restoreFile } from '../../../features/backup/restore';
import { systemHost } from '../../../platform/system-host';
import { damageReport } from '../../../store/backup/damage';
import { alreadyThere, writeBackup } from '../../../store/backup/write-backup';
import { openDatabase } from '../../../store/database';
import { SUFFIXES, codeOf, databasePath, isDamage } from '../../../store/files';
import { printAnswer } from '../answer';
import type { Invocation } from '../invocation';

function requireOtherFile(path: string, home: string): void {
  if (!existsSync(path)) return;
  if (!statSync(path).isFile()) throw badInput(`${path} is not a file; give the path of a backup file.`);
  const own = SUFFIXES.map((suffix) => databasePath(home) + suffix).filter(existsSync);
  if (own.some((file) => realpathSync(file) === realpathSync(path))) {
    throw badInput(`${path} is the database in use; name another file.`);
  }
}

export async function backup(invocation: Invocation<{ force: boolean }>): Promise<number> {
  const [file, { home }] = [resolve(invocation.argument), systemHost('terminal', true)];
  const replace = invocation.flags.force ?? false;
  const database = openDatabase(home);
  try {
    requireOtherFile(file, home);
    if (!replace && existsSync(file)) throw alreadyThere(file);
    if (!existsSync(dirname(file)))
      throw badInput(`There is no folder ${dirname(file)}; make it, or choose another.`);
    await writeBackup(home, file, { replace });
  } catch (error) {
    if (error instanceof RostrumError) throw error;
    if (isDamage(error)) {
      database.close();
      throw unavailable(`No backup was written. ${damageReport(home, error).message}`, error);
    }
    const failure = /^E(ACCES|PERM|ROFS|NOTDIR|NAMETOOLONG)/.test(codeOf(error)) ? badInput : unavailable;
    throw failure(`${file} could not be written (${messageOf(error)}); choose another place.`);
  } finally {
    database.close();
  }
  const { size: bytes } = statSync(file);
  const output = `Backed up to ${file} (${describeSize(bytes)}). It holds no keys.`;
  return printAnswer({ json: { file, bytes }, output }, invocation);
}

export async function restore(invocation: Invocation): Promise<number> {
  const [file, host] = [resolve(invocation.argument), systemHost('terminal', true)];
  if (!existsSync(file)) throw badInput(`There is no file at ${file}; check the path.`);
  requireOtherFile(file, host.home);
  const restored = await restoreFile(host, file);
  const kept = restored.replacedKeptAt ? ` What it replaced is kept as ${restored.replacedKeptAt}.` : '';
  const output = `Restored ${file}, with ${countSessions(restored.sessions)}.${kept}`;
  return printAnswer({ json: { file, ...restored }, output }, invocation);
}
