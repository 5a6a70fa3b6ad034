import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import type { Clock } from '../../shared/time';
import type { Database } from './database';

const LEASE_MS = 60_000;
/** How soon running work notices a stop that another process has asked for. */
const HEARTBEAT_MS = 500;

/** Work that is running in this process under a lease. */
export interface LeasedRun {
  /** Settles once the work has ended and the lease is given up. */
  finished: Promise<void>;
  stop(): void;
}

interface LeaseRow {
  holder: string;
  machine: string;
  pid: number;
  expires_at: number;
  stop_requested: number;
}

/** A process on another machine can't be seen, and so counts as alive. */
export function mayBeAlive({ machine, pid }: { machine: string; pid: number }): boolean {
  if (machine !== hostname()) return true;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Says which of the processes that share a data folder is doing a piece of work. */
export class Leases {
  private readonly holder: string;
  /** The leases that could not be released because the disk was full. */
  private readonly unreleased = new Set<string>();

  /** The threads of one process give the same `processId`. The pid would not do, as a restart can reuse it. */
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly processId: string = randomUUID(),
  ) {
    this.holder = `${processId}/${randomUUID()}`;
  }

  /** False once another process's lease has expired or its holder has died. */
  isLive(name: string): boolean {
    const lease = this.read(name);
    if (!lease) return false;
    if (lease.holder === this.holder) return !this.unreleased.has(name);
    // A sleep lets a lease expire, but this process goes on with the work when it wakes.
    if (lease.holder.startsWith(`${this.processId}/`)) return true;
    return lease.expires_at > this.clock.now() && mayBeAlive(lease);
  }

  isMine(name: string): boolean {
    return this.read(name)?.holder === this.holder;
  }

  /** Call it within a write transaction. */
  take(name: string): boolean {
    if (this.isLive(name)) return false;
    this.database
      .prepare(
        'INSERT OR REPLACE INTO leases (name, holder, machine, pid, expires_at) VALUES (?, ?, ?, ?, ?)',
      )
      .run(name, this.holder, hostname(), process.pid, this.clock.now() + LEASE_MS);
    this.unreleased.delete(name);
    return true;
  }

  /** Keeps the lease, and says whether the work should go on. */
  renew(name: string): boolean {
    const lease = this.read(name);
    if (lease?.holder !== this.holder) return false;
    if (lease.expires_at - this.clock.now() < LEASE_MS * 0.75) {
      this.database
        .prepare('UPDATE leases SET expires_at = ? WHERE name = ? AND holder = ?')
        .run(this.clock.now() + LEASE_MS, name, this.holder);
    }
    return lease.stop_requested === 0;
  }

  /** For a standing duty that any process may do: renews the lease, or takes it if it is free. False if another has it. */
  keep(name: string): boolean {
    if (this.renew(name)) return true;
    return !this.isLive(name) && this.database.transaction(() => this.take(name)).immediate();
  }

  /**
   * Runs work whose lease the caller has taken, renews the lease meanwhile, and gives it up at the end. The work's
   * signal aborts when it is stopped, from this process or another, and when the lease is lost.
   */
  hold(name: string, work: (signal: AbortSignal) => Promise<void>): LeasedRun {
    const stopping = new AbortController();
    const stop = (): void => stopping.abort();
    const keepRenewing = async (): Promise<void> => {
      do await this.clock.sleep(HEARTBEAT_MS, stopping.signal);
      while (this.renew(name));
    };
    const run = async (): Promise<void> => {
      void keepRenewing().then(stop, stop);
      try {
        await work(stopping.signal);
      } finally {
        stop();
        this.release(name);
      }
    };
    return { finished: run(), stop };
  }

  /** Writes all or nothing. After a long sleep another process may hold the lease, and two must never write at once. */
  writeAsHolder<Result>(name: string, write: () => Result): Result {
    const guarded = this.database.transaction(() => {
      if (!this.isMine(name)) throw new Error('another Rostrum has taken it over.');
      return write();
    });
    return guarded.immediate();
  }

  requestStop(name: string): void {
    this.database.prepare('UPDATE leases SET stop_requested = 1 WHERE name = ?').run(name);
  }

  release(name: string): void {
    this.unreleased.add(name);
    this.database.prepare('DELETE FROM leases WHERE name = ? AND holder = ?').run(name, this.holder);
    this.unreleased.delete(name);
  }

  private read(name: string): LeaseRow | undefined {
    return this.database.prepare<[string], LeaseRow>('SELECT * FROM leases WHERE name = ?').get(name);
  }
}
