import { statSync, statfsSync, utimesSync } from 'node:fs';
import { DAY_MS, type Clock } from '../../../shared/time';
import { listCopies, shelveCopy } from '../../store/backup/copies';
import { databasePath } from '../../store/files';
import { runBackupJob } from './jobs';
import { endTransfer, newTransfer } from './transfers';

/** Left free for the user's own work, which a copy must never crowd out. */
const SPARE_BYTES = 200e6;

function isDue(home: string, nowMs: number): boolean {
  return !listCopies(home).some(
    ({ reason, madeAt }) => reason === 'daily' && Math.abs(nowMs - Date.parse(madeAt)) < DAY_MS,
  );
}

function requireRoom(home: string): void {
  const { bavail, bsize } = statfsSync(home);
  if (bavail * bsize < statSync(databasePath(home)).size + SPARE_BYTES) {
    throw new Error('the disk is nearly full');
  }
}

/** Makes a copy unless one is less than a day old. An older one goes only once the new one has been found sound. */
export async function copyIfDue(home: string, clock: Clock, signal: AbortSignal): Promise<void> {
  const madeAt = new Date(clock.now());
  if (!isDue(home, madeAt.getTime())) return;
  // First, since it clears away what a copy that was killed has left on the disk.
  const { id, path } = newTransfer(home);
  try {
    requireRoom(home);
    await runBackupJob('write', { home, path }, signal);
    utimesSync(path, madeAt, madeAt);
    // Another process on this data folder may have been quicker.
    if (isDue(home, madeAt.getTime())) shelveCopy(home, path, 'daily');
  } finally {
    endTransfer(home, id);
  }
}
