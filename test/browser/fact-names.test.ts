import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { hasChromium } from '../support/chromium';
import { THREE_LOSERS, onList } from '../support/harvest';
import { startMarketServer, type MarketServer } from '../support/market-server';
import { button, enter, region, sharedWindow, textOf } from './support/window';

const POINT_ID =
  /\b(?:bull|bear|devil|risk|trader|analyst|chips|news|macro|institutional|sentiment)\d+[a-z]\b/g;

/** An id that is a plain word, such as `horizon`, is also English. */
function idsIn(text: string, facts: { id: string }[]) {
  const written = new Set(text.match(/\w+(?:\.\w+)*/g));
  const ids = facts.map(({ id }) => id).filter((id) => /[._]/.test(id) && written.has(id));
  return [...ids, ...(text.match(POINT_ID) ?? [])];
}

/** All that can be read once everything is unfolded: text, tooltips, choices and what a screen reader says. */
async function readable(page: Page) {
  const folded = page.locator('details:not([open])');
  while ((await folded.count()) > 0) {
    await folded.evaluateAll((all) => all.forEach((details) => details.setAttribute('open', '')));
    // A group of facts draws its rows only after it has been told that it is open.
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
  }
  return page.evaluate(() =>
    [
      document.body.innerText,
      ...[...document.querySelectorAll('option, svg title, svg text')].map((one) => one.textContent),
      ...['title', 'aria-label', 'placeholder'].flatMap((name) =>
        [...document.querySelectorAll(`[${name}]`)].map((one) => one.getAttribute(name)),
      ),
    ].join('\n'),
  );
}

describe.skipIf(!hasChromium)('names, never ids', () => {
  let market: MarketServer;
  beforeAll(async () => (market = await startMarketServer()).close);
  const { open, served } = sharedWindow(() => ({ mirror: market.url }));

  async function expectNamedReports(page: Page, id: string, facts: { id: string }[], name: string) {
    const report = async (to) => (await served().api.exports.session({ id, to, withPrivate: true })).text;
    await page.goto('about:blank');
    await page.setContent(await report('html'));
    for (const text of [await readable(page), (await report('md')).replaceAll('\\', '')]) {
      expect(text).toContain(name);
      expect(idsIn(text, facts)).toEqual([]);
    }
  }

  it.each([
    { symbol: 'NVDA', format: 'war-room' },
    { symbol: 'BTC/USDT', format: 'bull-bear' },
  ] as const)('on every screen of a $format debate, and in its reports', async (request) => {
    const { api } = served();
    const { id } = await api.debates.start({ ...request, devil: true });
    const page = await open({ route: `debate/${id}` });
    await region(page, 'Verdict').waitFor();
    const { facts } = (await api.review.events({ id }))[0].dossier;
    const expectNames = async (shown: string | RegExp) => {
      await expect.poll(() => readable(page)).toMatch(shown);
      expect(idsIn(await readable(page), facts)).toEqual([]);
    };
    expect(idsIn('It cites rsi.14, as bull1a did.', facts)).toEqual(['rsi.14', 'bull1a']);

    await expectNames('Lower Bollinger band (1d)');
    const chip = page.locator('.claims .chip').first();
    await chip.hover();
    await page.getByRole('tooltip').waitFor({ state: 'attached' });
    await chip.click();
    await expectNames(/known \d{4}/);

    await button(page, 'Question it').click();
    const panel = region(page, 'Question it');
    await enter(page, 'Your question', 'Why this vote, and what are the risks?');
    await expectNames('Measured risk');
    await panel.getByRole('tab', { name: 'Your thesis' }).click();
    await enter(page, 'Your case', 'RSI is 3.');
    await panel.locator('mark.contradicted').waitFor();
    await expectNames('RSI-14 (1d) is');

    await panel.getByRole('tab', { name: 'What if' }).click();
    await panel.getByLabel('Change a fact').selectOption('rsi.14');
    const rsi = panel.getByLabel('RSI-14 (1d)', { exact: true });
    await rsi.fill('120');
    await rsi.press('Enter');
    await expectNames('from 0 to 100');
    await rsi.fill('85');
    await enter(page, 'Price move, %', '-10');
    await region(page, 'Hypothetical').waitFor();
    await region(page, 'Verdict').waitFor();
    await expectNames('Hypothetical close');
    await page.getByRole('link', { name: 'Compare side by side' }).click();
    await expectNames('Facts that differ');

    await page.evaluate((hash) => (location.hash = hash), `#/replay/${id}`);
    await page.getByRole('link', { name: 'Leave the replay' }).waitFor();
    await page.keyboard.press('End');
    await expectNames('The challenge');
    await page.getByRole('button', { name: 'Analytics' }).click();
    await expectNames('Position and conviction');

    await expectNamedReports(page, id, facts, 'RSI-14 (1d)');
  });

  it('in a harvest debate and its reports', async () => {
    const { api } = served();
    const { id } = await api.harvest.start({ ...onList(THREE_LOSERS), devil: true });
    const page = await open({ route: `harvest/${id}` });
    await button(page, 'Question it').click();
    const panel = region(page, 'Question it');
    await button(panel, 'Why this vote?').click();
    await expect.poll(textOf(panel.locator('.chip'))).not.toBe('');
    const facts = (await api.review.events({ id }))[0].dossiers.flatMap((dossier) => dossier.facts);
    const text = await readable(page);
    expect(text).toContain(facts[0].label);
    expect(idsIn(text, facts)).toEqual([]);
    await expectNamedReports(page, id, facts, facts[0].label);
  });
});
