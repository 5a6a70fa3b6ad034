import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { DEFAULT_RULES } from '../../src/shared/settings/rules';
import { hasChromium } from '../support/chromium';
import { stories, withHeadlines } from '../support/headline-file';
import { startMarketServer, type MarketServer } from '../support/market-server';
import { FAULTS } from '../support/model-server';
import { panelReply, roleOf, roundOf, splitRoomReply } from '../support/scripted-panel';
import { TEXTBOOK_RULES } from '../support/textbook';
import { gate, halfReply, seatModel } from './support/models';
import { serve } from './support/served';
import {
  button,
  dropFile,
  enter,
  goTo,
  pickFile,
  region,
  seatCard,
  sharedWindow,
  textOf,
} from './support/window';

const SEATS = ['Risk', 'Trader', 'Analyst', 'Chips', 'News', 'Macro', 'Institutional', 'Sentiment'];

const textIn = ({ base64 }) => Buffer.from(base64, 'base64').toString();

describe.skipIf(!hasChromium)('the war room', () => {
  let market: MarketServer;
  beforeAll(async () => (market = await startMarketServer()).close);
  const { open, served } = sharedWindow(() => ({ mirror: market.url }));
  const openStock = async (symbol: string) => {
    const page = await open();
    await enter(page, 'Symbol', symbol);
    await page.getByRole('heading', { name: symbol }).waitFor();
    return page;
  };

  it("asks once for the SEC's contact email, and only where it would help", async () => {
    const page = await openStock('NVDA');
    const question = page.getByRole('form', { name: 'SEC filings' });
    await enter(page, 'Contact email', 'me');
    await question.getByText('Write an email address').waitFor();
    await enter(page, 'Symbol', 'BTC/USDT');
    await page.getByRole('heading', { name: 'BTC/USDT' }).waitFor();
    expect(await question.count()).toBe(0);
    await enter(page, 'Symbol', 'NVDA');
    await button(page, 'No thanks').click();
    await question.waitFor({ state: 'detached' });
    expect((await served().api.settings.get()).sources).toMatchObject({
      secContact: null,
      secContactAsked: true,
    });
  });

  it('hears all eight on a stock, each with its own picture, even after the sample', async () => {
    const page = await open();
    await button(page, 'Run the sample debate').click();
    await region(page, 'Round 1').waitFor();
    await page.getByLabel('Symbol').fill('NVDA');
    await button(page, 'Start debate').click();
    await region(page, 'The vote').getByText('100% of the relevant weight voted').waitFor();
    await region(page, 'Verdict').waitFor();
    for (const seat of SEATS) {
      expect(await seatCard(page, seat).innerText()).toMatch(
        /rule agent[^]*(BUY|HOLD|SELL) · conviction 0\.\d\d · weight \d+[^]*\n[+-]?\d\.\d\d\n[^]*Source: /,
      );
    }
    expect(await page.getByRole('form', { name: 'SEC filings' }).count()).toBe(0);
    await seatCard(page, 'Risk')
      .getByRole('img', { name: /; VaR -\d/ })
      .waitFor();
    await seatCard(page, 'Macro').getByRole('button', { name: 'Show the numbers' }).click();
    expect(await seatCard(page, 'Macro').getByRole('row', { name: /^10Y/ }).innerText()).toMatch(/\d%/);
    await seatCard(page, 'Chips')
      .getByRole('button', { name: /share.* · assumption$/ })
      .first()
      .waitFor();

    await page.getByText(/^Dossier: \d{3} facts/).click();
    expect(await page.locator('.facts tr').count()).toBe(0);
    await page.locator('.facts summary').getByText('Trader').click();
    await page
      .getByRole('table', { name: 'Trader' })
      .getByRole('button', { name: '61.8% Fibonacci level' })
      .waitFor();
    await page.getByLabel('Find a fact').fill('fib.618');
    expect(await region(page, 'Market analyst').getByRole('row').count()).toBe(1);
    await page.getByRole('table', { name: 'Trader' }).waitFor();

    await goTo(page, 'Sessions');
    await page.getByRole('row', { name: /NVDA.*War room/ }).waitFor();
    await page
      .getByRole('row', { name: /AAPL.*Bull against bear/ })
      .getByRole('link')
      .click();
    await expect.poll(() => page.getByLabel('Format').inputValue()).toBe('bull-bear');
  });

  it('shows a failed seat, and who changed their mind on which point', async () => {
    const { opened, open: release } = gate();
    await seatModel(served(), {
      reply: (body) => {
        if (roleOf(body) === 'macro') return FAULTS.overflow();
        if (roleOf(body) !== 'risk' || roundOf(body) !== 2) return panelReply(body);
        return opened.then(() => panelReply(body, { vote: 'BUY', movedBy: 'p1' }));
      },
    });
    const { settings } = served().api;
    await settings.update({ rules: TEXTBOOK_RULES });
    onTestFinished(async () => void (await settings.update({ rules: DEFAULT_RULES })));
    const page = await openStock('NVDA');
    await page.getByLabel('Agents').selectOption('models');
    await button(page, 'Start debate').click();
    // Of 90 that voted, all but Risk's 20 are for BUY at 0.8: 70 x 0.8 / 90.
    await page.getByRole('img', { name: /^Opening: 6 BUY, 1 HOLD.*\+0\.622.*90%/ }).waitFor();
    expect(await seatCard(page, 'Macro').innerText()).toContain('The call failed');
    release();
    await page.getByRole('img', { name: /^Final: 7 BUY.*\+0\.800/ }).waitFor();
    const changes = region(page, 'Changes of mind');
    const [, mover] = /Risk HOLD to ▲ BUY\s+Moved by (\w+).*The last close is/.exec(
      await changes.innerText(),
    );
    await changes.getByRole('button', { name: mover, exact: true }).click();
    expect(await seatCard(page, mover).locator(':focus').innerText()).toContain('The last close is');
    expect(await region(page, 'Verdict').innerText()).toContain('The room leans one way.');
  });

  it("stops at a debate's own cap with no verdict, and resumes under the caps in Settings", async () => {
    const model = await seatModel(served(), { reply: splitRoomReply });
    const { panel } = await served().api.settings.get();
    const { id } = await served().api.debates.start({ symbol: 'NVDA', panel, tokenCap: 19_000 });
    const page = await open({ route: `debate/${id}` });
    expect(await page.getByRole('alert').innerText()).toMatch(/No verdict\. The cap of 19,000 tokens/);
    await page.getByRole('img', { name: /^Opening: 3 BUY, 5 SELL/ }).waitFor();
    expect(await region(page, 'Verdict').count()).toBe(0);
    await button(page, 'Resume under the caps in Settings').click();
    expect(await region(page, 'Verdict').innerText()).toContain('HOLD');
    expect(model.requests.filter(({ body }) => roundOf(body) === 1)).toHaveLength(8);
  });

  it('shows the opening vote of a seat whose second call failed, as the tally counts it', async () => {
    await seatModel(served(), {
      reply: (body) =>
        roleOf(body) === 'macro' && roundOf(body) === 2 ? FAULTS.overflow() : splitRoomReply(body),
    });
    const page = await openStock('NVDA');
    await page.getByLabel('Agents').selectOption('models');
    await button(page, 'Start debate').click();
    await page.getByRole('img', { name: /^Final: 3 BUY, 5 SELL/ }).waitFor();
    const card = await seatCard(page, 'Macro').innerText();
    expect(card).toMatch(/SELL · conviction 0\.60[^]*The call failed\. Its earlier vote of SELL stands/);
    expect(await region(page, 'Verdict').innerText()).toContain('Macro could not be heard in round 2');
  });

  it('streams every seat at once', async () => {
    await seatModel(served(), {
      reply: (body) => (roleOf(body) ? halfReply(body, `The ${roleOf(body)} is writing`) : panelReply(body)),
    });
    const page = await openStock('NVDA');
    await page.getByLabel('Agents').selectOption('models');
    await button(page, 'Start debate').click();
    for (const seat of SEATS) {
      await expect
        .poll(textOf(seatCard(page, seat)))
        .toMatch(new RegExp(`not yet checked[^]*${seat} is writing`, 'i'));
    }
  });

  it('takes a headline file offline, where three vote and the rest say why not', async () => {
    const offline = await serve();
    onTestFinished(offline.close);
    const { file, news } = withHeadlines(stories(12, 'beats estimates'));
    const page = await open({ from: offline });
    await dropFile(page, 'ACME.csv', textIn(file));
    await page.getByRole('heading', { name: 'ACME' }).waitFor();
    await button(page, 'Options').click();
    expect(await page.getByRole('dialog').innerText()).not.toContain('bear');
    await pickFile(page, 'Attach a headline file', 'news.csv', textIn(news));
    await region(page, 'News').waitFor();
    await button(page, 'Start debate').click();
    await region(page, 'Verdict').waitFor();
    const said = await region(page, 'Specialists').innerText();
    expect([said.match(/ · conviction /g).length, said.match(/Abstains\. \w/g).length]).toEqual([3, 5]);
    expect(await seatCard(page, 'News').innerText()).toContain('“Acme beats estimates');

    await page.getByLabel('Format').selectOption('bull-bear');
    await button(page, 'Start debate').click();
    await region(page, 'Round 1').waitFor();
    await region(page, 'News').getByRole('img', { name: 'News sentiment by day' }).waitFor();
  });
});
