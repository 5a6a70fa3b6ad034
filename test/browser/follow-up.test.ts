import { describe, expect, it, onTestFinished } from 'vitest';
import { COIN, STOCK } from '../main/features/review/sessions';
import { hasChromium } from '../support/chromium';
import { THREE_LOSERS, onList } from '../support/harvest';
import { FAULTS, startModelServer } from '../support/model-server';
import { faultsInBothThemes } from './support/faults';
import { button, enter, region, sharedWindow, textOf } from './support/window';

const MARKUP = '<img src=x onerror=alert(1)>';

describe.skipIf(!hasChromium)('questioning a stored session', () => {
  const { open, served } = sharedWindow();
  async function openPanel(route: string) {
    const page = await open({ route, viewport: { width: 1024, height: 800 } });
    await button(page, 'Question it').click();
    return { page, panel: region(page, 'Question it') };
  }

  it('asks, argues and runs a what-if with rule agents', async () => {
    const { id } = await served().api.debates.start(STOCK);
    const { page, panel } = await openPanel(`debate/${id}`);
    await panel.getByLabel('To', { exact: true }).selectOption('trader');
    await button(panel, 'Why this vote?').click();
    await expect.poll(textOf(panel)).toMatch(/Trader\s+rule agent[^]*with conviction/);
    await panel.locator('.chip').first().click();
    await page.locator('.picked').waitFor();

    await panel.getByRole('tab', { name: 'Your thesis' }).click();
    await enter(page, 'Your case', `RSI is 3. ${MARKUP}`);
    await expect.poll(textOf(panel.locator('mark.contradicted'))).toContain('RSI-14');
    expect(await panel.innerText()).toContain('<img src=x');
    expect(await faultsInBothThemes(page)).toEqual([]);

    await panel.getByRole('tab', { name: 'What if' }).click();
    await panel.getByLabel('Change a fact').selectOption('rsi.14');
    await enter(page, 'RSI-14 (1d)', '120');
    await expect.poll(textOf(panel.getByRole('alert'))).toContain('from 0 to 100');
    await panel.getByLabel('RSI-14 (1d)', { exact: true }).fill('');
    await enter(page, 'Price move, %', '-10');
    await expect
      .poll(textOf(region(page, 'Market')))
      .toMatch(/Hypothetical close[^]*falls 10\.0%[^]*Hypothetical bar/);
    await region(page, 'Hypothetical').getByRole('link', { name: 'Original' }).click();
    await button(page, 'Question it (3)').click();
    await panel.getByRole('tab', { name: 'What if (1)' }).click();
    expect(await faultsInBothThemes(page)).toEqual([]);
    await panel.getByRole('link', { name: 'Compare' }).click();
    await expect.poll(textOf(page.getByRole('main'))).toContain('Hypothetical changes');
  });

  it('opens in sight in a short window', async () => {
    const { id } = await served().api.debates.start(STOCK);
    const page = await open({ route: `debate/${id}`, viewport: { width: 1024, height: 700 } });
    await region(page, 'Verdict').waitFor();
    await button(page, 'Question it').click();
    const lastQuestion = button(page, 'What data is missing?');
    await expect.poll(async () => (await lastQuestion.boundingBox())!.y).toBeLessThan(700);
  });

  it("shows a model's answer under its name, and its failure as one", async () => {
    const answer = JSON.stringify({ answerable: true, answer: [{ facts: ['rsi.14'], text: 'RSI is 2.' }] });
    const server = await startModelServer({
      reply: (_, index) => (index === 0 ? FAULTS.unknownModel() : answer),
    });
    onTestFinished(server.close);
    const { api } = served();
    await api.settings.update({
      panel: { model: { provider: 'custom', baseUrl: server.url, model: 'stand-in' }, seats: {} },
    });
    onTestFinished(async () => void (await api.settings.update({ panel: { model: null, seats: {} } })));
    const { id } = await api.debates.start({ ...COIN, panel: { model: null, seats: {} } });
    const { page, panel } = await openPanel(`debate/${id}`);
    await panel.getByLabel('Voice').first().selectOption('saved');
    await enter(page, 'Your question', 'Is it stretched?');
    await expect.poll(textOf(panel)).toMatch(/Judge\s+stand-in\s+failed/);
    await button(panel, 'Ask').click();
    await expect.poll(textOf(panel.locator('mark.contradicted'))).toContain('RSI-14');
  });

  it('asks about one position of a harvest debate', async () => {
    const { id } = await served().api.harvest.start(onList(THREE_LOSERS));
    const { page, panel } = await openPanel(`harvest/${id}`);
    await panel.getByLabel('Position').first().selectOption('BIRCH');
    await button(panel, 'Why this vote?').click();
    await expect.poll(textOf(panel)).toMatch(/To Supervisor on BIRCH[^]*The decision is/);
    await panel.locator('.chip').first().waitFor();
    expect(await faultsInBothThemes(page)).toEqual([]);
  });
});
