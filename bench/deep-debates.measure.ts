import { expect, it } from 'vitest';
import { addNvdaLibrary, repeatedShare, setUpDeepDebate } from '../test/support/deep-debate';
import { debateToEnd, untilEnded } from '../test/support/test-core';
import { hasTestData } from '../test/support/test-data';
import { depthOf, report, timed } from './report';

const DELAY_MS = 1000;
/** Billed with each reply, and never shown. */
const THINKING_TOKENS = 300;

it.skipIf(!hasTestData).each([
  ['bull against bear', 'bull-bear'],
  ['war room', 'war-room'],
])('a deep debate: %s', async (name, format) => {
  const { core, model, choice, arrivals, request } = await setUpDeepDebate({
    delayMs: DELAY_MS,
    thinkingTokens: THINKING_TOKENS,
  });
  await addNvdaLibrary(core);
  // Loads the client library and the figure check, which a running app has done before.
  await core.models.test(choice);
  await debateToEnd(core, { symbol: request.symbol, format });
  const prepared = await core.debates.prepare({ ...request, format });
  const { result: session, ms } = await timed(() => untilEnded(core, core.debates.start(prepared)));
  expect(session.status).toBe('done');
  const { calls, promptTokens, completionTokens, costUsd } = session.usage;
  const depth = depthOf(arrivals.slice(1), DELAY_MS);
  report(`Deep debate, ${name}, on two 10-Ks, releases and calls, 1 s a call`, [
    { what: 'Model calls', value: calls },
    { what: 'Calls in a row', value: depth, atMost: 8 },
    { what: 'Wall time / (calls in a row x delay)', value: ms / (depth * DELAY_MS), atMost: 1.15 },
    {
      what: 'Prompt bytes that repeat an earlier prefix (%)',
      value: repeatedShare(model.prompts().slice(1)),
      atLeast: 60,
    },
    { what: 'Tokens', value: promptTokens + completionTokens, atMost: 250_000 },
    { what: 'Cost at $3 and $15 a million tokens, with no cache discount ($)', value: costUsd, atMost: 1 },
    { what: 'Estimated beforehand ($)', value: prepared.estimate.costUsd },
  ]);
});
