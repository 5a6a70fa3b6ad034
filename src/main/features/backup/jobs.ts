import Sqlite from 'better-sqlite3';
import type { BackupContents } from '../../../shared/backup/views';
import { unavailable } from '../../../shared/errors';
import { SessionLog } from '../../debate/sessions/session-log';
import { systemClock } from '../../platform/system-host';
import {
  JobWorker,
  isBuilt,
  runJob,
  type InputOf,
  type ResultOf,
  type WorkerKind,
} from '../../platform/worker';
import { checkBackup, damageIn } from '../../store/backup/check-backup';
import { replacePages, replaceRows } from '../../store/backup/replace';
import { writeBackup } from '../../store/backup/write-backup';
import type { Database } from '../../store/database';
import { databasePath } from '../../store/files';
import { Leases } from '../../store/leases';
import { SettingsStore } from '../settings/settings-store';

const WORKER: WorkerKind = {
  name: 'integrity',
  crashed: (cause) => `Work on the database failed (${cause}); try again.`,
  stopped: 'Work on the database was stopped; start it again.',
};

/** `path` is a transfer's file, which is left in today's format. */
export function checkTransfer(path: string, name: string): BackupContents {
  return checkBackup(path, name, (database) => {
    try {
      new SettingsStore(database).get();
    } catch (cause) {
      throw new Error('its settings cannot be read', { cause });
    }
  });
}

export function requireNoDebate(log: SessionLog, leases: Leases): void {
  if (!log.running().some(({ id }) => leases.isLive(id))) return;
  throw unavailable('A debate is running. Stop it or let it end, then restore again. Nothing was restored.');
}

function findDamage(home: string): string | null {
  const database = new Sqlite(databasePath(home), { readonly: true });
  try {
    return damageIn(database, 'quick_check');
  } finally {
    database.close();
  }
}

/** `checked` is the path of a backup that has passed `checkTransfer`. */
interface Restoring {
  home: string;
  checked: string;
}

function restoreRows({ home, checked, nowMs }: Restoring & { nowMs: number }): string {
  const clock = { ...systemClock, now: () => nowMs };
  return replaceRows(home, checked, (database: Database) =>
    requireNoDebate(new SessionLog(database, clock), new Leases(database, clock)),
  );
}

/** The work that reads or writes a whole database. */
export const BACKUP_JOBS = {
  write: ({ home, path }: { home: string; path: string }, signal: AbortSignal | undefined) =>
    writeBackup(home, path, { signal }),
  check: ({ path, name }: { path: string; name: string }) => checkTransfer(path, name),
  findDamage,
  restoreRows,
  restorePages: ({ home, checked }: Restoring) => replacePages(home, checked),
};
type Jobs = typeof BACKUP_JOBS;

/** Each job has a thread of its own, which has closed its connections by the time that it answers. */
export function runBackupJob<Name extends keyof Jobs>(
  name: Name,
  input: InputOf<Jobs, Name>,
  signal?: AbortSignal,
): Promise<ResultOf<Jobs, Name>> {
  return isBuilt(WORKER)
    ? new JobWorker<Jobs>(WORKER, { signal }).runLast(name, input)
    : runJob(BACKUP_JOBS, name, input, signal);
}
