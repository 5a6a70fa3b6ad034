import type { BacktestSummary } from '../../../shared/backtest/views';
import { messageOf, partsOfError } from '../../../shared/errors';
import { withParts } from '../../../shared/message';
import type { LeasedRun } from '../../store/leases';
import type { Foundation } from '../foundation';
import type { BacktestStore } from './backtest-store';
import { Pool } from './pool';
import { Halt, RunSpending } from './run-spending';
import { decideWithModels, type ModelRunParts } from './with-models';

export const leaseOf = (id: string): string => `backtest:${id}`;

async function work({ id, kind, assets, options }: BacktestSummary, parts: ModelRunParts): Promise<void> {
  const { foundation, store, signal, write } = parts;
  const byRules = kind === 'rules-replay';
  if (!byRules) for (const asset of assets.keys()) await decideWithModels({ id, asset }, parts);

  const pool = new Pool(foundation, signal, options.workers);
  // Longest first, so that no worker is left with a long asset at the end.
  const order = [...assets.entries()].sort(([, a], [, b]) => b.planned - a.planned).map(([asset]) => asset);
  const settled = await pool.map(
    'settle',
    order.map((asset) => ({ id, asset, byRules })),
    (batch) => {
      // A worker's last message may come after a stop, when the run has already been resumed.
      if (!signal.aborted) write(() => store.saveBatch(id, batch));
    },
  );
  pool.release(1);
  const inOrder = assets.flatMap((_, asset) => settled[order.indexOf(asset)] ?? []);
  for (const { headline, packed } of await pool.map('report', [{ id, assets: inOrder }])) {
    write(() => {
      store.saveReport(id, packed);
      for (const [asset, { fills }] of inOrder.entries()) store.saveFills(id, asset, fills);
      store.update(id, { status: 'done', headline });
    });
  }
}

/** Runs a backtest in this process from where it stands. The caller has taken its lease. */
export function runBacktest(id: string, foundation: Foundation, store: BacktestStore): LeasedRun {
  const { leases } = foundation;
  const write = (change: () => void): void => leases.writeAsHolder(leaseOf(id), change);
  return leases.hold(leaseOf(id), async (signal) => {
    const summary = store.summary(id);
    const sessionIds = summary.estimate ? store.sessionIds(id) : [];
    const spending = new RunSpending(foundation, summary.options, sessionIds);
    try {
      await work(summary, { foundation, store, spending, signal, write });
    } catch (error) {
      const status = signal.aborted || error instanceof Halt ? 'stopped' : 'failed';
      const problem = signal.aborted ? null : messageOf(error);
      const { parts } = withParts(partsOfError(error));
      write(() => store.update(id, { status, problem, parts, usage: spending.usage() }));
    }
  });
}
