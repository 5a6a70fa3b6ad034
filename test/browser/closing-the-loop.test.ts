import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { hasChromium } from '../support/chromium';
import { faultsInBothThemes } from './support/faults';
import { button, downloadBy, dropFile, enter, goTo, region, sharedWindow, textOf } from './support/window';

const HEADER = 'Date,Action,Symbol,Description,Quantity,Price,Fees & Comm,Amount';
const BOUGHT = `03/02/2026,Buy,ALDER,ALDER CO,60,$100.00,,-$6000.00
02/02/2026,Buy,BIRCH,BIRCH CO,30,$100.00,,-$3000.00
06/01/2026,Sell,CEDAR,CEDAR CO,100,$300.00,,$30000.00
01/05/2026,Buy,CEDAR,CEDAR CO,100,$100.00,,-$10000.00
02/01/2024,Buy,ALDER,ALDER CO,50,$20.00,,-$1000.00`;
/** The broker filled one order in two parts, and at other prices than were recorded. */
const SOLD = `12/10/2026,Sell,ALDER,ALDER CO,25,$40.20,,$1005.00
12/10/2026,Sell,ALDER,ALDER CO,35,$40.20,,$1407.00
12/10/2026,Sell,BIRCH,BIRCH CO,30,$49.90,,$1497.00`;
const POSITIONS = `"Positions for account Individual ...321 as of 04:10 PM ET, 2026/12/09"

Symbol,Description,Quantity,Price,Market Value,Cost Basis,Security Type
ALDER,ALDER CO,110,$40.00,$4400.00,$7000.00,Equity
BIRCH,BIRCH CO,30,$50.00,$1500.00,$3000.00,Equity`;
const history = (day: string) => `Individual_XXX321_Transactions_${day}-100000.csv`;

describe.skipIf(!hasChromium)('from the file to the filed sale', () => {
  const { open } = sharedWindow(() => ({ now: '2026-12-10T15:00:00Z' }));

  it('goes from two dropped files through a plan to recorded sales, and a second import adds nothing', async () => {
    const page = await open({ route: 'portfolio', viewport: { width: 1024, height: 800 } });
    const tab = (name: string) => page.getByRole('tab', { name }).click();
    const [plan, gains] = [textOf(region(page, 'Plan')), textOf(region(page, 'Realised gains'))];
    await dropFile(page, history('20261209'), `${HEADER}\n${BOUGHT}`);
    await button(page, 'Import 1 file').waitFor();
    await dropFile(page, 'Individual-Positions-2026-12-09-161000.csv', POSITIONS);
    await button(page, 'Import 2 files').click();

    await tab('Harvest');
    await page.getByLabel('Tax rules').selectOption('us');
    await enter(page, 'Taxable income', '150,000');
    await page.getByLabel('Tax rules').selectOption('uk');
    await page.getByLabel('Filing status').waitFor({ state: 'detached' });
    expect(await page.getByLabel('Taxable income').inputValue()).toBe('');
    await page.getByLabel('Tax rules').selectOption('us');
    await expect.poll(() => page.getByLabel('Taxable income').inputValue()).toBe('150000');
    await button(page, 'Start the debate').click();

    await expect.poll(plan).toContain('Name each lot to your broker');
    await button(page, 'Use these orders: Harvest everything').click();
    // Short-term losses of 3,600 and 1,500 in the 24% bracket.
    await expect.poll(plan).toMatch(/Sell 2 of 2 positions, saving 1,224.00 USD.*"Harvest everything"/s);
    expect(await plan()).toMatch(
      /2026-03-02\s+short\s+60\s+40.00\s+0.00\s+2,400.00\s+6,000.00\s+0.00\s+-3,600.00/,
    );
    expect(parse((await downloadBy(page, 'Save the order list')).text, { columns: true })).toMatchObject([
      { symbol: 'ALDER', lot_date: '2026-03-02' },
      { symbol: 'BIRCH', lot_date: '2026-02-02' },
    ]);

    await button(page, 'Record these sales').click();
    await page.getByLabel('Sold on, order 2').fill('2026-12-11');
    await button(page, 'Record').click();
    await page.getByText('Order 2, BIRCH: 2026-12-11 is after today').waitFor();
    expect(await faultsInBothThemes(page)).toEqual([]);
    await page.getByLabel('Sold on, order 2').fill('2026-12-10');
    await page.getByLabel('Price, order 1').fill('40.25');
    await button(page, 'Record').click();
    await expect.poll(plan).toContain('These sales are recorded in the portfolio.');
    expect(await button(page, 'Record these sales').count()).toBe(0);

    await goTo(page, 'Portfolio');
    await expect
      .poll(textOf(region(page, 'Do not buy')))
      .toMatch(/Do not buy ALDER through 2027-01-09.*3,585.00/);
    await tab('Realised gains');
    await expect.poll(gains).toMatch(/Short-term\s+\+14,915.00/);
    expect(await faultsInBothThemes(page)).toEqual([]);

    await button(page, 'Add a trade').click();
    const purchase = {
      Symbol: 'alder',
      Account: 'Fidelity Roth IRA',
      Quantity: '30',
      'Total, with fees': '1,200.00',
    };
    for (const [label, text] of Object.entries(purchase))
      await page.getByLabel(label, { exact: true }).fill(text);
    expect(await page.getByLabel('Kind of account').inputValue()).toBe('sheltered');
    await page.getByText('disallows up to 1,792.50 USD of the loss, for good').waitFor();
    await button(page, 'Save anyway').waitFor();
    await button(page, 'Cancel').click();

    await dropFile(page, history('20261210'), `${HEADER}\n${SOLD}\n${BOUGHT}`);
    await page.getByText('8 trades: 0 new, 8 already there.').waitFor();
    await button(page, 'Import 1 file').click();
    await page.getByText(/^Imported .*8 already there/).waitFor();
    await tab('Realised gains');
    // The broker's prices, on the lots that were named: first in, first out would have sold the lot of 2024 at a gain.
    await expect.poll(gains).toMatch(/Short-term\s+\+14,909.00\s+Long-term\s+0.00/);
    const form = parse<Record<string, string>>((await downloadBy(page, 'Save as CSV for Form 8949')).text, {
      bom: true,
      columns: true,
    });
    const alder = form.filter((row) => row['(a) Description of property']?.endsWith('ALDER'));
    expect(new Set(alder.map((row) => row['(b) Date acquired']))).toEqual(new Set(['03/02/2026']));
    await tab('Holdings');
    await expect
      .poll(textOf(page.getByRole('table', { name: 'Holdings' })))
      .toMatch(/ALDER.*\s50\s+1,000.00/s);
    await page.getByRole('tab', { name: 'To mend', exact: true }).waitFor();
  });
});
