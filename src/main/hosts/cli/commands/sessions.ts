import { kindOf, type SessionKind } from '../../../../shared/debate/any-session';
import { resumeRequestSchema } from '../../../../shared/debate/request';
import { badInput } from '../../../../shared/errors';
import { IMPORTED_NOTICE } from '../../../../shared/harvest/audit';
import type { Core } from '../../../app/core';
import { answering } from '../answer';
import { follow } from '../debate/follow';
import { sessionOutput } from '../debate/output';
import { followHarvest, reportHarvest } from '../harvest/commands';
import { harvestPanelOf } from '../harvest/request';
import type { Invocation } from '../invocation';
import { contextOutput } from '../record/output';
import { print } from '../render';
import { limitsOf, panelOf, validated } from '../requests';

async function showDebate(core: Core, id: string, { flags, terminal }: Invocation): Promise<void> {
  const misplaced = (['audit', 'orders', 'weights'] as const).find((flag) => flags[flag] !== undefined);
  if (misplaced) {
    throw badInput(
      `--${misplaced} is for harvest debates, and session ${id} is on one asset; --json prints it whole.`,
    );
  }
  const [session, samples] = [core.sessions.read(id), core.sessions.stability(id)];
  if (flags.json) terminal.json(samples ? { ...session, samples } : session);
  else print([sessionOutput(session, samples), await contextOutput(core.record, session)], terminal);
}

/** The other samples of its group were not resumed, so they do not count towards the exit code. */
async function followResumed(core: Core, id: string, invocation: Invocation): Promise<number> {
  await follow(core, id, invocation);
  return core.sessions.read(id).status === 'done' ? 0 : 1;
}

const PRINTERS: Record<SessionKind, { show: typeof showDebate; follow: typeof follow }> = {
  asset: { show: showDebate, follow: followResumed },
  harvest: { show: reportHarvest, follow: followHarvest },
  imported: { show: reportHarvest, follow: followHarvest },
};

export const show = answering(async (core, invocation) => {
  const { argument: id, terminal } = invocation;
  const session = core.sessions.readAny(id);
  if (core.log.isImported(id)) terminal.progress(IMPORTED_NOTICE);
  await PRINTERS[kindOf(session)].show(core, id, invocation);
  return 0;
});

export const resume = answering((core, invocation) => {
  const { argument: id, flags, terminal } = invocation;
  const session = core.sessions.readAny(id);
  const request = validated(resumeRequestSchema, { id, ...limitsOf(flags), panel: panelOf(flags, core) });
  if (request.panel && session.format === 'harvest')
    request.panel = harvestPanelOf(request.panel, session.terms, flags);
  core.debates.resume(request);
  terminal.onInterrupt(() => void core.debates.stop(id).catch(() => {}));
  return PRINTERS[kindOf(session)].follow(core, id, invocation);
});
