import { describe, expect, it } from 'vitest';
import { hasChromium } from '../support/chromium';
import { generatedCandles, toCsv } from '../support/generated-candles';
import { button, dropFile, region, sharedWindow } from './support/window';

describe.skipIf(!hasChromium)('base rates', () => {
  const { open } = sharedWindow();

  it('stand under the points and the memo gives them with the method on focus', async () => {
    const page = await open();
    const candles = generatedCandles({ count: 1200, start: '2020-01-01', drift: 0.002 });
    await dropFile(page, 'BTC-USDT.csv', toCsv(candles));
    await page.getByRole('heading', { name: 'BTC/USDT' }).waitFor();
    await button(page, 'Start debate').click();
    await region(page, 'Verdict').waitFor();
    const sentence =
      /After this, the price was higher 7 days later in \d+% of \d+ separate cases; usually \d+%\./;
    expect(await region(page, 'Round 1').innerText()).toMatch(sentence);
    await region(page, 'Verdict').getByRole('button', { name: 'It has meant nothing' }).first().focus();
    const tip = await page.getByRole('tooltip').textContent();
    expect(tip).toMatch(sentence);
    expect(tip).toContain('The same rule was run on past dates');
  });
});
