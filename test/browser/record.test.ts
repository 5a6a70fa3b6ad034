import { describe, expect, it } from 'vitest';
import { isoDate } from '../../src/shared/time';
import { hasChromium } from '../support/chromium';
import { generatedCandles, toCsv } from '../support/generated-candles';
import { asFile } from '../support/test-core';
import { faultsInBothThemes } from './support/faults';
import { button, pickFile, region, sharedWindow, textOf } from './support/window';

const candles = generatedCandles({ count: 340, drift: 0.006 });

describe.skipIf(!hasChromium)('Your calls', () => {
  const { open, served } = sharedWindow();

  it('scores calls from a later file, opens their sessions, and freezes the weights', async () => {
    const { api } = served();
    const page = await open({ route: 'record', viewport: { width: 1024, height: 700 } });
    await page.getByText('There are no calls yet.').waitFor();

    const file = asFile('prices.csv', toCsv(candles.slice(0, 300)));
    for (const index of [280, 299]) {
      await api.debates.start({ symbol: 'BTC/USDT', file, asOf: isoDate(candles[index].time) });
    }
    await expect.poll(async () => (await api.record.view({ live: false })).calls).toHaveLength(2);
    await page.reload();
    const calls = page.getByRole('table', { name: 'Calls' });
    await expect.poll(textOf(calls)).toMatch(/not scored\s+Its price file has no later bars/);
    await pickFile(page, 'Add later prices', 'export.csv', toCsv(candles));
    await page.getByText('The prices of BTC/USDT are kept, and scored 1 call.').waitFor();
    await expect.poll(textOf(region(page, 'Scorecard'))).toMatch(/of 2 calls right. Too early/);

    expect(await region(page, 'Odds').innerText()).toMatch(/80% range held in \d of 2 verdicts/);

    await button(page, 'Freeze').click();
    await expect.poll(textOf(region(page, 'Learned weights'))).toContain('Frozen on');
    expect(await faultsInBothThemes(page)).toEqual([]);

    await calls.getByRole('link').first().click();
    const verdict = textOf(region(page, 'Verdict'));
    await expect.poll(verdict).toMatch(/Any BUY here has a \d+% chance.*Your own record, \d right of 1/);
    expect(await verdict()).not.toContain('The call was');
    await page.getByText('What came after, which no agent saw').click();
    await expect.poll(verdict).toMatch(/The call was (right|wrong).*The last close was \w+ the 80% range/);
    await page.getByText('What the panel learned from your record').click();
    await page.getByText('The return after the earlier BUY verdict was').first().waitFor();
  });
});
