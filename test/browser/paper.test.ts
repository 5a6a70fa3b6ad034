import axe from 'axe-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { DAY_MS } from '../../src/shared/time';
import { storeVerdict } from '../main/features/paper/support';
import { hasChromium } from '../support/chromium';
import { commandLine } from '../support/cli';
import { startMarketServer, type MarketServer } from '../support/market-server';
import { testCore } from '../support/test-core';
import { button, region, sharedWindow, textOf } from './support/window';

const BUY = { action: 'BUY', position: 80, shareOfCapital: 20, plan: { entry: 2, stop: 1, target: 900_000 } };

describe.skipIf(!hasChromium)('the paper account', { timeout: 90_000 }, () => {
  let market: MarketServer;
  beforeAll(async () => (market = await startMarketServer()).close);
  const { open, served } = sharedWindow(() => ({ mirror: market.url }));

  it('is started, catches up, follows, cancels, closes and starts afresh', async () => {
    const { home } = served();
    const page = await open({ route: 'record/paper', viewport: { width: 1024, height: 900 } });
    await button(page, 'Start a paper account').click();
    await page.getByLabel('Currency').fill('usdt');
    await button(page, 'Start').click();
    await expect
      .poll(textOf(region(page, 'Paper account')))
      .toMatch(/10,000\.00 USDT[^]*Nothing is followed yet/);

    const earlier = testCore({ home, mirror: market.url, now: () => Date.now() - 40 * DAY_MS });
    earlier.paper.startAccount({
      capital: '10000',
      currency: 'USDT',
      feeBps: 10,
      slippageBps: 5,
      erase: true,
    });
    const old = await storeVerdict(earlier, 'BTC/USDT', BUY);
    await earlier.paper.follow(old);
    const fresh = await storeVerdict(testCore({ home, mirror: market.url }), 'ETH/USDT', BUY);

    await page.goto(`${served().url}#/debate/${fresh}`);
    await button(page, 'Follow on paper').click();
    await page.getByRole('link', { name: 'paper account' }).click();
    await expect.poll(textOf(region(page, 'Positions'))).toMatch(/BTC\/USDT\s+long/);
    expect(await region(page, 'Fills').getByRole('link').getAttribute('href')).toBe(`#/debate/${old}`);
    await page.getByRole('img', { name: /^Equity, .* from 10,000\.00/ }).waitFor();
    await page.evaluate(axe.source);
    expect((await page.evaluate<axe.AxeResults>('axe.run()')).violations).toEqual([]);

    await button(region(page, 'Pending orders'), 'Cancel').click();
    await region(page, 'Pending orders').waitFor({ state: 'detached' });
    await button(region(page, 'Positions'), 'Close').click();
    await expect.poll(textOf(region(page, 'Pending orders'))).toContain('Close the position');
    const cli = commandLine({ mirror: market.url, env: { ROSTRUM_HOME: home } });
    expect(await cli.json('paper')).toMatchObject({ positions: [{ symbol: 'BTC/USDT', isClosing: true }] });

    await button(page, 'Start afresh').click();
    expect(await page.getByRole('dialog').innerText()).toContain('1 position, 1 pending order, 1 fill');
    await button(page, 'Erase and start').click();
    await region(page, 'Fills').waitFor({ state: 'detached' });
  });
});
