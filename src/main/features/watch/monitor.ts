import { MINUTE_MS } from '../../../shared/time';
import type { MonitorStatus, PassReport } from '../../../shared/watch/views';
import type { ModelDebates } from './model-debates';
import type { WatchParts } from './parts';
import type { Passes } from './passes';
import { isInUse } from './store/entries';

const LEASE = 'watch-monitor';
/** Well within the life of a lease. */
const TICK_MS = 15_000;

/** The loop of the one process that holds the lease. Every other process runs it too, and waits for its turn. */
export class Monitor {
  /** Called after each pass that did something, and after each tick that threw. */
  onPass: (report: PassReport) => void = () => {};
  onFault: (error: unknown) => void = () => {};
  private readonly jobs = new Map<string, Promise<void>>();
  private sleeping = new AbortController();
  private quotedAt = -Infinity;

  constructor(
    private readonly parts: WatchParts,
    private readonly passes: Passes,
    private readonly modelDebates: ModelDebates,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.wake());
  }

  holder(): MonitorStatus['monitor'] {
    const { leases } = this.parts;
    return leases.isMine(LEASE) ? 'here' : leases.isLive(LEASE) ? 'elsewhere' : 'nobody';
  }

  /** Keeps the lease, or takes it if it is free and there is anything to watch. */
  hold(): boolean {
    const { leases, database } = this.parts;
    return (leases.isMine(LEASE) || isInUse(database)) && leases.keep(LEASE);
  }

  start(): void {
    this.runJob('loop', async () => {
      const stopListening = this.parts.host.shell?.onWake(() => this.wake());
      await this.repeat(() => this.tick());
      stopListening?.();
    });
  }

  /** Cuts the wait for the next tick short. */
  wake(): void {
    this.sleeping.abort();
  }

  /** One pass with its deliveries and model debates. The debates are left to the monitor if another process is that. */
  async once(pass: () => Promise<PassReport>): Promise<PassReport> {
    if (!this.hold()) {
      const report = await pass();
      // The monitor may lack a channel's secret that this process has.
      await this.parts.delivery.deliverDue(this.signal);
      return report;
    }
    let isOver = false;
    this.runJob('lease', () =>
      this.repeat(
        () => this.hold(),
        () => isOver,
      ),
    );
    try {
      const report = await pass();
      await this.parts.delivery.deliverDue(this.signal);
      await this.modelDebates.work(this.signal);
      this.signal.throwIfAborted();
      await this.parts.delivery.deliverDue(this.signal);
      return report;
    } finally {
      isOver = true;
      this.wake();
      await this.jobs.get('lease');
      this.parts.leases.release(LEASE);
    }
  }

  /** Resolves when no pass, model debate or delivery is under way. */
  async idle(): Promise<void> {
    const busy = (): Promise<void>[] => [...this.jobs].flatMap(([name, job]) => (name === 'loop' ? [] : job));
    while (busy().length > 0) await Promise.all(busy());
  }

  /** Call it once the signal has aborted. */
  async ended(): Promise<void> {
    await Promise.all(this.jobs.values());
    if (this.parts.database.open && this.parts.leases.isMine(LEASE)) this.parts.leases.release(LEASE);
  }

  private async repeat(act: () => void, isOver = (): boolean => false): Promise<void> {
    while (!this.signal.aborted && !isOver()) {
      this.sleeping = new AbortController();
      try {
        act();
      } catch (error) {
        this.onFault(error);
      }
      await this.parts.clock.sleep(TICK_MS, this.sleeping.signal).catch(() => {});
    }
  }

  /** Never waits for its work, so that the lease is kept through a long pass or a slow model. */
  private tick(): void {
    if (!this.hold()) return;
    this.deliver();
    this.runJob('pass', async () => {
      const report = await this.passes.scheduled({ live: this.isTimeForQuotes() });
      if (report.checked + report.failed.length > 0) this.onPass(report);
      this.deliver();
      this.runJob('models', () => this.modelDebates.work(this.signal).then(() => this.deliver()));
    });
  }

  private deliver(): void {
    this.runJob('delivery', () => this.parts.delivery.deliverDue(this.signal));
  }

  private isTimeForQuotes(): boolean {
    const { settings, clock, host } = this.parts;
    const everyMs = settings.get().watch.quoteMinutes * MINUTE_MS;
    if (host.offline || everyMs === 0 || Math.abs(clock.now() - this.quotedAt) < everyMs) return false;
    this.quotedAt = clock.now();
    return true;
  }

  /** Starts the job unless it is still running. */
  private runJob(name: string, job: () => Promise<void>): void {
    if (this.jobs.has(name) || this.signal.aborted) return;
    const running = job()
      .catch((error: unknown) => void (this.signal.aborted || this.onFault(error)))
      .finally(() => this.jobs.delete(name));
    this.jobs.set(name, running);
  }
}
