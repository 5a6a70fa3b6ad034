import { readFile } from 'node:fs/promises';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../support/chromium';
import { generatedCandles, toCsv } from '../../support/generated-candles';
import { serve, type ServeOptions, type Served } from './served';

interface OpenOptions extends BrowserContextOptions {
  route?: string;
  from?: Served;
}

/** One server and one browser for the calling suite. Any page error or policy violation fails the test. */
export function sharedWindow(serveOptions: () => ServeOptions = () => ({})) {
  let browser: Browser;
  let served: Served;
  beforeAll(async () => {
    browser = await launchChromium();
    served = await serve(serveOptions());
  });
  afterAll(() => Promise.all([browser?.close(), served?.close()]));

  async function open({ route = '', from = served, ...options }: OpenOptions = {}) {
    const viewport = { width: 1440, height: 900 };
    const page = await browser.newPage({ viewport, reducedMotion: 'reduce', locale: 'en-GB', ...options });
    const problems: string[] = [];
    page.on('pageerror', (error) => problems.push(String(error)));
    page.on('console', (message) => {
      if (/Content Security Policy/i.test(message.text())) problems.push(message.text());
    });
    onTestFinished(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });
    await page.goto(`${from.url}#/${route}`);
    await page.getByRole('main').waitFor();
    return page;
  }
  return { open, served: () => served };
}

export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const seatCard = (page: Page, name: string) => page.getByRole('article', { name, exact: true });
export const button = (page: Page | Locator, name: string) => page.getByRole('button', { name, exact: true });
export const goTo = (page: Page, name: string) =>
  page.getByRole('navigation').getByRole('link', { name }).click();

/** Types into a field and presses Enter. */
export async function enter(page: Page, label: string, text: string) {
  const field = page.getByLabel(label, { exact: true }).first();
  await field.fill(text);
  await field.press('Enter');
}

export async function dropFile(page: Page, name: string, content: string | Uint8Array) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.content], file.name));
      return transfer;
    },
    { name, content },
  );
  await page.dispatchEvent('main', 'dragover', { dataTransfer });
  await page.locator('.veil.drop').waitFor();
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}

/** Presses a button that opens the file dialog, and picks a file there. */
export async function pickFile(page: Page, opener: string, name: string, text: string) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, opener).click()]);
  await chooser.setFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });
}

/** Presses a button that saves a file, and reads that file. */
export async function downloadBy(page: Page, opener: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, opener).click()]);
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), 'utf8') };
}

/** Drops invented prices, and waits for their chart. */
export async function dropPrices(
  page: Page,
  symbol: string,
  options?: Parameters<typeof generatedCandles>[0],
) {
  await dropFile(page, `${symbol.replace('/', '-')}.csv`, toCsv(generatedCandles(options)));
  await page.getByRole('heading', { name: symbol }).waitFor();
}

export async function startWithModels(page: Page, symbol = 'AAA/USDT') {
  await dropPrices(page, symbol);
  await page.getByLabel('Agents').selectOption('models');
  await button(page, 'Start debate').click();
  await region(page, 'Progress').waitFor();
}

/** For `await expect.poll(textOf(...))`, which waits for the page to catch up. */
export const textOf = (locator: Locator) => async () => (await locator.allInnerTexts()).join('\n');
