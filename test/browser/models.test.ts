import { describe, expect, it } from 'vitest';
import { hasChromium } from '../support/chromium';
import { FAULTS } from '../support/model-server';
import { quotedFact, roleOf, roundOf } from '../support/scripted-panel';
import { WRONG_RSI, debaterReply, gate, halfReply, seatModel } from './support/models';
import {
  button,
  dropPrices,
  enter,
  goTo,
  region,
  sharedWindow,
  startWithModels,
  textOf,
} from './support/window';

describe.skipIf(!hasChromium)('a debate by models', () => {
  const { open, served } = sharedWindow();

  it('is estimated, streams, marks a wrong figure, survives a reload, stops and resumes', async () => {
    let stalling = true;
    const model = await seatModel(served(), {
      reply: (body) =>
        stalling && roundOf(body) === 2 ? halfReply(body, 'Still writing') : debaterReply(body),
    });
    const page = await open({ viewport: { width: 1024, height: 700 } });
    await dropPrices(page, 'AAA/USDT');
    await page.getByLabel('Agents').selectOption('models');
    await page.getByText(/If it runs its full length: 12 calls.*price unknown/).waitFor();
    expect(model.requests).toEqual([]);
    await button(page, 'Start debate').click();

    const expectMidDebate = async () => {
      await expect.poll(textOf(region(page, 'Round 2'))).toMatch(/not yet checked\s+Still writing/);
      const progress = await region(page, 'Progress').innerText();
      expect(progress).toMatch(/2 calls, [\d,]+ tokens, cost unknown/);
      expect(progress).toMatch(/Rule agents alone, while the models work: (BUY|HOLD|SELL)/);
      const mark = page.locator('mark');
      expect(await mark.locator('s').innerText()).toBe(WRONG_RSI);
      expect(await mark.innerText()).toContain(`is ${quotedFact(model.requests[0].body, 'rsi.14')}`);
      for (const inView of [page.getByText('Still writing').first(), button(page, 'Stop')]) {
        const { y, height } = await inView.boundingBox();
        expect([y > 100, y + height < 700]).toEqual([true, true]);
      }
    };
    await expectMidDebate();
    await page.reload();
    await expectMidDebate();

    await button(page, 'Stop').click();
    await page.getByText('Stopped, with no verdict').waitFor();
    await expect.poll(() => model.load.now).toBe(0);
    stalling = false;
    await button(page, 'Resume').click();
    expect(await region(page, 'Verdict').innerText()).toContain(`Argued by ${model.name}`);
    expect(model.requests.filter(({ body }) => roundOf(body) === 1)).toHaveLength(2);
  });

  it('counts down while it is throttled', async () => {
    await seatModel(served(), { reply: () => FAULTS.throttled(50) });
    const page = await open();
    await startWithModels(page);
    const timer = page.getByRole('timer').first();
    const seconds = async () =>
      Number(/is limiting calls\. Going on in (\d+) s/.exec(await timer.innerText())[1]);
    await expect.poll(seconds).toBeLessThan(await seconds());
  });

  it('can be finished by rule agents or another model when the quota runs out', async () => {
    const spent = await seatModel(served(), {
      reply: (body) =>
        body.model === 'spare' || roundOf(body) === 1 ? debaterReply(body) : FAULTS.dailyQuota(),
    });
    const page = await open();
    await startWithModels(page);
    expect(await page.getByRole('alert').innerText()).toMatch(/No verdict\..*no quota left today/);
    expect(await region(page, 'Verdict').count()).toBe(0);
    await button(page, 'Finish with rule agents').click();
    expect(await region(page, 'Verdict').innerText()).toContain(`Argued by ${spent.name}, rule agents.`);

    await startWithModels(page, 'BBB/USDT');
    await page.getByRole('link', { name: 'Choose another model' }).click();
    await enter(page, 'Model', 'spare');
    await page.getByText('Saved').waitFor();
    await goTo(page, 'Debate');
    await button(page, 'Finish with spare').click();
    expect(await region(page, 'Verdict').innerText()).toContain(`Argued by ${spent.name}, spare.`);
  });

  it('runs beside another, and each keeps its own words', async () => {
    const { opened, open: release } = gate();
    const about = (body) => `About ${/Asset: "(\w+)/.exec(body.messages[0].content)[1]}`;
    const model = await seatModel(served(), {
      reply: (body) => opened.then(() => debaterReply(body, about(body))),
    });
    const page = await open();
    await startWithModels(page, 'ONE/USDT');
    await startWithModels(page, 'TWO/USDT');
    await expect.poll(() => model.load.now).toBe(4);
    await page.getByRole('link', { name: 'TWO/USDT running' }).waitFor();
    await page.getByRole('link', { name: 'ONE/USDT running' }).click();
    await page.getByRole('heading', { name: 'ONE/USDT' }).waitFor();
    release();
    await region(page, 'Verdict').waitFor();
    expect(await region(page, 'Debate').innerText()).toContain('About ONE');
    expect(await region(page, 'Debate').innerText()).not.toContain('About TWO');
    await goTo(page, 'Sessions');
    await expect.poll(textOf(page.getByRole('row', { name: 'TWO/USDT' }))).toMatch(/BUY|HOLD|SELL/);
  });

  it('shows how often the verdict holds over several runs, and what they cost together', async () => {
    const model = await seatModel(served());
    const page = await open();
    await dropPrices(page, 'AAA/USDT');
    await page.getByLabel('Agents').selectOption('models');
    await button(page, 'Options').click();
    await enter(page, 'Runs, to see if the verdict holds', '3');
    await button(page, 'Start debate').click();
    await expect.poll(textOf(region(page, 'Progress'))).toMatch(/3 of 3/);
    const calls = model.requests.length;
    await expect
      .poll(textOf(region(page, 'Progress')))
      .toMatch(new RegExp(`All 3 runs: ${calls} calls.*This run: ${calls / 3} calls`));
    await page.getByRole('link', { name: /^Run 3/ }).click();
    await page
      .getByRole('link', { name: /^Run 3/ })
      .and(page.locator('[aria-current=true]'))
      .waitFor();
  });

  it("shows a model's markup as text, while it streams and after", async () => {
    const markup = '<img src=x><a href=y>Buy</a> **now**';
    await seatModel(served(), {
      reply: (body) => (roleOf(body) === 'bull' ? debaterReply : halfReply)(body, markup),
    });
    const page = await open();
    await startWithModels(page);
    await page.locator('.thesis').getByText(markup).waitFor();
    await page.locator('.preview').getByText(markup).waitFor();
    expect(await region(page, 'Debate').locator('img, a').count()).toBe(0);
  });
});
