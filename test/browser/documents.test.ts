import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PDFDocument } from 'pdf-lib';
import type { Locator, Page } from 'playwright-core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { hasChromium } from '../support/chromium';
import { generatedCandles, toCsv } from '../support/generated-candles';
import { panelReply, roleOf, roundOf } from '../support/scripted-panel';
import { faultsInBothThemes } from './support/faults';
import { press } from './support/keyboard';
import { gate, seatModel } from './support/models';
import { serve } from './support/served';
import {
  button,
  dropFile,
  dropPrices,
  enter,
  region,
  seatCard,
  sharedWindow,
  textOf,
} from './support/window';

const QUESTION = 'Should I trim before earnings?';
const OUTLOOK = 'Revenue is expected to be $412 million, plus or minus 2%.';
const RESULTS = 'Acme today reported revenue for the fourth quarter of $390 million, up 8% from a year ago.';
const PUBLIC_ON = '2024-01-25';
const NARROW = { width: 1024, height: 700 };

const depotNews = (from: number) =>
  Array.from(
    { length: 36 },
    (_, index) => `Depot ${from + index} opened its doors to the town in the autumn.`,
  );

/** The outlook is on page 4 of 7, so that it is in sight only if the reader scrolls to it. */
async function releasePdf() {
  const pdf = await PDFDocument.create();
  const pages = [
    ['Acme Announces Financial Results for Fourth Quarter and Fiscal 2023', '', RESULTS, ...depotNews(100)],
    depotNews(200),
    depotNews(300),
    ['Outlook', '', "Acme's outlook for the first quarter of fiscal 2024 is as follows.", '', OUTLOOK],
    depotNews(500),
    depotNews(600),
    depotNews(700),
  ];
  for (const lines of pages) {
    const page = pdf.addPage();
    lines.forEach((line, row) =>
      page.drawText(line, { x: 60, y: 760 - row * 16, size: row || lines[1] ? 11 : 14 }),
    );
  }
  return pdf.save();
}

async function addDocument(page: Page, name: string, content: string | Uint8Array, day = PUBLIC_ON) {
  await dropFile(page, name, content);
  await page.getByLabel('The day it became public').fill(day);
  await button(page, 'Add').click();
  await page.getByRole('list', { name: 'Documents' }).getByText(name).first().waitFor();
}

const panel = (page: Page) => page.locator('.side-panel').last();

const isInSight = (element: Locator) =>
  element.evaluate((one) => {
    const [{ top, bottom }, frame] = [one, one.closest('.pages')].map((box) => box.getBoundingClientRect());
    return top >= frame.top && bottom <= frame.bottom;
  });

/** Presses the outlook's mark by keyboard, and returns it. */
async function openOutlook(page: Page, within: Locator) {
  const mark = within.getByRole('button', { name: /p\. 4$/ }).first();
  await press(mark);
  const sentence = panel(page).locator('mark', { hasText: OUTLOOK });
  expect(await sentence.innerText()).toBe(OUTLOOK);
  expect(await isInSight(sentence)).toBe(true);
  expect(await panel(page).locator('.about').innerText()).toMatch(/2024-01-25.*acme\.pdf.*Page 4/s);
  return mark;
}

describe.skipIf(!hasChromium)('documents and quotations', () => {
  const { open, served } = sharedWindow();

  it('goes from a dropped PDF and a question to its sentence, and again after a restart', async () => {
    const home = mkdtempSync(join(tmpdir(), 'rostrum-test-'));
    let rostrum = await serve({ home });
    onTestFinished(async () => {
      await rostrum.close();
      rmSync(home, { recursive: true, force: true });
    });
    const page = await open({ from: rostrum, viewport: NARROW });
    await dropPrices(page, 'ACME');
    await addDocument(page, 'acme.pdf', await releasePdf());
    expect(await faultsInBothThemes(page)).toEqual([]);
    await enter(page, 'Question to debate', QUESTION);
    await expect.poll(textOf(region(page, 'Verdict'))).toContain(`You asked: ${QUESTION}`);

    const mark = await openOutlook(page, region(page, 'Verdict'));
    expect(await faultsInBothThemes(page)).toEqual([]);
    expect(await page.locator('body').innerText()).not.toMatch(/\bd\d+\.\d+/);
    await page.keyboard.press('Escape');
    await panel(page).waitFor({ state: 'detached' });
    expect(await mark.evaluate((one) => one === document.activeElement)).toBe(true);
    await expect.poll(textOf(page.getByRole('tooltip'))).toContain(OUTLOOK);

    const route = new URL(page.url()).hash.slice(2);
    await rostrum.close();
    rostrum = await serve({ home });
    const again = await open({ from: rostrum, route });
    await openOutlook(again, region(again, 'Verdict'));
    expect(await panel(again).innerText()).not.toMatch(/Depot (100|735)/);
    await button(again, 'Show what comes before').click();
    await panel(again).getByText('Depot 100').waitFor();
    await panel(again).getByRole('document').press('End');
    await panel(again).getByText('Depot 735').waitFor();

    await again.keyboard.press('Escape');
    await again.getByRole('button', { name: /^Documents/ }).click();
    await again.getByRole('button', { name: /^Remove Acme/ }).click();
    await button(again, 'Remove it').click();
    await again.getByText('No documents yet').waitFor();
    await openOutlook(again, region(again, 'Verdict'));
    expect(await panel(again).innerText()).toContain('not in your library');
  });

  it("shows a model's research as it goes, and opens what it read and what the chair cites", async () => {
    const reporting = gate();
    const idOf = (body, words: string) =>
      new RegExp(`^(d\\d+\\.\\d+): .${words}`, 'm').exec(body.messages[0].content)?.[1];
    await seatModel(served(), {
      async reply(body) {
        if (roleOf(body) === 'researcher' && roundOf(body) === 1) {
          return JSON.stringify({ calls: [{ tool: 'search', input: 'd1: Depot 620' }], findings: [] });
        }
        const [guided, reported] = [idOf(body, 'Revenue is expected'), idOf(body, 'Acme today')];
        const text = `Acme expects $412 million [${guided}] after $390 million [${reported}], which is 5.6% [=(412/390-1)*100] more.`;
        if (roleOf(body) === 'chair') return panelReply(body, { answer: { facts: [], text } });
        if (roleOf(body) !== 'researcher') return panelReply(body);
        await reporting.opened;
        return JSON.stringify({ calls: [], findings: [{ facts: [], text }] });
      },
    });
    const page = await open({ viewport: NARROW });
    await dropPrices(page, 'FERN');
    await addDocument(page, 'acme.pdf', await releasePdf());
    await page.getByLabel('Agents').selectOption('models');
    const estimate = textOf(page.getByText('If it runs its full length'));
    await expect.poll(estimate).toMatch(/calls.*minute/);
    const standard = await estimate();
    await page.getByLabel('Depth').selectOption('deep');
    await expect.poll(async () => ['', standard].includes(await estimate())).toBe(false);
    await enter(page, 'Question to debate', QUESTION);

    const researcher = seatCard(page, 'Outlook researcher');
    await researcher
      .getByRole('button', { name: /p\. 6$/ })
      .first()
      .click();
    await panel(page).locator('mark', { hasText: 'Depot 620' }).waitFor();
    expect(await researcher.innerText()).toContain('Searches the documents: Depot 620');
    expect(await researcher.getAttribute('aria-busy')).toBe('true');
    expect(await region(page, 'Round 1').count()).toBe(0);
    await page.keyboard.press('Escape');
    reporting.open();

    const verdict = region(page, 'Verdict');
    await openOutlook(page, verdict);
    expect(await researcher.isVisible()).toBe(false);
    expect(await region(page, 'Research').innerText()).toContain('3 look-ups, 3 findings');
    expect(await verdict.innerText()).toContain(
      'Acme expects $412 million after $390 million, which is 5.6% more.',
    );
    await verdict.getByRole('button', { name: '5.6%' }).focus();
    await expect.poll(textOf(page.getByRole('tooltip'))).toMatch(/Worked out by code.*412.*390/);
    await page.keyboard.press('Escape');
    await page.getByRole('tooltip').waitFor({ state: 'detached' });
    await page.keyboard.press('Enter');
    await expect.poll(textOf(page.getByRole('tooltip'))).toContain('Worked out by code');
    await page.keyboard.press('Escape');
    expect(await faultsInBothThemes(page)).toEqual([]);
    expect(await page.locator('body').innerText()).not.toMatch(/\bd\d+[.:]/);

    await page.getByRole('link', { name: 'Replay', exact: true }).click();
    await button(page, 'Next').click();
    await openOutlook(page, researcher);
  });

  it('finds a row, shows it under its columns, and keeps markup as text', async () => {
    const page = await open({ viewport: NARROW });
    await dropPrices(page, 'BOLT');
    const row = (...cells: string[]) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`;
    const table = [row('', '2022', '2021'), row('Revenue', '910', '840'), row('Inventories', '77', '52')];
    const text = '<p>Bolt wrote &lt;img src=x&gt; on the wall of its new warehouse.</p>';
    await addDocument(
      page,
      'bolt.html',
      `<title>Bolt in brief</title>${text}<table>${table.join('')}</table>`,
    );
    await page.getByLabel('Search the documents').fill('zebra');
    await page.getByText('Nothing matches').waitFor();
    await page.getByLabel('Search the documents').fill('inventories');
    await press(page.getByRole('list', { name: 'Matches' }).getByRole('button').first());
    const cells = panel(page).getByRole('row', { name: 'Inventories' }).getByRole('cell');
    await expect.poll(() => cells.allInnerTexts()).toEqual(['Inventories', '77', '52']);
    expect(await panel(page).getByRole('columnheader').allInnerTexts()).toEqual(['2022', '2021']);
    expect(await panel(page).innerText()).toContain('<img src=x>');
    expect(await faultsInBothThemes(page)).toEqual([]);
    await page.keyboard.press('Escape');
    await expect.poll(() => page.getByLabel('Search the documents').isVisible()).toBe(true);
  });

  it("says that a later document won't be read, and why a file is refused", async () => {
    const page = await open();
    await dropPrices(page, 'COVE');
    await dropFile(
      page,
      'call-2023-01-05.txt',
      'Good afternoon, and welcome to the call. Sales rose in every region.',
    );
    const dialog = page.getByRole('dialog', { name: 'Add a document' });
    await dialog.getByText("won't be read").waitFor();
    expect(await dialog.getByLabel('The symbol').inputValue()).toBe('COVE');
    await button(dialog, 'Add').click();
    await page.getByRole('list', { name: 'Documents' }).getByText("won't be read").waitFor();
    expect(await page.getByRole('button', { name: /^Documents/ }).innerText()).toContain('0 of 1');

    const blank = await PDFDocument.create();
    blank.addPage();
    await dropFile(page, 'scan-2023-01-05.pdf', await blank.save());
    await button(dialog, 'Use 2023-01-05, from its name').click();
    expect(await dialog.innerText()).not.toContain("won't be read");
    await button(dialog, 'Add').click();
    await expect.poll(textOf(dialog.getByRole('alert'))).toMatch(/scan-2023-01-05\.pdf.*text/);
    expect(await faultsInBothThemes(page)).toEqual([]);
    expect(await served().api.documents.list({ symbol: 'COVE' })).toHaveLength(1);
  });

  it('opens a .txt of prices as prices, and leaves a question with its symbol', async () => {
    const page = await open();
    const question = page.getByLabel('Question to debate');
    await question.fill(QUESTION);
    await dropFile(page, 'DUNE.txt', toCsv(generatedCandles()));
    await page.getByRole('heading', { name: 'DUNE' }).waitFor();
    expect(await question.inputValue()).toBe(QUESTION);
    await dropPrices(page, 'ELM');
    expect(await question.inputValue()).toBe('');
  });
});
