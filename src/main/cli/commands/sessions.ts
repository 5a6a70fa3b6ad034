import { isOnOneAsset } from '../../../shared/debate/any-session';
import { badInput } from '../../../shared/errors';
import { IMPORTED_NOTICE } from '../../../shared/harvest/audit';
import { follow } from '../debate/follow';
import { followHarvest, reportHarvest } from '../harvest/report';
import { harvestPanelOf } from '../harvest/request';
import type { Invocation } from '../invocation';
import { sessionOutput } from '../debate/output';
import { contextOutput } from '../record/output';
import { print } from '../render';
import { resumeRequest } from '../requests';
import { withCore } from '../answer';

export function show(invocation: Invocation): Promise<number> {
  const { argument: id, flags, terminal } = invocation;
  return withCore(flags, async (core) => {
    const [session, samples] = [core.sessions.readAny(id), core.sessions.stability(id)];
    if (core.log.isImported(id)) terminal.progress(IMPORTED_NOTICE);
    if (!isOnOneAsset(session)) return reportHarvest(core, id, invocation).then(() => 0);
    const misplaced = (['audit', 'orders', 'weights'] as const).find((flag) => flags[flag] !== undefined);
    if (misplaced) {
      throw badInput(
        `--${misplaced} is for harvest debates, and session ${id} is on one asset; --json prints it whole.`,
      );
    }
    if (flags.json) terminal.json(samples ? { ...session, samples } : session);
    else print([sessionOutput(session, samples), await contextOutput(core.record, session)], terminal);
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
    if (!isOnOneAsset(session)) return followHarvest(core, id, invocation);
    await follow(core, id, invocation);
    return core.sessions.read(id).status === 'done' ? 0 : 1;
  });
}
