import { describe, expect, it } from 'vitest';
import { dayOf, sound, unadjusted, withoutVolume } from '../main/price-gate/bars';
import { hasChromium } from '../support/chromium';
import { toCsv } from '../support/generated-candles';
import { button, dropFile, enter, pickFile, region, sharedWindow, textOf } from './support/window';

const right = withoutVolume(sound());
const quoted = toCsv(unadjusted(right, 280, 4));

describe.skipIf(!hasChromium)('a jump that nothing settles', () => {
  const { open } = sharedWindow();

  it('is answered with one click before a debate, and the answer can be taken back', async () => {
    const page = await open();
    await dropFile(page, 'ACME.csv', quoted);
    expect(await page.getByRole('alert').innerText()).toMatch(/ACME jumps from .* or a real move\.\n/);
    await button(page, 'A real move').click();
    await expect.poll(textOf(region(page, 'Market'))).toContain('is taken as a real move, as you said.');

    await button(page, 'Ask me again').click();
    await enter(page, 'Another split, new shares to old', 'four');
    await page.getByText('Write new shares to old, such as 10:1.').waitFor();
    await enter(page, 'Another split, new shares to old', '4:1');
    await expect
      .poll(textOf(region(page, 'Market')))
      .toContain(`before ${dayOf(right, 280)} for a 4-for-1 split`);
    await button(page, 'Start debate').click();
    expect(await region(page, 'Verdict').innerText()).toContain(
      `on old prices that end on ${dayOf(right, 299)}`,
    );
  });

  it('is answered with one click before a backtest', async () => {
    const page = await open({ route: 'record/backtests' });
    await pickFile(page, 'Add price files', 'BOLT.csv', quoted);
    await button(page, 'Run the backtest').click();
    await button(page, 'A 4-for-1 split').waitFor();
    await button(page, 'A 4-for-1 split').click();
    await expect.poll(textOf(region(page, 'Backtest'))).toMatch(/buy and hold returned \+/);
  });
});
