import { describe, expect, it } from 'vitest';
import { FACT_GROUPS, roleSchema } from '../../src/shared/roles/role';
import { hasChromium } from '../support/chromium';
import { seatModel } from './support/models';
import { button, dropPrices, enter, goTo, region, sharedWindow, textOf } from './support/window';

describe.skipIf(!hasChromium)('a model of unknown price', () => {
  const { open, served } = sharedWindow();

  it("is stopped by the day's tokens, as the estimate says, and goes on once the cap is raised", async () => {
    await seatModel(served());
    const page = await open({ route: 'settings', viewport: { width: 1024, height: 700 } });
    const setCap = async (tokens: number) => {
      await enter(page, 'Tokens per day when the price is unknown', tokens.toLocaleString('en-US'));
      await expect.poll(async () => (await served().api.settings.get()).limits.dayTokens).toBe(tokens);
    };
    await setCap(16_000);
    await goTo(page, 'Debate');
    await dropPrices(page, 'AAA/USDT');
    await page.getByLabel('Agents').selectOption('models');
    await page.getByText(/The cap of 16,000 tokens a day would stop it after about \d+ calls?/).waitFor();
    await button(page, 'Start debate').click();
    expect(await page.getByRole('alert').innerText()).toContain('The cap of 16,000 tokens a day is reached');
    expect(await region(page, 'Verdict').count()).toBe(0);
    await page.getByText('would stop it before its first call').waitFor();

    await goTo(page, 'Settings');
    await expect.poll(textOf(region(page, 'Spending'))).toMatch(/at unknown prices [\d,]{5,6} tokens today/);
    await setCap(500_000);
    await goTo(page, 'Debate');
    await button(page, 'Resume').click();
    await region(page, 'Verdict').waitFor();
  });

  it("has a row for its price when it is a role's own", async () => {
    const { api } = served();
    await seatModel(served());
    const role = { name: 'Skeptic', goal: 'Doubt every rally that comes.', sees: [FACT_GROUPS[0]] };
    const roles = [roleSchema.parse({ ...role, model: 'own-model' })];
    await api.settings.update({ agents: { ...(await api.settings.get()).agents, roles } });
    const page = await open({ route: 'settings', viewport: { width: 1024, height: 700 } });
    await page.getByText('Prices, in US$').click();
    await page.getByLabel('own-model, input').fill('2');
    await enter(page, 'own-model, output', '8');
    await page.getByText(/^yours, /).waitFor();
    expect((await api.settings.get()).limits.prices).toMatchObject([
      { provider: 'custom', model: 'own-model', input: '2', output: '8' },
    ]);
  });
});
