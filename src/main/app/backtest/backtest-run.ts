import type { BacktestSummary } from '../../../shared/backtest/views';
import { messageOf } from '../../../shared/errors';
import type { BacktestStore } from '../../record/backtest/backtest-store';
import type { Foundation } from '../foundation';
import { Pool } from './pool';
import { Halt, RunSpending } from './run-spending';
import { decideWithModels } from './with-models';

const HEARTBEAT_MS = 500;

export const leaseOf = (id: string): string => `backtest:${id}`;

/** One stretch of a backtest running in this process, which holds its lease. */
export class BacktestRun {
  /** Settles once the run has ended and the lease is given up. */
  readonly finished: Promise<void>;
  private readonly stopping = new AbortController();
  private readonly id: string;
  private readonly foundation: Foundation;
  private readonly store: BacktestStore;

  constructor(id: string, foundation: Foundation, store: BacktestStore) {
    [this.id, this.foundation, this.store] = [id, foundation, store];
    this.finished = this.run();
  }

  stop(): void {
    this.stopping.abort();
  }

  private async run(): Promise<void> {
    const { id, foundation, store } = this;
    const summary = store.summary(id);
    const spending = new RunSpending(
      foundation,
      summary.options,
      summary.estimate ? store.sessionIds(id) : [],
    );
    void this.keepLease().catch(() => this.stop());
    try {
      await this.work(summary, spending);
    } catch (error) {
      const wasAsked = this.stopping.signal.aborted;
      const status = wasAsked || error instanceof Halt ? 'stopped' : 'failed';
      const problem = wasAsked ? null : messageOf(error);
      this.write(() => store.update(id, { status, problem, usage: spending.usage() }));
    } finally {
      this.stop();
      foundation.leases.release(leaseOf(id));
    }
  }

  private async work({ kind, assets, options }: BacktestSummary, spending: RunSpending): Promise<void> {
    const { id, foundation, store } = this;
    const { signal } = this.stopping;
    const byRules = kind === 'rules-replay';
    if (!byRules) {
      const parts = { foundation, store, spending, signal, write: this.write.bind(this) };
      for (const asset of assets.keys()) await decideWithModels({ id, asset }, parts);
    }

    const pool = new Pool(foundation, signal, options.workers);
    // Longest first, so that no worker is left with a long asset at the end.
    const order = [...assets.entries()].sort(([, a], [, b]) => b.planned - a.planned).map(([asset]) => asset);
    const settled = await pool.map(
      'settle',
      order.map((asset) => ({ id, asset, byRules })),
      (batch) => {
        // A worker's last message may come after a stop, when the run has already been resumed.
        if (!signal.aborted) this.write(() => store.saveBatch(id, batch));
      },
    );
    pool.release(1);
    const inOrder = assets.flatMap((_, asset) => settled[order.indexOf(asset)] ?? []);
    for (const { headline, packed } of await pool.map('report', [{ id, assets: inOrder }])) {
      this.write(() => {
        store.saveReport(id, packed);
        for (const [asset, { fills }] of inOrder.entries()) store.saveFills(id, asset, fills);
        store.update(id, { status: 'done', headline });
      });
    }
  }

  private write(work: () => void): void {
    const { log, leases } = this.foundation;
    log.atomically(() => {
      // After a long sleep another process may have taken the run over, and two must never write to one.
      if (!leases.isMine(leaseOf(this.id))) throw new Error('Another Rostrum has taken this backtest over.');
      work();
    });
  }

  private async keepLease(): Promise<void> {
    const { clock, leases } = this.foundation;
    do await clock.sleep(HEARTBEAT_MS, this.stopping.signal);
    while (leases.renew(leaseOf(this.id)));
    this.stop();
  }
}
