import { describe, expect, it } from 'vitest';
import { hasChromium } from '../support/chromium';
import { button, dropFile, sharedWindow, textOf } from './support/window';

const holdings = (symbol: string) =>
  `symbol,quantity,total cost,acquired,current price\n${symbol},10,1000,2025-01-06,90`;

describe.skipIf(!hasChromium)("a file's account", () => {
  const { open } = sharedWindow();

  it('has its kind confirmed in the preview, and is asked about when it may be another', async () => {
    const page = await open({ route: 'portfolio' });
    const importFile = async () => {
      await button(page, 'Import 1 file').click();
      await page.getByRole('table', { name: 'Holdings' }).waitFor();
    };

    await dropFile(page, 'first.csv', holdings('OAK'));
    await page.getByLabel('New account').fill('Nest egg');
    await page.keyboard.press('Enter');
    await page.getByRole('group', { name: 'Nest egg' }).getByLabel('Kind').selectOption('sheltered');
    await expect.poll(() => page.getByLabel('Kind').inputValue()).toBe('sheltered');
    await importFile();
    await dropFile(page, 'second.csv', holdings('ELM'));
    await importFile();
    await dropFile(page, 'third.csv', holdings('FIR'));
    await expect
      .poll(textOf(page.getByRole('region', { name: 'May change your figures' })))
      .toContain('another account than "Main"');
    await importFile();

    await page.getByRole('tab', { name: 'To mend (1)' }).click();
    await button(page, 'Two accounts').click();
    await page.getByText('Nothing is to mend.').waitFor();
    await page.getByRole('tab', { name: 'Accounts and notes' }).click();
    const kindOf = (name: string) =>
      page.getByRole('group', { name, exact: true }).getByLabel('Kind').inputValue();
    expect(await Promise.all(['Nest egg', 'Main', 'Main 2'].map(kindOf))).toEqual([
      'sheltered',
      'taxable',
      'taxable',
    ]);
    expect(await page.getByText('Is this right?').count()).toBe(0);
  });
});
