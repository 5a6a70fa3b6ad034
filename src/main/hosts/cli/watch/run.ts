import { callOptionsSchema } from '../../../../shared/debate/request';
import { plural } from '../../../../shared/figures';
import { panelModels } from '../../../../shared/roles/model-name';
import { channelProblems } from '../../../../shared/watch/delivery/channels';
import { describePass, problemLines } from '../../../../shared/watch/problems';
import type { Alert, PassReport } from '../../../../shared/watch/views';
import type { Core } from '../../../app/core';
import { answering, type Answer } from '../answer';
import { print } from '../render';
import { limitsOf, panelOrRules, validated } from '../requests';
import type { Terminal } from '../terminal';
import { alertOutput, describeFault } from './output';
import type { WatchFlags, WatchInvocation } from './setup';

/** By id, each as it last stood. */
type Raised = Map<number, Alert>;

const newestFirst = (raised: Raised): Alert[] => [...raised.values()].toReversed();

function tellFailures({ failed }: PassReport, terminal: Terminal): void {
  for (const line of problemLines(failed)) terminal.progress(`Could not check ${line}`);
}

async function tellChannels({ delivery }: Core, terminal: Terminal): Promise<void> {
  for (const line of channelProblems(await delivery.channels())) terminal.progress(line);
}

async function runOnce(core: Core, { flags, terminal }: WatchInvocation, raised: Raised): Promise<Answer> {
  const report = { ...(await core.watch.runOnce({ dueOnly: flags.due })), alerts: newestFirst(raised) };
  tellFailures(report, terminal);
  await tellChannels(core, terminal);
  return { json: report, output: describePass(report), exitCode: report.failed.length > 0 ? 1 : 0 };
}

async function monitor(core: Core, { flags, terminal }: WatchInvocation, raised: Raised): Promise<number> {
  const { watch } = core;
  const interrupted = new Promise<void>((resolve) => terminal.onInterrupt(resolve));
  watch.monitor.onPass = (report) => tellFailures(report, terminal);
  watch.monitor.onFault = (error) => terminal.progress(describeFault(error));
  watch.start();
  const { monitor: holder, watched } = watch.status();
  terminal.progress(
    holder === 'elsewhere'
      ? 'Another Rostrum is monitoring, and this one takes over when it ends. Press Ctrl-C to stop.'
      : `Watching ${plural(watched, 'symbol')}. Press Ctrl-C to stop.`,
  );
  await tellChannels(core, terminal);
  await interrupted;
  if (flags.json) terminal.json({ alerts: newestFirst(raised) });
  return 0;
}

export const run = answering<WatchFlags>((core, invocation) => {
  const { flags, terminal } = invocation;
  if (!flags.savedModels) core.watch.modelDebates.panel = panelOrRules(flags, core);
  core.watch.modelDebates.calls = validated(callOptionsSchema, limitsOf(flags));
  const panel = core.watch.modelDebates.panel ?? core.settings.get().panel;
  core.models.requireKeepableBudget(flags.budget, panelModels(panel));
  const raised: Raised = new Map();
  core.watch.onAlert((alert) => {
    if (flags.json || flags.once) raised.set(alert.id, alert);
    if (flags.json) terminal.progress(alert.title);
    else print([alertOutput(alert), ''], terminal);
  });
  return (flags.once ? runOnce : monitor)(core, invocation, raised);
});
