import { describe, expect, it, onTestFinished } from 'vitest';
import { connect, SAMPLE } from '../main/hosts/cli/mcp/support';
import { hasChromium } from '../support/chromium';
import { harvestReply, onList, THREE_LOSERS } from '../support/harvest';
import { startMarketServer } from '../support/market-server';
import { filingServices } from '../support/market-server/filings';
import { faultsInBothThemes } from './support/faults';
import { press } from './support/keyboard';
import { seatModel } from './support/models';
import { serve, type ServeOptions } from './support/served';
import { button, dropPrices, enter, region, sharedWindow, textOf } from './support/window';

const NOW = '2025-03-05T15:00:00Z';
const OUTLOOK = 'Revenue is expected to be $412 million, plus or minus 2%.';
const COSTS = Array.from(
  { length: 60 },
  (_, at) => `<tr><td>Depot ${at}</td><td>${100 + at}</td><td>90</td></tr>`,
);
const RELEASE = `<title>Acme Announces Fourth Quarter Financial Results</title>
  <p>Acme today reported revenue for the fourth quarter of $390 million, up 8% from a year ago.</p>
  <h2>Outlook</h2><p>${OUTLOOK}</p>
  <h2>Costs</h2><table><tr><td></td><td>2024</td><td>2023</td></tr>${COSTS.join('')}
  <tr><td>Warranty costs</td><td>19</td><td>7</td></tr></table>`;

async function ownServer(options: ServeOptions) {
  const rostrum = await serve(options);
  onTestFinished(rostrum.close);
  return rostrum;
}

describe.skipIf(!hasChromium)('research in the window', () => {
  const { open, served } = sharedWindow();

  it('shows the fetching of filings, and then a memo that quotes the release', async () => {
    const filing = {
      form: '8-K',
      accepted: '2025-02-26 16:21:09',
      items: '2.02,9.01',
      documents: { 'EX-99.1': RELEASE },
    };
    const market = await startMarketServer({
      now: NOW,
      delayMs: 500,
      stocks: { AAPL: { name: 'Acme' } },
      services: filingServices([filing]),
    });
    onTestFinished(market.close);
    const from = await ownServer({ mirror: market.url, now: NOW });
    const { sources } = await from.api.settings.get();
    await from.api.settings.update({
      sources: { ...sources, secContact: 'me@example.com', fetchArticles: false },
    });
    const page = await open({ from });
    await enter(page, 'Symbol', 'AAPL');
    await page.getByRole('heading', { name: 'AAPL' }).waitFor();
    await page.getByLabel('Format').selectOption('bull-bear');
    await button(page, 'Start debate').click();
    await page.getByRole('progressbar', { name: /^Fetching/ }).waitFor();

    const outlook = region(page, 'Verdict').getByRole('listitem').filter({ hasText: OUTLOOK });
    await press(button(outlook, 'Release'));
    await page.locator('.side-panel mark', { hasText: OUTLOOK }).waitFor();
    expect(await page.getByRole('progressbar', { name: /^Fetching/ }).count()).toBe(0);
    expect(await page.getByRole('button', { name: /^Documents/ }).innerText()).toContain('1');
  });

  it("shows what a follow-up looked up, and opens a cited row under its columns' heads", async () => {
    const { api } = served();
    const file = { name: 'acme.html', base64: Buffer.from(RELEASE).toString('base64') };
    await api.documents.add({ file, symbol: 'ACME', date: '2024-01-25' });
    const page = await open({ viewport: { width: 1024, height: 700 } });
    await dropPrices(page, 'ACME');
    await button(page, 'Start debate').click();
    await region(page, 'Verdict').waitFor();
    await seatModel(served(), {
      reply(body, index) {
        if (index === 0)
          return JSON.stringify({ calls: [{ tool: 'search', input: 'warranty' }], answer: [] });
        const [, id] = /(d\d+\.\d+): \W*Warranty/.exec(JSON.stringify(body.messages));
        return JSON.stringify({ answer: [{ text: `Warranty costs rose to 19 [${id}].` }] });
      },
    });
    await page.reload();
    await button(page, 'Question it').click();
    await region(page, 'Question it').getByLabel('Voice').first().selectOption('saved');
    await enter(page, 'Your question', 'What about warranties?');
    const reply = page.getByRole('article', { name: /^Reply of/ });
    await expect.poll(textOf(reply)).toMatch(/Searches the documents: warranty.*Warranty costs rose to 19/s);
    await press(button(reply, '19'));
    await page.locator('.side-panel mark', { hasText: 'Warranty costs' }).waitFor();
    const head = await page
      .locator('.side-panel')
      .getByRole('columnheader', { name: '2024' })
      .last()
      .boundingBox();
    expect(head.y).toBeGreaterThanOrEqual((await page.locator('.side-panel .pages').boundingBox()).y - 1);
    expect(await faultsInBothThemes(page)).toEqual([]);
  });

  it("gives each depth's cost and minutes before a start", async () => {
    const { api } = served();
    const { name, requests } = await seatModel(served());
    const { limits } = await api.settings.get();
    const price = { provider: 'custom', model: name, input: '3', output: '15', asOf: '2025-01-01' };
    await api.settings.update({ limits: { ...limits, prices: [price] } });
    const page = await open();
    await dropPrices(page, 'BOLT');
    await page.getByLabel('Agents').selectOption('models');
    const estimate = textOf(page.getByText('If it runs its full length'));
    let cost = 0;
    for (const depth of ['quick', 'standard', 'deep']) {
      await page.getByLabel('Depth').selectOption(depth);
      const shown = async () => Number(/\$([\d.]+);.*minute/.exec(await estimate())?.[1]);
      await expect.poll(shown).toBeGreaterThan(cost);
      cost = await shown();
    }
    expect(requests).toEqual([]);
  });

  it('names the model that supervises a harvest debate, and shows its guidance', async () => {
    const guidance = [{ symbol: 'ALDER', text: 'Growth must say what waiting would gain.' }];
    const { name } = await seatModel(served(), {
      reply: (body) =>
        body.messages[1].content.includes('You are the SUPERVISOR')
          ? JSON.stringify({ summary: 'The tax case leads.', guidance })
          : harvestReply(body, (seat) => (seat === 'GROWTH' ? { vote: 'KEEP' } : {})),
    });
    const { panel } = await served().api.settings.get();
    const { id } = await served().api.harvest.start({ ...onList(THREE_LOSERS), panel, rounds: 2 });
    const page = await open({ route: `harvest/${id}` });
    await region(page, 'Plan').waitFor();
    await button(page, 'ALDER').click();
    await page.getByText('Growth must say').first().scrollIntoViewIfNeeded();
    await expect
      .poll(textOf(region(page, 'Supervisor')))
      .toMatch(new RegExp(`${name}\\s+The tax case leads`));
    await expect.poll(textOf(region(page, 'Debate on ALDER'))).toContain(guidance[0].text);
  });

  it('turns the fetching of articles off in Settings', async () => {
    const page = await open({ route: 'settings' });
    const toggle = page.getByLabel('Fetch the articles');
    expect(await toggle.isChecked()).toBe(true);
    await toggle.click();
    await expect.poll(async () => (await served().api.settings.get()).sources.fetchArticles).toBe(false);
    await page.reload();
    expect(await toggle.isChecked()).toBe(false);
  });

  it('follows a debate that waits for an assistant', async () => {
    const { call, cli } = await connect();
    const { id, turns } = await call('take_seats', {
      ...SAMPLE,
      seats: ['bear'],
      rounds: 1,
      model: 'clever',
    });
    const page = await open({ from: await ownServer({ home: cli.home }), route: `debate/${id}` });
    await expect.poll(textOf(region(page, 'Progress'))).toContain('An assistant holds seats');
    const reply = {
      thesis: 'The rise has run too far.',
      points: [{ facts: ['price.close'], claim: 'The price is dear.', why: 'Buyers are spent.' }],
      wrongIf: 'A new high.',
      confidenceReason: 'The signals are mixed.',
      confidence: 0.5,
      position: 20,
    };
    await call('hand_in_turn', { id, turn: turns[0].turn, reply });
    await page.getByText(reply.thesis).first().waitFor();
    await expect.poll(textOf(region(page, 'Verdict')), { timeout: 20_000 }).toContain('assistant:clever');
  });
});
