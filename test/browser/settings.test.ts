import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { DEFAULT_RULES, TEXTBOOK_NOTICE } from '../../src/shared/settings/rules';
import { hasChromium } from '../support/chromium';
import { startModelServer } from '../support/model-server';
import { debaterReply, seatModel } from './support/models';
import { button, enter, goTo, region, sharedWindow, startWithModels, textOf } from './support/window';

describe.skipIf(!hasChromium)('Settings', () => {
  const { open, served } = sharedWindow();
  const stored = () => served().api.settings.get();

  it('keep what is entered, refuse what is not valid, and reach the next debate', async () => {
    const page = await open({ route: 'settings' });
    await enter(page, 'Trading capital', '25.000,50');
    expect(await page.getByRole('alert').innerText()).toContain('Write a plain amount');
    await enter(page, 'Trading capital', '25,000');
    await enter(page, 'Tokens a minute', '5');
    await page.getByText('The least is 1000.').waitFor();
    await enter(page, 'Cap per day (UTC), US$', '2.50');
    await enter(page, 'Language of the debate', 'Korean');
    await page.getByText('Risk limits').click();
    await enter(page, 'Most capital in one asset (%)', '10');
    await page.getByLabel('Theme').selectOption('dark');
    await page.getByLabel('Red for up').click();
    await expect.poll(stored).toMatchObject({
      account: { capital: '25000' },
      limits: { dayUsd: '2.50', tokensPerMinute: null },
      language: 'Korean',
      appearance: { theme: 'dark', redForUp: true },
    });

    await page.reload();
    expect(await page.getByLabel('Trading capital').inputValue()).toBe('25000');
    expect(await page.getByLabel('Most capital in one asset (%)').inputValue()).toBe('10');
    await goTo(page, 'Debate');
    await button(page, 'Run the sample debate').click();
    expect(await region(page, 'Verdict').innerText()).toMatch(/Buy [\d,.]+ shares for [\d,.]+ USD/);
    const buy = region(page, 'Verdict').getByText('▲ BUY');
    expect(await buy.evaluate((badge) => getComputedStyle(badge).color)).toBe('rgb(246, 125, 125)');
  });

  it('choose the rules, show only their thresholds, and keep both through a change of the other', async () => {
    const page = await open({ route: 'settings' });
    onTestFinished(async () => void (await served().api.settings.update({ rules: DEFAULT_RULES })));
    const [rules, breach] = ['Rules', 'VaR worse than the limit: SELL'].map((label) =>
      page.getByLabel(label, { exact: true }),
    );
    await page.getByLabel('Find a limit').fill('VaR');
    expect(await breach.count()).toBe(0);
    await rules.selectOption('textbook');
    await enter(page, 'VaR worse than the limit: SELL', '0.5');
    await expect.poll(stored).toMatchObject({ rules: { preset: 'textbook', varBreachSignal: 0.5 } });
    await enter(page, 'VaR worse than the limit: SELL', '');
    await expect.poll(stored).toMatchObject({ rules: { preset: 'textbook', varBreachSignal: 0.85 } });

    await page.evaluate(() => (location.hash = '#/record/backtests'));
    expect(await region(page, 'New backtest').getByLabel('Rules').inputValue()).toBe('textbook');
    await goTo(page, 'Debate');
    await button(page, 'Run the sample debate').click();
    await page.getByText(TEXTBOOK_NOTICE).waitFor();
  });

  it('send a typed key to its provider, and never back to the page or to the disk', async () => {
    const key = 'sk-typed-in-a-test';
    const model = await startModelServer({ reply: (body) => debaterReply(body) });
    onTestFinished(model.close);
    const page = await open({ route: 'settings' });
    let received = '';
    page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => (received += payload)));
    await page.reload();

    await page.getByRole('combobox', { name: 'Provider' }).selectOption('custom');
    await enter(page, 'Address', model.url);
    await enter(page, 'API key', key);
    await button(page, 'Forget').waitFor();
    await enter(page, 'Model', 'stand-in');
    await button(page, 'Test the connection').click();
    await region(page, 'Models').getByRole('status').waitFor();
    expect(model.requests[0].headers.authorization).toBe(`Bearer ${key}`);
    expect(await page.getByLabel('API key').inputValue()).toBe('');

    await goTo(page, 'Debate');
    await startWithModels(page);
    await region(page, 'Verdict').waitFor();
    await goTo(page, 'Settings');
    await page.reload();
    await page.getByPlaceholder('A key is saved').waitFor();
    expect(received).toContain(model.url);
    const { home } = served();
    const files = readdirSync(home).map((name) => readFileSync(join(home, name), 'latin1'));
    const storage = await page.evaluate('JSON.stringify([localStorage, sessionStorage])');
    expect([received, await page.content(), storage, ...files].join().includes(key)).toBe(false);
  });

  it('give a seat its own voice, and price what a model spends', async () => {
    const model = await seatModel(served());
    const page = await open({ route: 'settings' });
    await page.getByText('A model for each seat').click();
    await page.getByRole('combobox', { name: 'Bear', exact: true }).selectOption('rules');
    await page.getByText('1 set').waitFor();
    await page.getByText('Prices, in US$').click();
    await page.getByLabel(`${model.name}, input`).fill('2');
    await enter(page, `${model.name}, output`, '8');
    await page.getByText(/^yours, /).waitFor();

    await goTo(page, 'Debate');
    await startWithModels(page);
    await region(page, 'Verdict').waitFor();
    expect(await region(page, 'Round 1').innerText()).toMatch(
      new RegExp(`Bull\\s+${model.name}[^]*Bear\\s+rule agent`),
    );
    const [cost] = /\$0\.0\d*[1-9]\d*/.exec(await region(page, 'Progress').innerText());
    await goTo(page, 'Settings');
    await expect.poll(textOf(region(page, 'Spending'))).toContain(`Spent: ${cost} today`);
  });
});
