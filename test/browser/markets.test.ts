import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { DAY_MS, isoDate } from '../../src/shared/time';
import { hasChromium } from '../support/chromium';
import { startMarketServer, type MarketServer } from '../support/market-server';
import { serve } from './support/served';
import { button, enter, region, sharedWindow, textOf } from './support/window';

describe.skipIf(!hasChromium)('market prices', () => {
  let market: MarketServer;
  beforeAll(async () => (market = await startMarketServer()).close);
  const { open, served } = sharedWindow(() => ({ mirror: market.url }));

  it('are found by name, and shown with the resolved name and the live price', async () => {
    const page = await open();
    await page.getByLabel('Symbol').fill('samsung');
    await page.getByRole('option', { name: /005930\.KS Samsung Electronics/ }).waitFor();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await expect
      .poll(textOf(region(page, 'Market')))
      .toMatch(/005930\.KS Samsung Electronics[^]*Live, .*\s+\d[^]*Last close, KRW/);
  });

  it('are those of the symbol in the box, even if Enter was not pressed', async () => {
    const page = await open();
    await enter(page, 'Symbol', 'AAPL');
    await page.getByRole('heading', { name: 'AAPL Apple Inc.' }).waitFor();
    await page.getByLabel('Symbol').fill('HP');
    await button(page, 'Start debate').click();
    await region(page, 'Verdict').waitFor();
    expect(await region(page, 'Market').innerText()).toContain('HP Helmerich');
  });

  it('keep their date and show no live price when a past debate is reopened', async () => {
    const asOf = isoDate(Date.now() - 40 * DAY_MS);
    const { api } = served();
    const [today, past] = [
      await api.debates.start({ symbol: 'NVDA' }),
      await api.debates.start({ symbol: 'NVDA', asOf }),
    ];
    const page = await open({ route: `debate/${today.id}` });
    const shown = textOf(region(page, 'Market'));
    await expect.poll(shown).toContain('Live, ');
    expect(await page.getByLabel('As of').inputValue()).toBe('');

    await page.evaluate(`location.hash = '#/debate/${past.id}'`);
    await expect.poll(shown).toContain(`As of ${asOf}`);
    await expect.poll(() => page.getByLabel('As of').inputValue()).toBe(asOf);
    await region(page, 'Verdict').waitFor();
    expect(await shown()).not.toContain('Live');

    await button(page, 'Start debate').click();
    await page.waitForURL((url) => !url.hash.includes(past.id));
    await expect.poll(shown).toContain(`As of ${asOf}`);
  });

  it('say what to do about an unknown symbol', async () => {
    const page = await open();
    await enter(page, 'Symbol', 'NOPE');
    expect(await page.getByRole('alert').innerText()).toMatch(/no symbol NOPE; check the spelling/);
  });

  it('keep their exchange and timeframe, and come from the cache with their age when offline', async () => {
    const page = await open();
    await page.getByLabel('Symbol').fill('btc/usdt');
    await page
      .getByRole('option', { name: /BTC\/USDT Bitcoin/ })
      .first()
      .click();
    await page.getByLabel('Bars').selectOption('4h');
    await button(page, 'Start debate').click();
    await region(page, 'Verdict').waitFor();

    const offline = await serve({ home: served().home });
    onTestFinished(offline.close);
    const later = await open({ from: offline });
    await enter(later, 'Symbol', 'BTC/USDT');
    const shown = await region(later, 'Market').innerText();
    expect(shown).toMatch(/Binance; [\d,]+ 4h bars[^]*from the cache: Binance was last reached on/);
    expect(shown).not.toContain('Live');

    await offline.close();
    await later.getByText('The connection to Rostrum is lost').waitFor();
  });
});
