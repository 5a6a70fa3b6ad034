import type { DebateRequest } from '../../../shared/debate-request';
import { describeEstimate } from '../../../shared/model-wording';
import { RESEARCH_NOTICE } from '../../../shared/settings';
import type { Core } from '../../app/core';
import { follow } from '../follow';
import type { Invocation } from '../invocation';
import { debateRequest } from '../requests';
import { withCore } from '../with-core';

async function run(core: Core, request: DebateRequest, invocation: Invocation): Promise<number> {
  const { flags, terminal } = invocation;
  const prepared = await core.debates.prepare(request, flags.estimate ? 'estimate' : 'start');
  const { estimate } = prepared;
  if (flags.estimate) {
    if (flags.json) terminal.json({ estimate });
    else
      terminal.print(estimate ? describeEstimate(estimate) : 'Rule agents cost nothing and answer at once.');
    return 0;
  }
  if (!core.settings.get().noticeSeen) {
    terminal.progress(RESEARCH_NOTICE);
    core.settings.update({ noticeSeen: true });
  }
  if (estimate) terminal.progress(describeEstimate(estimate));

  const id = core.debates.start(prepared);
  if (estimate) terminal.progress(`Session ${id} has started.`);
  terminal.onInterrupt(() => void core.debates.stop(id).catch(() => {}));
  return (await follow(core, id, invocation)) ? 0 : 1;
}

export function debate(invocation: Invocation): Promise<number> {
  const { argument: symbol, flags } = invocation;
  return withCore(flags, async (core) => run(core, await debateRequest(symbol, flags, core), invocation));
}

export function demo(invocation: Invocation): Promise<number> {
  const { flags } = invocation;
  return withCore(flags, async (core) => {
    const request = await debateRequest('AAPL', { format: 'bull-bear', ...flags }, core);
    return run(core, { ...request, sample: true }, invocation);
  });
}
