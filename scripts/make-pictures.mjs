// Walks through docs/getting-started.md on the bundled sample, offline, and saves that page's pictures.
// After `npm run build`:  node scripts/make-pictures.mjs PATH_OF_CHROMIUM
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

const root = join(import.meta.dirname, '..');
const launcher = join(root, 'bin/rostrum.mjs');
const sample = readFileSync(join(root, 'node_modules/@observablehq/sample-datasets/aapl.csv'), 'utf8');
/** The watched file starts with its heading and the bars up to 2 May 2018. */
const FIRST_LINES = 1254;

const folder = mkdtempSync(join(tmpdir(), 'rostrum-pictures-'));
const env = { ...process.env, ROSTRUM_HOME: join(folder, 'data') };

const button = (page, name) => page.getByRole('button', { name, exact: true });
const region = (page, name) => page.getByRole('region', { name, exact: true });
const goTo = (page, name) => page.getByRole('navigation').getByRole('link', { name }).click();

async function savePicture(page, name, height) {
  await page.mouse.move(0, 0);
  const clip = { x: 0, y: 0, ...page.viewportSize(), ...(height && { height }) };
  await page.screenshot({ path: join(root, 'docs/images', name), clip });
}

async function debate(page) {
  await button(page, 'Understood').click();
  await button(page, 'Run the sample debate').click();
  const verdict = region(page, 'Verdict');
  await verdict.getByText('A debate on the sample is never scored.').waitFor();
  await savePicture(page, 'debate.png');

  const fact = button(region(page, 'Round 1'), 'EMA-50 (1d)').first();
  await fact.hover();
  await page.getByRole('tooltip').waitFor();
  await fact.click();
  await verdict.getByText('The working').click();
  await page.getByText('Dossier:').click();
  await button(page, 'Question it').click();
  await button(page, 'What data is missing?').click();
  await page.getByText('Missing from the dossier').waitFor();
}

async function watchlist(page) {
  const file = join(folder, 'sample.csv');
  writeFileSync(file, `${sample.split('\n').slice(0, FIRST_LINES).join('\n')}\n`);
  const add = ['watch', 'add', 'AAPL', '--prices', file, '--list', 'Sample', '--offline'];
  execFileSync(process.execPath, [launcher, ...add], { env });
  await goTo(page, 'Watchlist');
  await button(page, 'Edit AAPL').click();
  await button(page, 'Add a price level').click();
  await page.getByLabel('Price of level 1').fill('185');
  await button(page, 'Save').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  writeFileSync(file, sample);
  await button(page, 'Check now').click();
  await region(page, 'Alerts').getByText('your level of 185.00').waitFor();
  await page.getByText('This Rostrum is monitoring').waitFor();
  await savePicture(page, 'watchlist.png', 530);
  await page.getByRole('link', { name: 'Open debate' }).click();
  await region(page, 'Verdict').getByRole('heading', { name: 'BUY' }).waitFor();
}

async function review(page) {
  await goTo(page, 'Sessions');
  await page
    .getByRole('row', { name: /Bull against bear/ })
    .getByRole('link', { name: 'AAPL' })
    .click();
  await region(page, 'Verdict').getByRole('heading', { name: 'BUY' }).waitFor();
  await page.getByLabel('As of').fill('2018-01-12');
  await button(page, 'Start debate').click();
  await region(page, 'Verdict').getByText('166.25', { exact: true }).waitFor();
  await page.getByText('Replay', { exact: true }).click();
  await button(page, 'Next').click();
  await region(page, 'Round 1').waitFor();
  await button(page, 'Verdict').click();
  await page.getByLabel('Reveal what came after').check();
  await page.getByText('later bars').waitFor();
  await savePicture(page, 'review.png');

  await page.getByRole('link', { name: 'Leave the replay' }).click();
  await button(page, 'Add tags or notes').click();
  await page.getByLabel('What I did').fill('Waited for a close above resistance');
  await goTo(page, 'Sessions');
  await page.getByRole('searchbox').fill('waited');
  await page.locator('mark').waitFor();
  await goTo(page, 'Record');
  await page.getByText('Too early to judge').waitFor();
}

const server = spawn(process.execPath, [launcher, 'serve', '--offline'], {
  env,
  stdio: ['ignore', 'pipe', 'inherit'],
});
const ended = once(server, 'close');
let browser;
try {
  const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), ended]);
  if (typeof line !== 'string') throw new Error('rostrum serve did not start.');
  browser = await chromium.launch({ executablePath: process.argv[2], args: ['--disable-gpu'] });
  const page = await browser.newPage({
    viewport: { width: 1200, height: 740 },
    colorScheme: 'dark',
    reducedMotion: 'reduce',
    locale: 'en-GB',
    timezoneId: 'UTC',
  });
  await page.goto(line.replace('Open ', ''));
  await debate(page);
  await watchlist(page);
  await review(page);
} finally {
  await browser?.close();
  server.kill('SIGINT');
  await ended;
  rmSync(folder, { recursive: true, force: true });
}
