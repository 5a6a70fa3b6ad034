import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { AUDIT, COIN, STOCK } from '../main/features/review/sessions';
import { hasChromium } from '../support/chromium';
import { THREE_LOSERS, onList } from '../support/harvest';
import { startModelServer } from '../support/model-server';
import { startPanel } from '../support/scripted-panel';
import { faultsInBothThemes } from './support/faults';
import { debaterReply, gate, halfReply } from './support/models';
import { button, downloadBy, pickFile, region, sharedWindow, textOf } from './support/window';

const MARKUP = '<img src=x onerror=alert(1)> is only text.';

describe.skipIf(!hasChromium)('with every source and model down', () => {
  const { open, served } = sharedWindow();
  const ids: Record<string, string> = {};
  const openNarrow = (route: string) => open({ route, viewport: { width: 1024, height: 700 } });
  const show = (page: Page, step: string) =>
    button(page.getByRole('group', { name: 'Replay' }), step).click();

  beforeAll(async () => {
    const { api } = served();
    const model = await startModelServer({ reply: (body) => debaterReply(body, MARKUP), chunkSize: 500 });
    const panel = {
      model: null,
      seats: { bear: { provider: 'custom' as const, baseUrl: model.url, model: 'gone' } },
    };
    const started = {
      sides: await api.debates.start({ ...COIN, asOf: '2023-11-01', rounds: 2, panel }),
      later: await api.debates.start(COIN),
      room: await api.debates.start({ ...STOCK, format: 'war-room' }),
      harvest: await api.harvest.start(onList(THREE_LOSERS)),
      audit: await api.harvest.import(AUDIT),
    };
    for (const [name, { id }] of Object.entries(started)) ids[name] = id;
    await Array.fromAsync(await api.sessions.watch(started.sides));
    await model.close();
  });

  it('replays bull against bear by keyboard, with its prompts and what came after', async () => {
    const page = await openNarrow(`replay/${ids.sides}`);
    await button(page, 'Play').waitFor();
    await page.keyboard.press('ArrowRight');
    await region(page, 'Round 1').waitFor();
    expect(await region(page, 'Round 2').count()).toBe(0);

    await button(page, 'Prompt: Bear, round 1').click();
    await expect.poll(textOf(page.getByRole('dialog'))).toMatch(/reply used.*You are the BEAR.*<img src=x/s);
    expect(await faultsInBothThemes(page)).toEqual([]);
    await page.keyboard.press('Escape');
    await button(page, 'No prompt: Bull, round 1').click();
    await expect.poll(textOf(page.getByRole('dialog'))).toContain('A rule agent has no prompt');
    await page.keyboard.press('Escape');

    await page.getByLabel('Reveal what came after').check();
    await expect
      .poll(textOf(region(page, 'What came after')))
      .toMatch(/Horizon ends.*no verdict at this step/s);
    expect(await region(page, 'Verdict').count()).toBe(0);
    await page.keyboard.press('End');
    await region(page, 'Verdict').waitFor();
    await expect.poll(textOf(region(page, 'What came after'))).toMatch(/Outcome.*\d+ later bars/s);
    await button(page, 'Analytics').click();
    await expect
      .poll(textOf(region(page, 'Seats by round')))
      .toMatch(/Bear\s+size -20, 0.45\s+size -20, 0.40/);
    expect(await faultsInBothThemes(page)).toEqual([]);
  });

  it('holds nothing of the outcome, or of the paper account, until the switch is on', async () => {
    const page = await openNarrow(`debate/${ids.sides}`);
    await expect.poll(() => page.locator('.calls-like-it p').count()).toBeGreaterThan(0);
    const told = await page.locator('.calls-like-it p').first().textContent();
    const asked: string[] = [];
    await page.getByRole('link', { name: 'Replay' }).click();
    await button(page, 'Play').waitFor();
    page.on('request', (request) => asked.push(request.url()));
    await show(page, 'Verdict');
    await region(page, 'Verdict').waitFor();
    expect(await page.locator('.calls-like-it').count()).toBe(0);
    expect(await page.locator('body').textContent()).not.toContain(told);
    expect(await page.locator('body').ariaSnapshot()).not.toMatch(/Outcome|Return of|later bar|on paper/);
    expect(asked.filter((url) => /record|paper|aftermath/.test(url))).toEqual([]);
  });

  it('replays a debate that was stopped, as far as it came', async () => {
    const { api } = served();
    const asked = gate();
    const model = await startPanel({ reply: (body) => (asked.open(), halfReply(body)) });
    const { id } = await api.debates.start({
      ...COIN,
      panel: { model: null, seats: { bear: model.choice } },
    });
    await asked.opened;
    await api.debates.stop({ id });
    const page = await openNarrow(`replay/${id}`);
    await show(page, 'Stopped');
    await page.getByText('The debate was stopped here. It has no verdict.').waitFor();
    await button(page, 'Analytics').click();
    await page.getByLabel('Reveal what came after').check();
    await expect.poll(textOf(region(page, 'What came after'))).toContain('no verdict at this step');
    await api.library.delete({ ids: [id] });
  });

  it('plays a war room through to its verdict', async () => {
    const page = await openNarrow(`replay/${ids.room}`);
    await page.clock.install();
    await button(page, 'Play').click();
    await page.clock.runFor(4000);
    await region(page, 'Specialists').waitFor();
    expect(await region(page, 'Verdict').count()).toBe(0);
    await expect.poll(() => page.clock.runFor(4000).then(() => region(page, 'Verdict').count())).toBe(1);
    await button(page, 'Play').waitFor();
    expect(await faultsInBothThemes(page)).toEqual([]);
  });

  it.each([
    ['harvest', 'Plan', /Tax optimi[sz]er/i],
    ['audit', 'Result', /My own seat has a reason/],
  ])('replays the %s, and ends with its %s', async (name, ending, spoken) => {
    const page = await openNarrow(`replay/${ids[name]}`);
    await show(page, 'Round 1');
    await expect.poll(textOf(region(page, 'Debate'))).toMatch(spoken);
    expect(await region(page, ending).count()).toBe(0);
    await show(page, ending);
    await region(page, ending).waitFor();
    expect(await faultsInBothThemes(page)).toEqual([]);
    await button(page, 'Analytics').click();
    await expect.poll(textOf(region(page, 'Agreement and convergence'))).toMatch(/\d+% \(\d+ of \d+\)/);
  });

  it.each([
    ['sides', 'later', /Facts that differ.*B less A.*Voice: Bear\s+gone\s+rule agent/s],
    ['later', 'room', /The formats differ.*not comparable.*different assets/s],
    ['harvest', 'audit', /BIRCH: .* in A, not debated in B/],
    ['room', 'harvest', /share no votes/],
  ])('compares %s with %s', async (a, b, shown) => {
    const page = await openNarrow(`compare/${ids[a]}/${ids[b]}`);
    await expect.poll(textOf(page.getByRole('main'))).toMatch(shown);
    expect(await faultsInBothThemes(page)).toEqual([]);
  });

  it.each([
    ['sides', 'onerror', 'BTC/USDT', MARKUP],
    ['room', 'ACME', 'ACME', 'Round 1'],
    ['harvest', 'BIRCH', 'Portfolio', 'Tax saved this year'],
  ])('finds the %s by "%s", and exports it', async (name, word, symbol, said) => {
    const page = await openNarrow('sessions');
    await page.getByRole('searchbox').fill(word);
    const rows = page.locator('.library tbody').getByRole('checkbox');
    await expect.poll(() => rows.count()).toBe(1);
    await button(page, 'Export the list').click();
    const list = (await downloadBy(page, 'Save as CSV')).text.trim().split('\r\n');
    await page.keyboard.press('Escape');
    expect(list.slice(1)).toEqual([expect.stringMatching(new RegExp(`^${ids[name]},.*,${symbol},`))]);

    await rows.check();
    await button(page, 'Export').click();
    const json = async () => (await downloadBy(page, 'JSON')).text;
    const box = page.getByLabel('With my capital');
    expect(await json()).toMatch(new RegExp(`"id": "${ids[name]}".*"withheld":true`, 's'));
    await box.check();
    expect(await json()).not.toContain('"withheld"');
    expect((await downloadBy(page, 'Markdown')).text).toContain('## Verdict: ');
    expect((await downloadBy(page, 'CSV')).text).toContain(',verdict,');
    const { text } = await downloadBy(page, 'HTML page');

    await page.goto('about:blank');
    const requests: string[] = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.setViewportSize({ width: 360, height: 700 });
    await page.setContent(text);
    expect(await page.getByRole('main').innerText()).toContain(said);
    expect(await page.getByRole('img').count()).toBe(name === 'harvest' ? 0 : 1);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    expect(requests).toEqual([]);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ preload: false })');
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  });

  it('imports a session once, marks it, and offers no way to run it', async () => {
    const document = JSON.parse((await served().api.exports.session({ id: ids.sides, to: 'json' })).text);
    const page = await openNarrow('sessions');
    const pick = (changes: object) =>
      pickFile(page, 'Import a session', 'x.json', JSON.stringify({ ...document, ...changes }));
    await pick({ version: 99 });
    await page.getByText('from a newer Rostrum').waitFor();
    await pick({});
    await page.getByText('was here already').waitFor();
    await pick({ id: 'abcdef012345', events: document.events.slice(0, 5) });
    await page.getByText('Imported and unchecked').waitFor();
    await page.getByText('Stopped, with no verdict').waitFor();
    await expect.poll(() => button(page, 'Resume').count()).toBe(0);
    await button(page, 'Export').click();
    expect(await faultsInBothThemes(page)).toEqual([]);
  });

  it('says what to do about a session that is not there', async () => {
    const page = await openNarrow('replay/nothing');
    await expect
      .poll(textOf(page.getByRole('alert')))
      .toMatch(/no session "nothing"\.\s+Choose from Sessions/);
  });
});
