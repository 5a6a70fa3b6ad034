import { describe, expect, it } from 'vitest';
import { hasChromium } from '../support/chromium';
import { generatedCandles, toCsv } from '../support/generated-candles';
import { button, dropFile, dropPrices, enter, goTo, region, sharedWindow, textOf } from './support/window';

describe.skipIf(!hasChromium)('a debate by rule agents', () => {
  const { open, served } = sharedWindow();
  const startSample = async (options?) => {
    const page = await open(options);
    await button(page, 'Run the sample debate').click();
    return page;
  };

  it('runs on the sample at first launch, survives a reload, and reopens from Sessions', async () => {
    const page = await open({ route: 'sessions' });
    await page.getByText('No debates yet').waitFor();
    await button(page, 'Understood').click();
    await page.getByText('not financial advice').waitFor({ state: 'detached' });
    await goTo(page, 'Debate');
    await button(page, 'Run the sample debate').click();
    for (const late of ['never scored', 'followed on paper']) await page.getByText(late).waitFor();
    const verdict = await region(page, 'Verdict').innerText();
    const [stored] = await served().api.sessions.list();
    expect(verdict).toContain(stored.verdict.action);
    expect(await region(page, 'Market').innerText()).toMatch(/Apple Inc\. Sample[^]*188\.59/);

    await page.reload();
    await expect.poll(textOf(region(page, 'Verdict'))).toBe(verdict);
    expect(await page.getByText('not financial advice').count()).toBe(0);

    await dropPrices(page, 'OTHER/USDT');
    await goTo(page, 'Sessions');
    await page.getByLabel('Filter').fill('tesla');
    await page.getByText('No session matches').waitFor();
    await page.getByLabel('Filter').fill('apple');
    await page.getByRole('link', { name: 'AAPL' }).click();
    await expect.poll(textOf(region(page, 'Verdict'))).toBe(verdict);
    // Start must debate what is on screen, not the file that was open before.
    await expect.poll(() => page.getByLabel('Symbol').inputValue()).toBe('AAPL');
  });

  it('unfolds at a reading pace that can be skipped', async () => {
    const page = await startSample({ reducedMotion: 'no-preference' });
    await button(page, 'Skip to the verdict').click();
    await expect.poll(async () => (await region(page, 'Verdict').boundingBox()).y).toBeGreaterThan(0);
  });

  it("gives a cited fact's source on hover, and draws it on the chart on a click", async () => {
    const page = await startSample();
    const chip = region(page, 'Round 1').getByRole('button', { name: 'EMA-50 (1d)', exact: true }).first();
    await chip.hover();
    expect(await page.getByRole('tooltip').textContent()).toMatch(/174\.37.*sample prices.*known 2018-05-11/);

    // A level is a line across the pane, which nothing else draws in solid accent.
    const hasLevel = () =>
      page
        .locator('canvas')
        .first()
        .evaluate((canvas: HTMLCanvasElement) => {
          const { width, height } = canvas;
          const { data } = canvas.getContext('2d').getImageData(0, 0, width, height);
          const isAccent = (x, y) =>
            data.slice((y * width + x) * 4, (y * width + x) * 4 + 3).join() === '29,91,199';
          // Candles are drawn over parts of it.
          const columns = Array.from({ length: 150 }, (_, x) => x);
          return Array.from({ length: height }).some(
            (_, y) => columns.filter((x) => isAccent(x, y)).length > 100,
          );
        });
    expect(await hasLevel()).toBe(false);
    await chip.click();
    await expect.poll(hasLevel).toBe(true);
    await button(page, 'Clear').click();
    await expect.poll(hasLevel).toBe(false);
  });

  it('takes a dropped file, a date and options that were typed but not entered', async () => {
    const page = await open();
    await dropPrices(page, 'TINY/USDT', { price: 0.000000166, noise: 0.002 });
    await page.getByLabel('As of').fill('2023-10-01');
    await expect.poll(textOf(region(page, 'Market'))).toMatch(/0\.0000001\d+\s+As of 2023-10-01/);
    await button(page, 'Options').click();
    await page.getByLabel('Horizon in days').fill('12');
    await button(page, 'Start debate').click();
    expect(await region(page, 'Verdict').innerText()).toContain('12 days');
    expect((await served().api.sessions.list())[0]).toMatchObject({
      symbol: 'TINY/USDT',
      asOf: expect.stringMatching(/^2023-10-01/),
    });
  });

  it('asks about an ambiguous file, and reads it as told', async () => {
    const page = await open();
    await dropFile(
      page,
      'ACME.csv',
      'date;open;high;low;close\n2024-01-02;1,100;1,300;1,050;1,200\n2024-01-03;1,200;1,400;1,150;1,250\n',
    );
    expect(await page.getByRole('alert').innerText()).toMatch(/ACME\.csv.*say which it is\./);
    await button(page, 'Decimal comma: 1.234,5').click();
    await expect.poll(textOf(region(page, 'Market'))).toMatch(/Last close.*\s+1\.25\s/);

    await button(page, 'Start debate').click();
    expect(await page.getByRole('alert').innerText()).toContain('at least 60 bars');
  });

  it('names what is wrong with a broken file once, and with a session that does not exist', async () => {
    const page = await open({ route: 'debate/nothing' });
    expect(await page.getByRole('alert').innerText()).toContain('nothing');
    await dropFile(page, 'notes.csv', 'date,close\n2024-01-02,5\n');
    await page.getByText(/notes\.csv has no open/).waitFor();
    await button(page, 'Start debate').click();
    await expect.poll(() => button(page, 'Start debate').isEnabled()).toBe(true);
    expect(await page.getByRole('alert').count()).toBe(1);
  });

  it("shows a user's markup as text", async () => {
    const page = await open();
    await dropFile(page, '<img src=x>.csv', toCsv(generatedCandles()));
    await enter(page, "The file's symbol", '<IMG SRC=Y>');
    await button(page, 'Start debate').click();
    await region(page, 'Verdict').waitFor();
    expect(await region(page, 'Market').innerText()).toMatch(/<IMG SRC=Y>[^]*<img src=x>\.csv/);
    expect(await page.locator('img').count()).toBe(0);
    await goTo(page, 'Sessions');
    await page.getByRole('link', { name: '<IMG SRC=Y>' }).waitFor();
    expect(await page.locator('img').count()).toBe(0);
  });

  it('can be run and read by keyboard alone', async () => {
    const page = await open();
    const command = async (words: string) => {
      await page.keyboard.press('ControlOrMeta+k');
      await page.getByRole('dialog').waitFor();
      await page.keyboard.type(words);
      await page.keyboard.press('Enter');
    };
    const focused = () => page.evaluate('document.activeElement.role ?? document.activeElement.innerText');
    await command('debate the sample');
    await region(page, 'Verdict').waitFor();
    await command('new debate');
    await expect.poll(focused).toBe('combobox');
    await page.getByText('Press Start debate').waitFor();
    for (let stops = 0; stops < 30 && (await focused()) !== 'Last close (1d)'; stops++) {
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press('Enter');
    expect(await region(page, 'Market').getByRole('status').innerText()).toContain('188.59');
    await command('settings');
    await page.getByRole('heading', { name: 'Settings' }).waitFor();
  });
});
