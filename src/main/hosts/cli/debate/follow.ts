import type { SessionEvent } from '../../../../shared/debate/events';
import { seatName } from '../../../../shared/debate/seats';
import type { LiveTurn } from '../../../../shared/debate/session-views';
import { describeEstimate, describeUsage } from '../../../../shared/model-wording';
import type { Estimate } from '../../../../shared/models';
import { RESEARCH_NOTICE } from '../../../../shared/settings/settings';
import type { Core } from '../../../app/core';
import type { Answer } from '../answer';
import type { Invocation } from '../invocation';
import { contextOutput } from '../record/output';
import { print } from '../render';
import type { Terminal } from '../terminal';
import { closingOutput, eventOutput } from './output';

/** One line for stderr about a model debate that is not being printed as it goes. */
function progressOf(event: SessionEvent): string | null {
  if (event.type === 'rules-verdict') return `Rule agents, while the models work: ${event.verdict.headline}`;
  if (event.type === 'failed') return `No verdict: ${event.failure.message}`;
  return event.type === 'usage' ? `So far: ${describeUsage(event.usage)}.` : null;
}

export function announceWaits(
  live: readonly LiveTurn[],
  announced: Set<string>,
  nowMs: number,
  terminal: Terminal,
): void {
  for (const { seat, progress } of live) {
    if (progress.kind !== 'waiting' || announced.has(`${seat} ${progress.untilMs}`)) continue;
    announced.add(`${seat} ${progress.untilMs}`);
    const seconds = Math.max(1, Math.ceil((progress.untilMs - nowMs) / 1000));
    terminal.progress(`${seatName(seat)} waits ${seconds} s. ${progress.why}`);
  }
}

async function untilEnded(
  core: Core,
  id: string,
  { flags, terminal }: Invocation,
  shown: boolean,
): Promise<void> {
  const announced = new Set<string>();
  let session = core.sessions.read(id);
  for await (const update of core.running.watch(id)) {
    announceWaits(update.live, announced, core.host.clock.now(), terminal);
    // A model's scores change which headlines are facts, and tools add facts of their own.
    if (update.events.some(({ type }) => type === 'headlines-scored' || type === 'looked-up'))
      session = core.sessions.read(id);
    // A failure or a stop from before the last resume is over, so it is not printed.
    const mended = update.events.findLastIndex(({ type }) => type === 'resumed');
    for (const [index, event] of update.events.entries()) {
      if (!shown || (index < mended && ['failed', 'stopped', 'usage'].includes(event.type))) continue;
      const progress = flags.json || event.type === 'usage' ? progressOf(event) : null;
      if (progress) terminal.progress(progress);
      if (!flags.json) print(eventOutput(event, session), terminal);
    }
  }
}

/** Prints a session as it unfolds, to its end. The exit code is 0 if it, and each of its samples, has a verdict. */
export async function follow(core: Core, id: string, invocation: Invocation): Promise<number> {
  const { flags, terminal } = invocation;
  const ids = core.sessions.stability(id)?.runs.map((run) => run.id) ?? [id];
  await Promise.all(ids.map((each) => untilEnded(core, each, invocation, each === id)));

  const session = core.sessions.read(id);
  const samples = core.sessions.stability(id);
  for (const other of ids.filter((each) => each !== id)) {
    const { failure } = core.sessions.read(other);
    if (failure)
      terminal.progress(
        `Run ${other} has no verdict: ${failure.message} Go on with: rostrum sessions resume ${other}`,
      );
  }
  if (flags.json) terminal.json(samples ? { ...session, samples } : session);
  else print([await contextOutput(core.record, session), closingOutput(session, samples)], terminal);
  return (samples?.runs ?? [session]).every(({ status }) => status === 'done') ? 0 : 1;
}

export function estimateAnswer(estimate: Estimate | null): Answer {
  const output = estimate ? describeEstimate(estimate) : 'Rule agents cost nothing and answer at once.';
  return { json: { estimate }, output };
}

/** Says what a debate may cost, starts it, and lets Ctrl-C stop it. Returns its id. */
export function launch(
  core: Core,
  estimate: Estimate | null,
  start: () => string,
  { terminal }: Invocation,
): string {
  if (!core.settings.get().noticeSeen) {
    terminal.progress(RESEARCH_NOTICE);
    core.settings.update({ noticeSeen: true });
  }
  if (estimate) terminal.progress(describeEstimate(estimate));

  const id = start();
  if (estimate) terminal.progress(`Session ${id} has started.`);
  terminal.onInterrupt(() => void core.debates.stop(id).catch(() => {}));
  return id;
}
