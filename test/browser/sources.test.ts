import { beforeAll, describe, expect, it } from 'vitest';
import { hasChromium } from '../support/chromium';
import { HOSTS, startMarketServer, type MarketServer } from '../support/market-server';
import { FRED_KEY } from '../support/market-server/fred';
import { seatModel } from './support/models';
import { button, enter, pickFile, region, sharedWindow, textOf } from './support/window';

describe.skipIf(!hasChromium)('data sources in Settings', () => {
  let market: MarketServer;
  beforeAll(async () => (market = await startMarketServer({ faults: { [HOSTS.cnn]: 'block' } })).close);
  const { open, served } = sharedWindow(() => ({ mirror: market.url }));

  it('are tried by the doctor, with the models', async () => {
    const model = await seatModel(served());
    const page = await open({ route: 'settings' });
    expect([market.requests, model.requests]).toEqual([[], []]);
    await button(page, 'Try sources and models').click();
    const row = (name) => textOf(region(page, 'Doctor').getByRole('row', { name }));
    await expect.poll(row(/^CNN/)).toMatch(/fails.*blocked the request.*try again later/);
    expect(await row(/^Finnhub/)()).toMatch(/off[^]*Add a free key/);
    expect(await row(model.name)()).toContain('works');
  });

  it("take FRED's key, which the doctor then tries", async () => {
    const page = await open({ route: 'settings' });
    const fredAfter = async (key: string) => {
      await enter(page, 'FRED key, free, for the US economy', key);
      await button(page, 'Forget').waitFor();
      await button(page, /^Try/).last().click();
      return textOf(region(page, 'Doctor').getByRole('row', { name: /^FRED/ }));
    };
    await expect.poll(await fredAfter('mistyped')).toMatch(/fails.*refused the key/);
    await expect.poll(await fredAfter(FRED_KEY)).toMatch(/works.*with your key/);
    await button(page, 'Forget').click();
    await button(page, 'Forget').waitFor({ state: 'detached' });
  });

  it('keep what is entered, refuse what is not valid, and never give a key back', async () => {
    const page = await open({ route: 'settings' });
    let received = '';
    page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => (received += payload)));
    await page.reload();
    const list = (title: string) => page.getByRole('group', { name: title });
    const submit = async (title: string, fields: Record<string, string>) => {
      await list(title).evaluate((details) => details.setAttribute('open', ''));
      for (const [label, text] of Object.entries(fields)) await list(title).getByLabel(label).fill(text);
      await page.keyboard.press('Enter');
    };
    await enter(page, 'Contact email for the SEC', 'me@example.com');
    await enter(page, 'Finnhub key, for more headlines', 'typed-secret-1');
    await enter(page, 'X bearer token, for the mood of posts', 'typed-secret-2');
    await enter(page, 'X: cap per month, US$', '2.50');
    await submit('Your news feeds', { Name: 'Mine', 'Feed address': 'https://feeds.example/{symbol}' });
    await submit('Peers', { Company: 'n v', 'Its peers': 'amd, intc' });
    await list('Peers').getByText('Write a stock symbol').waitFor();
    await submit('Peers', { Company: 'nvda' });
    await submit('Chip companies', { Company: 'asml' });
    await list('Chip companies').getByRole('row', { name: 'ORCL' }).getByText('Remove').click();
    await page.getByText('Chip assumptions').click();
    await list('Chip assumptions').getByRole('row', { name: 'AMD' }).getByText('Edit').click();
    await submit('Chip assumptions', { 'Market share': '9.5' });
    await page.getByLabel('Find a limit').fill('weights trader');
    await region(page, 'Limits and thresholds').getByLabel('Trader').fill('30');
    await page.keyboard.press('Enter');

    await expect.poll(async () => (await served().api.settings.get()).rules.traderWeight).toBe(30);
    const { sources } = await served().api.settings.get();
    expect(sources).toMatchObject({
      secContact: 'me@example.com',
      x: { monthlyCapUsd: '2.50' },
      newsFeeds: [{ name: 'Mine', url: 'https://feeds.example/{symbol}' }],
      peers: { NVDA: ['AMD', 'INTC'] },
      chips: {
        assumptions: [{ sharePercent: 85 }, { maker: 'amd', sharePercent: 9.5 }, { sharePercent: 5 }],
      },
    });
    expect(sources.chips.companies.map(({ symbol }) => symbol).slice(-3)).toEqual(['AMZN', 'CRWV', 'ASML']);

    await page.reload();
    await expect.poll(() => region(page, 'Data sources').getByPlaceholder('A key is saved').count()).toBe(2);
    await page.getByText('$0.00 is spent this month').waitFor();
    expect(received).toContain('me@example.com');
    expect(received + (await page.content())).not.toContain('typed-secret');
  });

  it('import, list and remove a series', async () => {
    const page = await open({ route: 'settings' });
    const csv = 'date,value\n2024-01-02,13.2\n2024-01-03,14.1\n';
    await page.getByText('Imported series').click();
    await pickFile(page, 'Import files', 'mine.csv', csv);
    expect(await page.getByRole('alert').innerText()).toContain('choose the series that it holds.');
    await page.getByLabel('The series in the files').selectOption('VIXCLS');
    await pickFile(page, 'Import files', 'mine.csv', csv);
    const row = page.getByRole('row', { name: /VIX.*2 rows 2024-01-02 to 2024-01-03/ });
    await row.getByText('Remove').click();
    await row.waitFor({ state: 'detached' });
    expect(await served().api.series.list()).toEqual([]);
  });
});
