import { describe, expect, it } from 'vitest';
import { generatedCandles } from '../../../support/generated-candles';
import { debateToEnd, onGenerated, testCore } from '../../../support/test-core';

const PRICES = { count: 700, drift: 0.003 };
const on = (date: string) => generatedCandles(PRICES).find(({ time }) => time === Date.parse(date)) as any;

async function after(request: object) {
  const core = testCore();
  const { id } = await debateToEnd(core, { ...onGenerated('BTC/USDT', PRICES), horizonDays: 30, ...request });
  return core.review.aftermath(id);
}

describe('what came after', () => {
  it('begins with the first bar that no agent saw, and gives the scored return', async () => {
    const { candles, horizonBar, outcome } = await after({ asOf: '2024-06-05' });
    expect(candles[0]).toMatchObject(on('2024-06-06'));
    expect(horizonBar).toBe(Date.parse('2024-07-05'));
    const [name, figure] = outcome[1];
    expect(name).toContain('2024-06-06 to 2024-07-05');
    expect(parseFloat(figure)).toBeCloseTo((on('2024-07-05').close / on('2024-06-06').open - 1) * 100, 1);
  });

  it('comes in whole weeks for a debate on weeks that was held on a Wednesday', async () => {
    const { candles } = await after({ asOf: '2024-06-05', timeframe: '1w' });
    const { time, open } = on('2024-06-03');
    expect(candles[0]).toMatchObject({ time, open, close: on('2024-06-09').close });
  });

  it('says why it is not known', async () => {
    expect(await after({})).toMatchObject({
      candles: [],
      horizonBar: null,
      note: expect.stringContaining('no later bars'),
      outcome: expect.any(String),
    });
  });
});
