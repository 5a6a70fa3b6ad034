import { statSync, statfsSync, utimesSync } from 'node:fs';
import type { DataHealth } from '../../../shared/backup/views';
import { messageOf } from '../../../shared/errors';
import { DAY_MS, HOUR_MS, MINUTE_MS, type Clock } from '../../../shared/time';
import type { Host } from '../../platform/host';
import { listCopies, addToCopies } from '../../store/backup/copies';
import { databasePath, stemsFromDamage } from '../../store/files';
import { runBackupJob } from './jobs';
import { endTransfer, newTransfer } from './transfers';

/** The first copy waits, because the disk is busy while Rostrum starts. */
const FIRST_COPY_AFTER_MS = 2 * MINUTE_MS;
const HEALTHY: DataHealth = { isDamaged: false, copyProblem: null };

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
    if (isDue(home, madeAt.getTime())) addToCopies(home, path, 'daily');
  } finally {
    endTransfer(home, id);
  }
}

/** Keeps a recent copy of the data while a window or a server is open, and knows whether the database is damaged. */
export class Upkeep {
  health = HEALTHY;
  /** Called when damage is first found, and not again until the database has been restored. */
  onDamage: (error: unknown) => void = () => {};
  private readonly closing = new AbortController();
  private copying: Promise<void> | undefined;

  constructor(private readonly host: Host) {}

  start(): void {
    // Only closing makes it reject.
    this.keepCopying().catch(() => {});
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.idle();
  }

  /** Resolves when no copy is under way. */
  async idle(): Promise<void> {
    await this.copying;
  }

  /** Marks the database as damaged if the error shows that, and ignores any other error. */
  notice(error: unknown): void {
    if (this.health.isDamaged || !stemsFromDamage(error)) return;
    this.health = { ...this.health, isDamaged: true };
    this.onDamage(error);
  }

  restored(): void {
    this.health = HEALTHY;
  }

  private async keepCopying(): Promise<void> {
    for (let waitMs = FIRST_COPY_AFTER_MS; ; waitMs = HOUR_MS) {
      await this.host.clock.sleep(waitMs, this.closing.signal);
      if (!this.health.isDamaged) await (this.copying = this.copy());
    }
  }

  private async copy(): Promise<void> {
    let copyProblem: string | null = null;
    try {
      await copyIfDue(this.host.home, this.host.clock, this.closing.signal);
    } catch (error) {
      this.notice(error);
      copyProblem = `The daily copy could not be made (${messageOf(error)}).`;
    }
    this.health = { ...this.health, copyProblem };
  }
}
