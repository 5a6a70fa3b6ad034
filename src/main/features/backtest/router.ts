import { implement, type Router } from '@orpc/server';
import { backtestContract } from '../../../shared/backtest/api';
import type { Engine } from '../engine';
import type { Backtests } from './backtests';
import { assetNamed } from './reopen';

const MANY_BARS = 1500;

export function backtestRouter(
  backtests: Backtests,
  { reader }: Engine,
): Router<typeof backtestContract, Record<never, never>> {
  const api = implement(backtestContract);
  const isLong = ({ id, asset }: { id: string; asset: string }): boolean => {
    const summary = backtests.summary(id);
    const { every = 1, planned = 0 } = summary.assets[assetNamed(summary, asset).asset] ?? {};
    return every * planned > MANY_BARS;
  };
  return {
    plan: api.plan.handler(async ({ input }) => (await backtests.prepare(input)).plan),
    start: api.start.handler(async ({ input }) => ({ id: backtests.launch(await backtests.prepare(input)) })),
    list: api.list.handler(() => backtests.list()),
    summary: api.summary.handler(({ input }) => backtests.summary(input.id)),
    report: api.report.handler(({ input }) => backtests.report(input.id)),
    decisions: api.decisions.handler(
      ({ input }) =>
        reader.runIf(isLong(input), 'decisions', input) ?? backtests.decisions(input.id, input.asset),
    ),
    fills: api.fills.handler(({ input }) => backtests.fills(input.id, input.asset)),
    open: api.open.handler(
      ({ input }) => reader.runIf(isLong(input), 'openDecision', input) ?? backtests.open(input),
    ),
    stop: api.stop.handler(({ input }) => backtests.stop(input.id)),
    resume: api.resume.handler(({ input }) => backtests.resume(input)),
    delete: api.delete.handler(({ input }) => backtests.delete(input.id)),
  };
}
