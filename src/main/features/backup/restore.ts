import { existsSync } from 'node:fs';
import { chmod, copyFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Restored } from '../../../shared/backup/views';
import { RostrumError, messageOf, unavailable } from '../../../shared/errors';
import { SessionLog } from '../../debate/sessions/session-log';
import type { Host } from '../../platform/host';
import { damageReport } from '../../store/backup/damage';
import { replaceFile, requireSoleUse } from '../../store/backup/replace';
import { openDatabase, type Database } from '../../store/database';
import { damageError, databasePath, isDamage, stemsFromDamage } from '../../store/files';
import { Leases } from '../../store/leases';
import type { Foundation } from '../foundation';
import { SettingsStore } from '../settings/settings-store';
import { requireNoDebate, runBackupJob } from './jobs';
import { endTransfer, newTransfer } from './transfers';

type Parts = Pick<Foundation, 'host' | 'database' | 'leases'>;

/** Returns where what the database held is kept, or null if it is damaged: new rows would not mend that. */
async function restoreIfSound({ host, database, leases }: Parts, checked: string): Promise<string | null> {
  const { home, clock } = host;
  try {
    requireNoDebate(new SessionLog(database, clock), leases);
    requireSoleUse(database);
    if (await runBackupJob('findDamage', home)) return null;
    return await runBackupJob('restoreRows', { home, checked, nowMs: clock.now() });
  } catch (error) {
    if (isDamage(error)) return null;
    throw error;
  }
}

/** Restores under a running app, and returns where what the database held is kept. */
export async function restoreWhileOpen(parts: Parts, checked: string): Promise<string> {
  const { host, database } = parts;
  const kept = await restoreIfSound(parts, checked);
  if (kept) return kept;
  try {
    requireSoleUse(database);
    return await runBackupJob('restorePages', { home: host.home, checked });
  } catch (error) {
    if (!isDamage(error)) throw error;
    throw unavailable(
      'The database is too damaged to be replaced while it is open. Quit Rostrum and start it again, and it will offer to restore. Nothing was restored.',
    );
  }
}

async function restoreChecked(host: Host, checked: string): Promise<string | null> {
  const { home, clock } = host;
  if (!existsSync(databasePath(home))) return replaceFile(home, checked);
  let database: Database | undefined;
  try {
    database = openDatabase(home);
    const kept = await restoreIfSound({ host, database, leases: new Leases(database, clock) }, checked);
    if (kept) return kept;
  } catch (error) {
    if (!stemsFromDamage(error)) throw error;
  } finally {
    database?.close();
  }
  return replaceFile(home, checked);
}

/** Needs no engine, so that it works when the database is damaged. The file itself is only read. */
export async function restoreFile(host: Host, file: string): Promise<Restored> {
  const { id, path } = newTransfer(host.home);
  try {
    // A data folder that was copied while in use has its last writes in the second file.
    for (const suffix of existsSync(`${file}-wal`) ? ['', '-wal'] : ['']) {
      await copyFile(file + suffix, path + suffix);
      await chmod(path + suffix, 0o600);
    }
    const contents = await runBackupJob('check', { path, name: basename(file) });
    return { ...contents, replacedKeptAt: await restoreChecked(host, path) };
  } catch (error) {
    if (error instanceof RostrumError) throw error;
    throw unavailable(`${file} could not be restored (${messageOf(error)}). Your data is as it was.`, error);
  } finally {
    endTransfer(host.home, id);
  }
}

/** Throws if damage would keep the page from Settings, where any other damage can be mended. */
export function requireStartable(home: string): void {
  const database = openDatabase(home);
  try {
    new SettingsStore(database).get();
  } catch (error) {
    // The report copies the file, which must be closed by then.
    database.close();
    // SQLite does not notice changed letters within a row.
    const cause = error instanceof SyntaxError ? damageError('its settings cannot be read') : error;
    if (isDamage(cause)) throw damageReport(home, cause);
  } finally {
    database.close();
  }
}
