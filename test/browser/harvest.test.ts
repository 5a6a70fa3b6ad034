import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { hasChromium } from '../support/chromium';
import { position } from '../support/harvest';
import { button, dropFile, enter, goTo, pickFile, region, sharedWindow, textOf } from './support/window';

const HELD = [
  position('ALDER', 100, 100, 40),
  position('BIRCH', 50, 100, 80),
  position('CEDAR', 10, 100, 150),
];

describe.skipIf(!hasChromium)('a harvest debate', () => {
  const { open } = sharedWindow(() => ({ now: '2026-12-10T15:00:00Z' }));

  it('goes from a dropped file to an exported plan, and back in as an audit file', async () => {
    const page = await open({ route: 'portfolio' });
    const exported = async (name: string) => {
      const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
      return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
    };
    await dropFile(page, 'positions.json', JSON.stringify(HELD));
    await button(page, 'Import 1 file').click();
    // So narrow that the error below takes two lines, and its going moves the button.
    await page.setViewportSize({ width: 1024, height: 700 });
    await page.getByRole('tab', { name: 'Harvest' }).click();
    await page.getByLabel('Tax rules').selectOption('us');
    await page.getByText('Seats and constraints').click();
    await enter(page, 'Restricted list', 'birch');
    await page.getByLabel('Short-term gains made elsewhere').fill('20,000');
    await page.getByLabel('Taxable income').fill('a lot');
    await button(page, 'Start the debate').click();
    await page.getByText('Mend the marked field first.').waitFor();
    // Left without Enter: the debate must still use it.
    await page.getByLabel('Taxable income').fill('150000');
    await button(page, 'Start the debate').click();

    // A short-term loss of 6,000 in the 24% bracket.
    await expect.poll(textOf(region(page, 'Plan'))).toContain('Sell 1 of 2 positions, saving 1,440.00 USD');
    await expect.poll(textOf(region(page, 'Plan'))).toMatch(/100\s+40\.00\s+0\.00\s+4,000\.00/);
    await expect.poll(textOf(region(page, 'Votes'))).toMatch(/BIRCH.*abstains.*Keep\s+ruled out/s);
    await button(page, 'BIRCH').click();
    await expect.poll(textOf(region(page, 'Debate on BIRCH'))).toContain('It is on your restricted list.');
    await expect.poll(textOf(region(page, 'Wash-sale calendar'))).toMatch(/ALDER\s+planned/);
    for (const slider of await page.getByRole('slider').all()) await slider.fill('0');
    await expect.poll(textOf(region(page, 'What if'))).toMatch(/Positions sold\s+1\s+1\s+1\s+1\s+0/);

    const orders = await exported('Save the order list');
    expect(parse(orders.text, { columns: true })).toMatchObject([
      { symbol: 'ALDER', quantity: '100', loss: '6000.00' },
    ]);
    const audit = await exported('Save the audit file');
    expect(audit.name).toMatch(/^multi_turn_debate_\d{8}_\d{6}\.json$/);

    await goTo(page, 'Sessions');
    await page.getByText('Sell 1 of 2 positions').waitFor();
    await pickFile(page, 'Import a session', audit.name, audit.text);
    await expect.poll(textOf(page.getByRole('main'))).toMatch(/Imported and unchecked.*1,440.00/s);
  });
});
