import { beforeAll, describe, expect, it } from 'vitest';
import { formatPrice } from '../../src/shared/figures';
import { DAY_MS, isoDate } from '../../src/shared/time';
import { hasChromium } from '../support/chromium';
import { generatedCandles } from '../support/generated-candles';
import { startMarketServer, type MarketServer } from '../support/market-server';
import { debateToEnd, testCore } from '../support/test-core';
import { faultsInBothThemes } from './support/faults';
import { button, goTo, region, sharedWindow, textOf } from './support/window';

/** The last bar is today's, so its close is the exchange's live price. */
const candles = generatedCandles({
  count: 300,
  drift: 0.004,
  noise: 0.01,
  start: isoDate(Date.now() - 299 * DAY_MS),
});
const today = candles.at(-1);

describe.skipIf(!hasChromium)("a verdict's levels", { timeout: 90_000 }, () => {
  let market: MarketServer;
  beforeAll(async () => (market = await startMarketServer({ candles: { 'SOL/USDT': candles } })).close);
  const { open, served } = sharedWindow(() => ({ mirror: market.url }));

  it('are watched with one click, alert when the price moves, and lead back to their debate', async () => {
    const core = testCore({ home: served().home, mirror: market.url });
    const { id, verdict } = await debateToEnd(core, { symbol: 'SOL/USDT' });
    const stop = formatPrice(verdict.plan.stop);
    const page = await open({ route: `debate/${id}` });
    await button(page, 'Watch these levels').click();
    await expect.poll(textOf(region(page, 'Verdict'))).toContain(`Watching the stop at ${stop}`);

    await goTo(page, 'Watchlist');
    await page.getByRole('link', { name: 'Plan', exact: true }).waitFor();
    today.close = today.low = verdict.plan.stop * 0.99;
    await button(page, 'Check now').click();
    const alert = page.getByRole('article', { name: `SOL/USDT fell through its stop at ${stop}` });
    await alert.waitFor();
    expect(await faultsInBothThemes(page)).toEqual([]);
    await alert.getByRole('link', { name: 'Open the plan' }).click();
    await expect.poll(textOf(region(page, 'Verdict'))).toContain(`Reached the stop at ${stop}`);
    expect(page.url()).toContain(id);

    await button(page, 'Stop watching').click();
    await button(page, 'Watch these levels').waitFor();
    expect(core.watch.lists.view().entries).toEqual([]);
  });
});
