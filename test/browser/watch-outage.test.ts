import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { DAY_MS, isoDate } from '../../src/shared/time';
import { bars } from '../main/features/watch/rig';
import { hasChromium } from '../support/chromium';
import { commandLine } from '../support/cli';
import { generatedCandles, toCsv } from '../support/generated-candles';
import { startMarketServer, type MarketServer } from '../support/market-server';
import { tempFolder } from '../support/temp-folder';
import { faultsInBothThemes } from './support/faults';
import { serve } from './support/served';
import { button, region, sharedWindow, textOf } from './support/window';

const start = isoDate(Date.now() - 299 * DAY_MS);
const drifting = (drift: number) => generatedCandles({ count: 300, price: 100, drift, noise: 0.01, start });
const candles = { 'BTC/USDT': drifting(0.006), 'ETH/USDT': drifting(-0.006) };
const rowOf = (page: Page, symbol: string) => textOf(page.getByRole('row').filter({ hasText: symbol }));
const symbolsShown = (page: Page) => () => page.locator('.entries .symbol').allInnerTexts();

describe.skipIf(!hasChromium)('the Watchlist screen in trouble', () => {
  let market: MarketServer;
  beforeAll(async () => (market = await startMarketServer({ candles })).close);
  const { open, served } = sharedWindow(() => ({ mirror: market.url }));
  const openNarrow = (from = served()) =>
    open({ route: 'watchlist', from, viewport: { width: 1024, height: 700 } });

  it("sorts and filters by the rule checks' verdicts", async () => {
    await served().api.watch.add({ text: 'btc eth' });
    const { entries } = await served().api.watch.view();
    const [btc, eth] = entries.map(({ ruleAction }) => ruleAction);
    expect([btc, eth === 'BUY']).toEqual(['BUY', false]);
    const page = await openNarrow();
    await button(page, 'Last verdict').dblclick();
    await expect.poll(symbolsShown(page)).toEqual(['ETH/USDT', 'BTC/USDT']);
    await page.getByLabel(/^Filter/).fill('buy');
    await expect.poll(symbolsShown(page)).toEqual(['BTC/USDT']);
  });

  it('shows an outage and an unchecked symbol, and never "no new alert"', async () => {
    const page = await openNarrow();
    market.setFault('*', '500');
    await button(page, 'Check now').click();
    await page.getByText('2 symbols could not be checked').waitFor();
    await expect.poll(textOf(region(page, 'Failed checks'))).toMatch(/BTC\/USDT and ETH\/USDT .*HTTP 500/);
    expect(await rowOf(page, 'BTC/USDT')()).toMatch(/ago[^]*Check failed/);
    expect(await page.getByRole('main').innerText()).not.toContain('no new alert');
    await button(page, 'Paste a list').click();
    await page.getByRole('dialog').getByRole('textbox').fill('AAPL - buy on a dip');
    await button(page, 'Add').click();
    await expect.poll(rowOf(page, 'AAPL'), { timeout: 20_000 }).toContain('Unchecked');
    expect(await faultsInBothThemes(page)).toEqual([]);

    market.setFault('*', null);
    await button(page, 'Check now').click();
    await page.getByText('Checked 3 symbols').waitFor();
    await region(page, 'Failed checks').waitFor({ state: 'detached' });
  });

  it('asks what a jump was, and alerts on the answer', async () => {
    const cli = commandLine({ env: { ROSTRUM_HOME: served().home } });
    const write = (then) => cli.write('p.csv', toCsv(bars(then)));
    await cli.run('watch', 'add', 'OAK/USDT', '--prices', write([]), '--below', '90');
    write([{ open: 30, high: 30.3, low: 29.7, close: 30 }]);
    const page = await open({ route: 'watchlist' });
    await button(page, 'Check now').click();
    await expect.poll(rowOf(page, 'OAK/USDT'), { timeout: 20_000 }).toContain('jumps from 100.20 to 30.00');
    await button(page, 'A real move').click();
    await expect.poll(textOf(region(page, 'Alerts'))).toContain('your level of 90.00');
    await button(page, 'A real move').waitFor({ state: 'detached' });
  });

  it('says that a channel typed in before a restart is gone', async () => {
    const folder = { mirror: market.url, home: tempFolder() };
    const before = await serve(folder);
    await before.api.delivery.setSecret({ channel: 'webhook', secret: `${market.url}/hook` });
    await before.close();
    const after = await serve(folder);
    onTestFinished(after.close);
    const page = await openNarrow(after);
    await expect
      .poll(textOf(page.locator('.outcome')))
      .toMatch(/not reaching .*forgotten when Rostrum closed/);
  });
});
