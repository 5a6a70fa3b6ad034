import { backtestResumeSchema } from '../../../../shared/backtest/request';
import type { AssetFills, BacktestSummary } from '../../../../shared/backtest/views';
import { describeCost, describeJumps, describeProgress, labelOf } from '../../../../shared/backtest/wording';
import { describeUsage } from '../../../../shared/model-wording';
import type { Core } from '../../../app/core';
import { answering, type Answer } from '../answer';
import { follow } from '../debate/follow';
import type { Invocation } from '../invocation';
import { validated } from '../requests';
import { reserveFile, writeJsonLines } from '../write-file';
import type { BacktestFlags } from './flags';
import { decisionsOutput, fillsOutput, listOutput, reportOutput } from './output';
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

async function reserveDecisionsFile({ decisions, force }: BacktestFlags): Promise<void> {
  if (typeof decisions === 'string') await reserveFile(decisions, force);
}

async function reportAnswer(core: Core, summary: BacktestSummary, invocation: Invocation): Promise<Answer> {
  const [{ backtests }, flags] = [core, flagsOf(invocation)];
  if (typeof flags.decisions === 'string') {
    await writeJsonLines(flags.decisions, backtests.decisionLines(summary.id));
    invocation.terminal.progress(`Wrote ${flags.decisions}`);
  }
  const report = backtests.report(summary.id);
  const rows =
    flags.decisions === true && summary.assets.flatMap(({ name }) => backtests.decisions(summary.id, name));
  const fillList = flags.fills && report ? await fillsOf(core, summary) : undefined;
  return {
    json: { ...documentOf(summary), ...report, ...(rows && { decisionList: rows }), fillList },
    output: !flags.json && [
      reportOutput(summary, report),
      rows ? decisionsOutput(rows, summary) : null,
      (fillList ?? []).map((fills) => fillsOutput(fills, summary)),
    ],
    exitCode: summary.status === 'done' ? 0 : 1,
  };
}

async function untilEnded(core: Core, id: string, invocation: Invocation): Promise<Answer> {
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
  return reportAnswer(core, summary, invocation);
}

export const backtest = answering(async (core, invocation) => {
  const [flags, { terminal, operands }] = [flagsOf(invocation), invocation];
  const prepared = await core.backtests.prepare(await backtestRequest(operands, flags, core));
  const { plan } = prepared;
  for (const { name, why } of plan.skipped) terminal.progress(`${name} is left out. ${why}`);
  if (flags.json || flags.estimate) for (const jump of describeJumps(plan)) terminal.progress(jump);
  if (flags.estimate) return { json: plan, output: describeCost(plan) };
  await reserveDecisionsFile(flags);
  if (plan.estimate) terminal.progress(describeCost(plan));
  const id = core.backtests.launch(prepared);
  const ended = untilEnded(core, id, invocation);
  terminal.progress(`Backtest ${id} has started.`);
  return ended;
});

export const resume = answering(async (core, invocation) => {
  const { flags } = invocation;
  const { id } = core.backtests.summary(invocation.argument);
  const request = validated(backtestResumeSchema, { ...flags, id, budgetUsd: flags.budget });
  await reserveDecisionsFile(flagsOf(invocation));
  core.backtests.resume(request);
  return untilEnded(core, id, invocation);
});

export const show = answering(async (core, invocation) => {
  const summary = core.backtests.summary(invocation.argument);
  await reserveDecisionsFile(flagsOf(invocation));
  return reportAnswer(core, summary, invocation);
});

export const list = answering(({ backtests }) => {
  const summaries = backtests.list();
  return { json: summaries.map(documentOf), output: listOutput(summaries) };
});

export const open = answering(async (core, invocation) => {
  const [id = '', asset = '', asOf = ''] = invocation.operands;
  const { sessionId, warning } = await core.backtests.open({ id, asset, asOf });
  const exitCode = await follow(core, sessionId, invocation);
  if (warning) invocation.terminal.progress(warning);
  return exitCode;
});

export const stop = answering(async ({ backtests }, { argument: id }) => {
  const stopping = backtests.summary(id).status === 'running';
  await backtests.stop(id);
  return {
    json: { id, stopping },
    output: `Backtest ${id} ${stopping ? 'has been asked to stop' : 'is not running'}.`,
  };
});

export const remove = answering(({ backtests }, { argument: id }) => {
  backtests.delete(id);
  return { json: { id, deleted: true }, output: `Backtest ${id} is deleted.` };
});
