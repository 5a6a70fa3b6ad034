import { expect, it, onTestFinished, vi } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../../../src/shared/time';
import { commandLine } from '../../../support/cli';
import { startMarketServer } from '../../../support/market-server';
import { NEWS_HOSTS, rss } from '../../../support/market-server/news';
import { asFile, debateToEnd, testCore } from '../../../support/test-core';

const NOW = Date.parse('2025-03-05T15:00:00Z');
const HTML = { 'content-type': 'text/html' };
const STORY =
  'Apple opened a factory in Lima, which the company said would double its output of widgets by June.';
const ACCESSION = '0000000001-25-000001';

const page = (text: string) =>
  `<html><head><title>A story</title></head><body><article>${`<p>${text}</p>`.repeat(8)}</article></body></html>`;

const INDEX = `<div>Accepted</div><div>2025-02-26 16:20:00</div><table summary="Document Format Files">
  <tr><th>Document</th><th>Type</th></tr><tr><td><a href="/x/release.htm">release</a></td><td>EX-99.1</td></tr></table>`;

function sec(_world, path) {
  if (path.endsWith('-index.html')) return { body: INDEX };
  if (path.endsWith('/release.htm')) return { body: '<p>Revenue was $12.5 billion, up 9%.</p>' };
  if (!path.startsWith('/submissions/')) return undefined;
  const recent = {
    accessionNumber: [ACCESSION],
    filingDate: ['2025-02-26'],
    form: ['8-K'],
    items: ['2.02,9.01'],
    primaryDocument: ['form.htm'],
  };
  return { body: { tickers: ['AAPL'], filings: { recent, files: [] } } };
}

/** The stand-in has one earnings release, a story that may be read, and one that is blocked. */
async function withSources() {
  const time = { now: NOW };
  const items = [
    {
      title: 'Apple rallies on a new factory - open.example',
      link: 'https://open.example/factory',
      timeMs: NOW - HOUR_MS,
    },
    { title: 'Apple faces a lawsuit', link: 'https://open.example/blocked', timeMs: NOW - 2 * HOUR_MS },
  ];
  const site = (_world, path) =>
    ({ '/factory': { body: page(STORY), headers: HTML }, '/blocked': { status: 403, body: '' } })[path];
  const market = await startMarketServer({
    now: () => time.now,
    services: {
      [NEWS_HOSTS.yahoo]: () => ({ body: rss(items) }),
      'open.example': site,
      'www.sec.gov': sec,
      'data.sec.gov': sec,
    },
  });
  onTestFinished(market.close);
  const env = { ROSTRUM_SEC_CONTACT: 'me@example.com' };
  const core = testCore({ mirror: market.url, now: () => time.now, env });
  const asked = () =>
    market.requests
      .map(({ path }) => path.split('/').at(-1))
      .filter((name) => /^(factory|blocked|release)/.test(name));
  const debate = (more = {}) => debateToEnd(core, { symbol: 'aapl', format: 'bull-bear', ...more });
  return { core, market, time, asked, debate };
}

it('fetches the filings and articles before a debate, once, and lists what it could not have', async () => {
  const { core, asked, debate } = await withSources();
  const { status, dossier } = await debate();
  expect(status).toBe('done');
  expect(dossier.reading.documents).toMatchObject([
    { origin: 'web', title: 'Apple rallies on a new factory', source: 'open.example', day: '2025-03-05' },
    { origin: 'sec', kind: 'release', knownAt: '2025-02-26T21:20:00.000Z' },
  ]);
  const gap = {
    what: 'Some articles behind the headlines',
    why: "1 of 2 documents could not be read. The article's site has blocked the request.",
  };
  expect(dossier.missing).toContainEqual(gap);

  expect((await debate()).dossier.missing).toContainEqual(gap);
  expect(asked().sort()).toEqual(['blocked', 'factory', 'release.htm']);
  expect(core.documentLibrary.progress()).toEqual([]);
});

it('fetches nothing for a preview, an estimate, a check or the sample, and no article when that is turned off', async () => {
  const { core, asked, debate } = await withSources();
  const request = { symbol: 'AAPL', format: 'bull-bear' };
  await core.debates.research(request);
  await core.debates.prepare(request, 'estimate');
  await core.debates.prepare(request, 'check');
  await debate({ sample: true });
  expect(asked()).toEqual([]);
  core.settings.update({ sources: { ...core.settings.get().sources, fetchArticles: false } });
  await debate();
  expect(asked()).toEqual(['release.htm']);
});

it('goes on without the filings when the SEC fails', async () => {
  const { market, debate } = await withSources();
  market.setFault('data.sec.gov', '500');
  const { status, dossier } = await debate();
  expect(status).toBe('done');
  expect(dossier.missing).toContainEqual({
    what: 'Some filings from the SEC',
    why: 'The SEC is failing (HTTP 500).',
  });
});

it('shows what it is waiting for, and starts without it at the deadline', async () => {
  const { core, market, debate } = await withSources();
  market.setFault('open.example', 'hang');
  const deadline = Promise.withResolvers<void>();
  const { sleep } = core.clock;
  vi.spyOn(core.clock, 'sleep').mockImplementation((ms, signal) =>
    ms === 30_000 ? deadline.promise : sleep(ms, signal),
  );
  const debating = debate();
  await expect.poll(() => core.documents.list('AAPL'), { timeout: 20_000 }).toHaveLength(1);
  expect(core.documentLibrary.progress()).toContainEqual({
    symbol: 'AAPL',
    name: 'Apple faces a lawsuit',
    stage: 'fetching',
    share: null,
  });
  deadline.resolve();
  const { status, dossier } = await debating;
  expect([status, dossier.reading.documents.length]).toEqual(['done', 1]);
  expect(dossier.missing).toContainEqual({
    what: 'Some articles behind the headlines',
    why: expect.stringContaining('in time'),
  });
});

it("never fetches a removed document again, and prunes old articles but not the user's own", async () => {
  const { core, time, asked } = await withSources();
  await core.documentLibrary.add({
    symbol: 'AAPL',
    file: asFile('notes.txt', 'My own notes.'),
    date: '2020-01-02',
  });
  await core.fetcher.latest('AAPL');
  const origins = () => core.documents.list('AAPL').map(({ origin }) => origin);
  expect(origins()).toEqual(['web', 'sec', 'user']);
  await core.documentLibrary.remove(core.documents.list('AAPL')[1].id);

  time.now += 89 * DAY_MS;
  await core.fetcher.latest('AAPL');
  expect(origins()).toEqual(['web', 'user']);
  time.now += 2 * DAY_MS;
  await core.fetcher.latest('AAPL');
  expect(origins()).toEqual(['user']);
  expect(asked().filter((name) => name === 'release.htm')).toHaveLength(1);
});

it("keeps the user's copy of a filing as theirs when the same is fetched", async () => {
  const { core } = await withSources();
  const file = asFile('mine.htm', '<p>Revenue was $12.5 billion, up 9%.</p>');
  const mine = await core.documentLibrary.add({ symbol: 'AAPL', file, date: '2025-02-26' });
  await core.fetcher.latest('AAPL');
  expect(core.documents.list('AAPL').filter(({ origin }) => origin !== 'web')).toEqual([mine]);
});

it('fetches from the terminal, with its progress, and says what it needs', async () => {
  const { market } = await withSources();
  const anonymous = await commandLine({ mirror: market.url }).run('documents', 'fetch', 'AAPL');
  expect(anonymous).toMatchObject({ code: 1, stdout: expect.stringContaining('contact email') });

  const cli = commandLine({ mirror: market.url, env: { ROSTRUM_SEC_CONTACT: 'me@example.com' } });
  const { code, stdout, stderr } = await cli.run('documents', 'fetch', 'aapl', '--json');
  expect(code).toBe(0);
  expect(stderr).toContain('Fetching AAPL 8-K EX-99.1, filed 2025-02-26');
  expect(JSON.parse(stdout).added).toContainEqual(
    expect.objectContaining({ origin: 'sec', kind: 'release' }),
  );
});
