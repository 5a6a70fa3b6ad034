import { describe, expect, it } from 'vitest';
import { hasChromium } from '../support/chromium';
import { button, dropFile, sharedWindow, textOf } from './support/window';

const ODD = 'Wann,Tat,Ding,Zahl,Wert,Brutto\n2025-01-06,Kauf,OAK,10,100,120';
const WEBULL = `Name,Symbol,Side,Status,Filled,Total Qty,Price,Avg Price,Time-in-Force,Placed Time,Filled Time
Elm Inc,ELM,Buy,Filled,4,4,@21.00,20.00,DAY,06/02/2025 11:00:00 EDT,06/02/2025 11:00:01 EDT`;
const OFX = `<OFX><INVSTMTMSGSRSV1><INVSTMTTRNRS><INVSTMTRS><CURDEF>USD<INVACCTFROM><BROKERID>example.com<ACCTID>4455</INVACCTFROM>
<INVTRANLIST><BUYMF><INVBUY><INVTRAN><FITID>1<DTTRADE>20250106</INVTRAN><SECID><UNIQUEID>11111A101</SECID><UNITS>2<UNITPRICE>9<TOTAL>-18
</INVBUY></BUYMF></INVTRANLIST></INVSTMTRS></INVSTMTTRNRS></INVSTMTMSGSRSV1></OFX>`;

describe.skipIf(!hasChromium)('the mapping form', () => {
  const { open } = sharedWindow();

  it('lets no file in whose mapping was changed and not applied', async () => {
    const page = await open({ route: 'portfolio' });
    const choose = (label: string, choice: string) =>
      page.getByLabel(label, { exact: true }).selectOption(choice);
    const importing = button(page, 'Import 1 file');
    const isRead = () => page.getByText('1 trade: 1 new').waitFor();
    await dropFile(page, 'odd.csv', ODD);
    await choose('Quantity', 'Zahl');
    await choose('Price', 'Wert');
    await button(page, 'Read with these columns').click();
    await isRead();
    expect(await importing.isEnabled()).toBe(true);

    await choose('Price', 'Brutto');
    await page.getByText('The mapping has changed.').waitFor();
    expect(await importing.isDisabled()).toBe(true);
    await button(page, 'Undo my changes').click();
    expect(await page.getByLabel('Price', { exact: true }).inputValue()).toBe('Wert');
    expect(await importing.isEnabled()).toBe(true);

    await choose('Price', 'Brutto');
    await button(page, 'Read with these columns').click();
    await isRead();
    await importing.click();
    await expect.poll(textOf(page.getByRole('table', { name: 'Holdings' }))).toMatch(/OAK\s+10\s+1,200.00/);
  });

  it('opens on a layout that was recognised, and overrules it', async () => {
    const page = await open({ route: 'portfolio' });
    const preview = textOf(page.getByRole('table', { name: 'Read from orders.csv' }));
    await dropFile(page, 'orders.csv', WEBULL);
    await expect.poll(preview).toMatch(/ELM[^]*\b80\b/);
    await button(page, 'Map the columns').click();
    const price = page.getByLabel('Price', { exact: true });
    expect(await price.inputValue()).toBe('Avg Price');
    await price.selectOption('Price');
    expect(await button(page, 'Import 1 file').isDisabled()).toBe(true);
    await button(page, 'Read with these columns').click();
    await expect.poll(preview).toMatch(/ELM[^]*\b84\b/);
    await button(page, 'Import 1 file').click();
    await expect.poll(textOf(page.getByRole('table', { name: 'Holdings' }))).toMatch(/Elm Inc\s+4\s+84.00/);
  });

  it('is not offered for a dropped QFX statement, which is read', async () => {
    const page = await open({ route: 'portfolio' });
    await dropFile(page, 'download.qfx', OFX);
    await page.getByText('1 trade: 1 new').waitFor();
    expect(await button(page, 'Map the columns').count()).toBe(0);
  });
});
