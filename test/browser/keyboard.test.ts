import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { hasChromium } from '../support/chromium';
import { THREE_LOSERS } from '../support/harvest';
import { startMarketServer, type MarketServer } from '../support/market-server';
import { press, type } from './support/keyboard';
import { button, region, sharedWindow, textOf } from './support/window';

const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });

async function saveBy(page: Page, name: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(button(page, name))]);
  return download.suggestedFilename();
}

describe.skipIf(!hasChromium)('by keyboard alone', () => {
  let market: MarketServer;
  beforeAll(async () => (market = await startMarketServer()).close);
  const { open } = sharedWindow(() => ({ mirror: market.url }));
  // After the year's last close a plan sells nothing.
  const beforeYearEnd = sharedWindow(() => ({ now: '2026-12-10T15:00:00Z' }));

  it('a pair is debated, questioned, watched and backtested', async () => {
    const page = await open();
    await type(page.getByLabel('Symbol', { exact: true }).first(), 'BTC/USDT\n');
    await page.getByRole('heading', { name: 'BTC/USDT' }).waitFor();
    await press(button(page, 'Start debate'));
    await region(page, 'Verdict').waitFor();
    await press(button(page, 'Question it'));
    await press(button(page, 'Why this vote?'));
    await expect.poll(textOf(region(page, 'Question it'))).toMatch(/Judge\s+rule agent/);

    await press(link(page, 'Watchlist'));
    await type(page.getByLabel('Add a symbol').first(), 'BTC/USDT\n');
    await page.getByText('Added BTC/USDT').waitFor();

    await press(link(page, 'Record'));
    await press(link(page, 'Backtests'));
    await type(page.getByLabel('Symbols'), 'BTC/USDT');
    await type(page.getByLabel('Bars between decisions'), '200');
    await press(button(page, 'Run the backtest'));
    await expect.poll(textOf(region(page, 'Decisions'))).toMatch(/BUY|SELL|HOLD/);
  });

  it('positions are imported and harvested, and the orders are saved', async () => {
    const page = await beforeYearEnd.open();
    const chooser = page.waitForEvent('filechooser');
    await press(link(page, 'Harvest tax losses'));
    await press(button(page, 'Import files'));
    const buffer = Buffer.from(JSON.stringify(THREE_LOSERS));
    await (await chooser).setFiles({ name: 'positions.json', mimeType: 'application/json', buffer });
    await press(button(page, 'Import 1 file'));
    await press(page.getByRole('tab', { name: 'Holdings' }), 'ArrowRight');
    await page.getByText('Nothing is to mend.').waitFor();
    await page.keyboard.press('ArrowRight');
    await type(page.getByLabel('Tax rules'), 'United S');
    await type(page.getByLabel('Taxable income'), '150000');
    await press(button(page, 'Start the debate'));
    await expect.poll(textOf(region(page, 'Plan'))).toMatch(/Sell \d of 3 positions/);
    expect(await saveBy(page, 'Save the order list')).toMatch(/\.csv$/);
  });

  it('a part of Settings is reached from its link, and the keyboard follows', async () => {
    const page = await open({ route: 'settings' });
    await press(link(page, 'Appearance'));
    await expect.poll(() => link(page, 'Appearance').getAttribute('aria-current')).toBe('location');
    await page.keyboard.press('Tab');
    await page.keyboard.type('Dark');
    await page.locator('html[data-theme=dark]').waitFor();
  });
});
