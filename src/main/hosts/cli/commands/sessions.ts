import { kindOf, type SessionKind } from '../../../../shared/debate/any-session';
import { badInput } from '../../../../shared/errors';
import { IMPORTED_NOTICE } from '../../../../shared/harvest/audit';
import type { Core } from '../../../app/core';
import { withCore } from '../answer';
import { follow } from '../debate/follow';
import { sessionOutput } from '../debate/output';
import { followHarvest, reportHarvest } from '../harvest/commands';
import { harvestPanelOf } from '../harvest/request';
import type { Invocation } from '../invocation';
import { contextOutput } from '../record/output';
import { print } from '../render';
import { resumeRequest } from '../requests';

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

async function followDebate(core: Core, id: string, invocation: Invocation): Promise<number> {
  await follow(core, id, invocation);
  return core.sessions.read(id).status === 'done' ? 0 : 1;
}

interface Printer {
  show(core: Core, id: string, invocation: Invocation): Promise<void>;
  /** Prints the debate as it goes on, and resolves to the exit code. */
  follow(core: Core, id: string, invocation: Invocation): Promise<number>;
}

const PRINTERS: Record<SessionKind, Printer> = {
  asset: { show: showDebate, follow: followDebate },
  harvest: { show: reportHarvest, follow: followHarvest },
  imported: { show: reportHarvest, follow: followHarvest },
};

export function show(invocation: Invocation): Promise<number> {
  const { argument: id, flags, terminal } = invocation;
  return withCore(flags, async (core) => {
    const session = core.sessions.readAny(id);
    if (core.log.isImported(id)) terminal.progress(IMPORTED_NOTICE);
    await PRINTERS[kindOf(session)].show(core, id, invocation);
    return 0;
  });
}

export function resume(invocation: Invocation): Promise<number> {
  const { argument: id, flags, terminal } = invocation;
  return withCore(flags, async (core) => {
    const [session, request] = [core.sessions.readAny(id), resumeRequest(id, flags, core)];
    if (request.panel && session.format === 'harvest')
      request.panel = harvestPanelOf(request.panel, session.terms, flags);
    core.debates.resume(request);
    terminal.onInterrupt(() => void core.debates.stop(id).catch(() => {}));
    return PRINTERS[kindOf(session)].follow(core, id, invocation);
  });
}
