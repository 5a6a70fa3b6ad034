import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { hasChromium } from '../support/chromium';
import { GIVEN_VERDICT, NEAR_100, OLD_VERDICT, withVerdict } from '../support/given-verdict';
import { asFile, onGenerated } from '../support/test-core';
import { faultsInBothThemes } from './support/faults';
import { press } from './support/keyboard';
import { button, region, sharedWindow, textOf } from './support/window';

/** Reads the price pane in the light theme: the heights of the stop's and the target's lines, and the cone's box. */
const measured = (page: Page) =>
  page
    .locator('canvas')
    .first()
    .evaluate((canvas: HTMLCanvasElement) => {
      const { width, height } = canvas;
      const { data } = canvas.getContext('2d').getImageData(0, 0, width, height);
      const is = (x: number, y: number, colour: number[]) =>
        colour.every((value, channel) => Math.abs(data[(y * width + x) * 4 + channel] - value) <= 1);
      const [xs, ys] = [width, height].map((length) => Array.from({ length }, (_, index) => index));
      const lineOf = (colour: number[]) =>
        ys.find(
          (y) =>
            xs.filter((x) => x > width * 0.55 && is(x, y, colour)).length > 30 &&
            xs.some((x) => x < 20 && is(x, y, colour)),
        );
      const fill = [225, 233, 248];
      const cone = ys.flatMap((y) =>
        xs.filter((x) => is(x, y, fill) && is(x + 1, y, fill) && is(x, y + 1, fill)).map((x) => ({ x, y })),
      );
      const [left, right] = [Math.min, Math.max].map((end) => end(...cone.map(({ x }) => x)) / width);
      return {
        stop: lineOf([189, 44, 52]),
        target: lineOf([8, 115, 83]),
        top: cone[0]?.y,
        bottom: cone.at(-1)?.y,
        left,
        right,
        height,
      };
    });
const hasCone = (page: Page) => async () => (await measured(page)).top !== undefined;

describe.skipIf(!hasChromium)("a verdict's card and cone", () => {
  const { open, served } = sharedWindow();
  const openNarrow = (route: string) => open({ route, viewport: { width: 1024, height: 700 } });

  async function debate(request: object) {
    const { api } = served();
    const { id } = await api.debates.start({
      ...onGenerated('ACME', NEAR_100),
      format: 'bull-bear',
      ...request,
    });
    await Array.fromAsync(await api.sessions.watch({ id }));
    return id;
  }

  async function openGiven(id: string, fields: object) {
    const { api } = served();
    const { text } = await api.exports.session({ id: await debate({}), to: 'json', withPrivate: true });
    await api.exports.import(asFile('session.json', withVerdict(text, id, fields)));
    return openNarrow(`debate/${id}`);
  }

  it('with no memo, says what to do, the plan and the odds, and keeps the working a key press away', async () => {
    const page = await openGiven('00000000000a', { ...GIVEN_VERDICT, memo: undefined });
    const card = region(page, 'Verdict');
    await card.getByRole('heading', { name: 'BUY Buy with 10.0% of your capital' }).waitFor();
    const text = await card.innerText();
    expect(text).toMatch(
      /Entry\s+100\.00.*Stop\s+88\.00 -12\.0%\s+22% chance.*Target\s+124\.00 \+24\.0%\s+7% chance.*would change the call.*99\.50.*The odds.*best point/s,
    );
    expect(text).not.toMatch(/Consensus|Confidence|Evidence quality|Position \d/);
    expect(await card.getByRole('list', { name: 'Warnings' }).getByRole('listitem').allInnerTexts()).toEqual([
      'Concentration limits the size: the cap is 10%.',
      ...GIVEN_VERDICT.warnings,
    ]);

    await press(card.locator('summary', { hasText: 'The working' }));
    expect(await card.innerText()).toMatch(
      /Consensus.*Evidence quality.*not the chance of being right.*Fresh data/s,
    );
    expect(await faultsInBothThemes(page)).toEqual([]);
  });

  it('ends the cone at the range, and can give the height back to the candles', async () => {
    const page = await openGiven('00000000000b', GIVEN_VERDICT);
    await expect.poll(hasCone(page)).toBe(true);
    const { stop, target, top, bottom } = await measured(page);
    const priceAt = (y: number) => 88 + (36 * (y - stop)) / (target - stop);
    expect(Math.abs(priceAt(top) - 116)).toBeLessThan(1.2);
    expect(Math.abs(priceAt(bottom) - 80)).toBeLessThan(1.2);
    expect(await region(page, 'Market').innerText()).toContain(
      '80.00 to 116.00 (80% chance), or 92.00 to 108.00 (50%)',
    );

    await press(button(page, 'Fit the candles'));
    await expect.poll(async () => (await measured(page)).target).toBeUndefined();
    await button(page, 'Fit the verdict').click();
    await expect.poll(async () => (await measured(page)).target).toBeDefined();
  });

  it.each([
    ['1d', 1],
    ['1d', 3650],
    ['1w', 90],
    ['1h', 30],
  ])(
    'has room for the whole cone and for candles, on %s bars over %i days',
    async (timeframe: any, horizonDays) => {
      const prices = onGenerated('AAA/USDT', {
        timeframe,
        count: timeframe === '1h' ? 2400 : 150,
        start: '2022-01-03',
      });
      const page = await openNarrow(`debate/${await debate({ ...prices, horizonDays })}`);
      await expect.poll(hasCone(page)).toBe(true);
      const { left, right, top, bottom, height } = await measured(page);
      expect(left).toBeGreaterThan(0.4);
      expect(right).toBeLessThan(0.85);
      expect(top).toBeGreaterThan(10);
      expect(bottom).toBeLessThan(height - 10);
    },
  );

  it('draws no cone in a replay before the verdict, and then says where the price ended in it', async () => {
    const page = await openNarrow(`replay/${await debate({ asOf: '2023-04-14' })}`);
    await page.getByLabel('Reveal what came after').check();
    await page.getByText('later bars').waitFor();
    expect(await region(page, 'Market').innerText()).not.toMatch(/cone|band/);
    await page.keyboard.press('End');
    await expect
      .poll(textOf(region(page, 'What came after')))
      .toMatch(/Its last close\s+[\d.]+, (inside the|above|below)/);
    await page.getByLabel('Reveal what came after').uncheck();
    await expect.poll(hasCone(page)).toBe(true);
    expect(await region(page, 'Market').innerText()).not.toContain('Its last close');
  });

  it('shows an older verdict whole, with no odds', async () => {
    const page = await openGiven('00000000000c', OLD_VERDICT);
    await expect
      .poll(textOf(region(page, 'Verdict')))
      .toMatch(/Buy with 10\.0%.*Stop\s+88\.00 -12\.0%\s+Target.*30 days/s);
    await expect.poll(async () => (await measured(page)).stop).toBeDefined();
    expect(await hasCone(page)()).toBe(false);
    expect(await page.locator('main').innerText()).not.toMatch(/The odds|chance of a touch|The cone/);
  });

  it('says why a few hours of prices have no odds', async () => {
    const id = await debate(onGenerated('AAA/USDT', { timeframe: '1m' as any, count: 200 }));
    const page = await openNarrow(`debate/${id}`);
    await expect.poll(textOf(region(page, 'Verdict'))).toMatch(/There are no odds\. \w+/);
  });
});
