import { backtestResumeSchema } from '../../../shared/backtest/request';
import type { AssetFills, BacktestSummary } from '../../../shared/backtest/views';
import { describeCost, describeJumps, describeProgress, labelOf } from '../../../shared/backtest/wording';
import { describeUsage } from '../../../shared/model-wording';
import type { Core } from '../../app/core';
import { follow } from '../follow';
import type { Invocation } from '../invocation';
import { validated } from '../requests';
import { withCore } from '../with-core';
import type { BacktestFlags } from './flags';
import { decisionLines, fillLines, listLines, reportLines } from './lines';
import { backtestRequest } from './request';

const PROGRESS_MS = 2000;

const flagsOf = ({ flags }: Invocation): BacktestFlags => flags as unknown as BacktestFlags;

/** The headline's fields come first and at the top, where scripts look for them. */
function documentOf({ headline, ...summary }: BacktestSummary): object {
  return { ...headline, label: labelOf(summary), ...summary };
}

async function fillsOf({ backtests }: Core, { id, assets }: BacktestSummary): Promise<AssetFills[]> {
  const all: AssetFills[] = [];
  // One at a time, since each may take a worker.
  for (const { name } of assets) all.push(await backtests.fills(id, name));
  return all;
}

async function print(core: Core, summary: BacktestSummary, invocation: Invocation): Promise<number> {
  const { backtests } = core;
  const [flags, { terminal }] = [flagsOf(invocation), invocation];
  const report = backtests.report(summary.id);
  const rows = flags.decisions && summary.assets.flatMap(({ name }) => backtests.decisions(summary.id, name));
  const fillList = flags.fills && report ? await fillsOf(core, summary) : undefined;
  if (flags.json)
    terminal.json({ ...documentOf(summary), ...report, ...(rows && { decisionList: rows }), fillList });
  else {
    const listed = [
      ...(rows ? ['', ...decisionLines(rows, summary, terminal)] : []),
      ...fillLines(fillList ?? [], summary, terminal),
    ];
    terminal.print([...reportLines(summary, report, terminal), ...listed].join('\n'));
  }
  return summary.status === 'done' ? 0 : 1;
}

async function untilEnded(core: Core, id: string, invocation: Invocation): Promise<number> {
  const { terminal, flags } = invocation;
  terminal.onInterrupt(() => void core.backtests.stop(id).catch(() => {}));
  let shown = '';
  const ticker = setInterval(() => {
    const summary = core.backtests.summary(id);
    const line = `${describeProgress(summary)}${summary.estimate ? `; ${describeUsage(summary.usage)}` : ''}.`;
    if (line !== shown) terminal.progress((shown = line));
  }, PROGRESS_MS);
  const summary = await core.backtests.ended(id).finally(() => clearInterval(ticker));
  if (flags.json && summary.problem) terminal.progress(summary.problem);
  return print(core, summary, invocation);
}

export function backtest(invocation: Invocation): Promise<number> {
  const [flags, { terminal, operands }] = [flagsOf(invocation), invocation];
  return withCore(flags, async (core) => {
    const prepared = await core.backtests.prepare(await backtestRequest(operands, flags, core));
    const { plan } = prepared;
    for (const { name, why } of plan.skipped) terminal.progress(`${name} is left out. ${why}`);
    if (flags.json || flags.estimate) for (const jump of describeJumps(plan)) terminal.progress(jump);
    if (flags.estimate) {
      if (flags.json) terminal.json(plan);
      else terminal.print(describeCost(plan));
      return 0;
    }
    if (plan.estimate) terminal.progress(describeCost(plan));
    const id = core.backtests.launch(prepared);
    const ended = untilEnded(core, id, invocation);
    terminal.progress(`Backtest ${id} has started.`);
    return ended;
  });
}

export function resume(invocation: Invocation): Promise<number> {
  const [flags, id] = [flagsOf(invocation), invocation.argument];
  return withCore(flags, (core) => {
    core.backtests.resume(validated(backtestResumeSchema, { ...flags, id, budgetUsd: flags.budget }));
    return untilEnded(core, id, invocation);
  });
}

export function show(invocation: Invocation): Promise<number> {
  return withCore(invocation.flags, (core) =>
    print(core, core.backtests.summary(invocation.argument), invocation),
  );
}

export function list({ flags, terminal }: Invocation): Promise<number> {
  return withCore(flags, ({ backtests }) => {
    if (flags.json) terminal.json(backtests.list().map(documentOf));
    else terminal.print(listLines(backtests.list(), terminal).join('\n'));
    return 0;
  });
}

export function open(invocation: Invocation): Promise<number> {
  const [id = '', asset = '', asOf = ''] = invocation.operands;
  return withCore(invocation.flags, async (core) => {
    const { sessionId, warning } = await core.backtests.open({ id, asset, asOf });
    const hasVerdict = await follow(core, sessionId, invocation);
    if (warning) invocation.terminal.progress(warning);
    return hasVerdict ? 0 : 1;
  });
}

export function stop({ flags, terminal, argument: id }: Invocation): Promise<number> {
  return withCore(flags, async ({ backtests }) => {
    const stopping = backtests.summary(id).status === 'running';
    await backtests.stop(id);
    if (flags.json) terminal.json({ id, stopping });
    else terminal.print(`Backtest ${id} ${stopping ? 'has been asked to stop' : 'is not running'}.`);
    return 0;
  });
}

export function remove({ flags, terminal, argument: id }: Invocation): Promise<number> {
  return withCore(flags, ({ backtests }) => {
    backtests.delete(id);
    if (flags.json) terminal.json({ id, deleted: true });
    else terminal.print(`Backtest ${id} is deleted.`);
    return 0;
  });
}
