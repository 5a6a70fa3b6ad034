import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { money } from '../../src/shared/paper/wording';
import { candlesOf } from '../main/features/backtest/support';
import { hasChromium } from '../support/chromium';
import { toCsv } from '../support/generated-candles';
import { debaterReply, gate, seatModel } from './support/models';
import { button, enter, pickFile, region, sharedWindow, textOf } from './support/window';

async function violationsOf(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}

describe.skipIf(!hasChromium)('the Backtests tab', () => {
  const { open, served } = sharedWindow();

  async function withPrices() {
    const page = await open({ route: 'record/backtests', viewport: { width: 1024, height: 700 } });
    await pickFile(page, 'Add price files', 'AAA-USDT.csv', toCsv(candlesOf()));
    await button(page, 'Remove AAA-USDT.csv').waitFor();
    return page;
  }

  it('runs a backtest, filters its decisions, opens one and deletes the run', async () => {
    const page = await withPrices();
    await page.getByLabel('Symbols').fill('NVDA');
    await enter(page, 'Fee, in basis points', '5000');
    await button(page, 'Run the backtest').click();
    await page.getByText('Mend the marked field first.').waitFor();
    await enter(page, 'Fee, in basis points', '20');
    await page.getByLabel('Use learning').uncheck();
    expect(await violationsOf(page)).toEqual([]);
    await button(page, 'Run the backtest').click();

    const decisions = region(page, 'Decisions');
    await decisions.getByText('141 of 141').waitFor();
    expect(await region(page, 'Backtest').innerText()).toMatch(
      /replayed with rules.*without learning.*20 bp fees.*141 decisions.*NVDA is left out/s,
    );
    expect(await decisions.getByRole('row').count()).toBeLessThan(60);
    const curve = await page.getByRole('img', { name: /^Equity/ }).boundingBox();
    expect(curve.y + curve.height / 2).toBeLessThan(700);
    expect(await violationsOf(page)).toEqual([]);

    const [{ id }] = await served().api.backtests.list();
    const { fills, end } = await served().api.backtests.fills({ id, asset: 'AAA/USDT' });
    const listed = await region(page, 'Fills').innerText();
    expect(listed).toContain(`${money(end.equity)} in all`);
    expect(listed).toMatch(
      RegExp(`${fills[0].at.slice(0, 10)}\\s+buy\\s+verdict[^]*${money(fills[0].value)}`),
    );

    const rows = await served().api.backtests.decisions({ id, asset: 'AAA/USDT' });
    const sells = rows.filter(({ verdict }) => verdict === 'SELL');
    await decisions.getByLabel('Verdict').selectOption('SELL');
    await button(decisions, sells[0].asOf.slice(0, 10)).click();
    await expect.poll(textOf(region(page, 'Verdict'))).toContain('SELL');
    expect(await page.getByLabel('As of').inputValue()).toBe(sells[0].asOf.slice(0, 10));
    await page.goBack();
    await decisions.getByText(`${sells.length} of 141`).waitFor();

    await button(page, 'Delete').click();
    await button(page, 'Delete it for good').click();
    await page.getByText('No backtests yet.').waitFor();
  });

  it('spends nothing before the cost is accepted, and stops and resumes', async () => {
    const held = gate();
    const model = await seatModel(served(), { reply: (body) => held.opened.then(() => debaterReply(body)) });
    const page = await withPrices();
    await page.getByLabel('Agents').selectOption('models');
    await enter(page, 'Bars between decisions', '50');
    await button(page, 'Work out the cost').click();
    await page.getByText('3 debates.').waitFor();
    await enter(page, 'Bars between decisions', '100');
    await button(page, 'Work out the cost').click();
    await page.getByText('2 debates.').waitFor();
    expect(model.requests).toEqual([]);

    await button(page, 'Accept the cost and run').click();
    await button(page, 'Stop').click();
    await page.getByText('Stopped after 0 of 2 decisions.').waitFor();
    held.open();
    await button(page, 'Resume').click();
    await region(page, 'Decisions').getByText('2 of 2').waitFor();
    expect(await region(page, 'Backtest').innerText()).toContain('which may remember what happened');
  });
});
