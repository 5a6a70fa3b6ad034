import { expect, it } from 'vitest';
import { generatedCandles, toCsv } from '../../../support/generated-candles';
import { asFile, debateToEnd, testCore } from '../../../support/test-core';

it('subtracts no prices between sessions that share no bar, where a split would not show', async () => {
  const core = testCore();
  const candles = generatedCandles({ count: 200, weekdaysOnly: true });
  const on = async (from: number, to: number) => {
    const file = asFile('prices.csv', toCsv(candles.slice(from, to)));
    return (await debateToEnd(core, { symbol: 'ACME', file, format: 'bull-bear', rounds: 1 })).id;
  };
  const first = await on(0, 100);
  expect(core.review.compare(first, await on(100, 200)).notes.join()).toContain('no bar in common');
  expect(core.review.compare(first, await on(99, 200)).notes).toEqual([]);
});
