import { describe, expect, it } from 'vitest';
import { estimateTokens } from '../../../../src/main/models';
import { sum } from '../../../../src/main/analysis/statistics';
import { addNvdaLibrary, repeatedShare, setUpDeepDebate } from '../../../support/deep-debate';
import { untilEnded } from '../../../support/test-core';
import { hasTestData } from '../../../support/test-data';

/** A call waits on all that had ended when it began. */
function countCallsInARow(core) {
  const { models } = core;
  const ask = models.ask.bind(models);
  let deepest = 0;
  models.ask = async (call) => {
    const depth = deepest + 1;
    const reply = await ask(call);
    deepest = Math.max(deepest, depth);
    return reply;
  };
  return () => deepest;
}

describe.skipIf(!hasTestData).each(['bull-bear', 'war-room'])(
  'a deep debate in %s, on a real library',
  (format) => {
    it.each([
      ['dollars', true],
      ['tokens', false],
    ])('runs its full length under the default cap in %s', { timeout: 120_000 }, async (_cap, isPriced) => {
      const { core, model, request } = await setUpDeepDebate({ isPriced, thinkingTokens: 300 });
      await addNvdaLibrary(core);
      const callsInARow = countCallsInARow(core);
      const prepared = await core.debates.prepare({ ...request, format });
      const { status, usage } = await untilEnded(core, core.debates.start(prepared));
      const { estimate } = prepared;
      expect([status, estimate.stoppedBy, estimate.calls]).toEqual(['done', null, usage.calls]);
      expect(callsInARow()).toBe(format === 'war-room' ? 6 : 8);
      expect(repeatedShare(model.prompts())).toBeGreaterThan(60);
      expect(sum(model.prompts('researcher').map(estimateTokens))).toBeLessThan(75_000);
      expect(Math.abs(estimate.promptTokens / usage.promptTokens - 1)).toBeLessThan(0.15);
    });
  },
);
