import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { factLine } from '../../../../src/main/debate/prompt/prompt-text';
import { generatedCandles, toCsv } from '../../../support/generated-candles';
import { stories, withHeadlines } from '../../../support/headline-file';
import { startMarketServer } from '../../../support/market-server';
import { asFile, debateToEnd, onGenerated, testCore } from '../../../support/test-core';
import { hasTestData, testData } from '../../../support/test-data';

const newsOf = (session) => session.rounds[0].statements.find(({ agent }) => agent === 'news');
const dossierOf = async (request, core = testCore()) => (await core.debates.research(request)).dossier;

describe('the news desk', () => {
  it('writes the facts and pictures of a worked example', async () => {
    const dossier = await dossierOf(
      withHeadlines([
        [0, 'Acme earnings soar', 'Reuters'],
        [0, 'Acme earnings soar', 'A copier'],
        [2, 'Acme names a director'],
        [3, 'Acme slumps', 'CNBC'],
        [10, 'Acme moves house'],
        [15, 'Acme collapsed long ago'],
      ]),
    );
    // The weights are 1.5, 0.5 x 0.81873, 0.9 x 0.74082 and 0.5 x 0.36788; the scores 0.6, 0, -0.6 and 0.
    expect(Object.fromEntries(dossier.facts.map(({ id, value }) => [id, value]))).toMatchObject({
      'news.sentiment': expect.closeTo(0.49996 / 2.76004, 4),
      'news.sentiment.high': expect.closeTo(0.18114 + 0.294, 4),
      'news.sentiment.recent': expect.closeTo(0.9 / 1.90937, 4),
      'news.sentiment.earlier': expect.closeTo(-0.40004 / 0.85068, 4),
      'news.count': 4,
      'news.reliability': 0.5,
    });
    expect(dossier.facts.find(({ id }) => id === 'news.headline.1')).toMatchObject({
      label: 'Acme earnings soar',
      value: 0.6,
      kind: 'event',
      quoted: true,
      knownAt: dossier.asOf,
    });
    const [line, table]: any[] = dossier.desks.news.exhibits;
    expect(line.series[0].values.slice(-4)).toEqual([-0.6, 0, null, 0.6]);
    expect(table.rows[0].slice(1)).toEqual(['Reuters', 'Acme earnings soar', 'earnings', '+0.60', '1.50']);
  });

  it('keeps the headlines of a large move three weeks ago, and leaves them out of the sentiment', async () => {
    const plain = generatedCandles({ weekdaysOnly: true });
    // Fifteen sessions are 21 days.
    const fallen = plain.map((bar, at) => {
      const scale = at >= plain.length - 16 ? 0.88 : 1;
      const [open, high, low, close] = [bar.open, bar.high, bar.low, bar.close].map((price) => price * scale);
      return { ...bar, open, high, low, close };
    });
    const dossier = await dossierOf({
      ...withHeadlines([
        [1, 'Acme soars', 'Reuters'],
        [18, 'Acme moves house'],
        [21, 'Acme plunges on a recall'],
      ]),
      file: asFile('prices.csv', toCsv(fallen)),
    });
    expect(dossier.news.headlines.map(({ title }) => title)).toEqual([
      'Acme soars',
      'Acme plunges on a recall',
    ]);
    expect(dossier.facts.find(({ id }) => id === 'news.count').value).toBe(1);
    const headline = dossier.facts.find(({ id }) => id === 'news.headline.1');
    expect(factLine(headline, dossier)).toBe('news.headline.1: "Acme soars" ("Reuters", 2024-07-11) = 0.60');
  });

  it('feeds the regime of bull against bear, and is missing there without headlines', async () => {
    const bare = await dossierOf({ ...onGenerated('ACME'), format: 'bull-bear' });
    expect(bare.missing.filter(({ what }) => what.startsWith('Headlines'))).toMatchObject([
      { what: 'Headlines' },
    ]);
    expect(bare.regime.why).toContain('With no headlines');
    const fed = await dossierOf({ ...withHeadlines(stories(5, 'soars')), format: 'bull-bear' });
    expect(fed.regime.why).not.toContain('With no headlines');
  });

  it.each([[stories(5, 'soars')], [[]]])('shows no trace of later headlines', async (known) => {
    const dossier = await dossierOf(withHeadlines([...known, [-1, 'MARKER collapses'], [-2, '']]));
    expect(dossier).toEqual(await dossierOf(withHeadlines(known)));
  });

  it('fails the debate on a broken file', async () => {
    const request = { ...onGenerated('ACME'), news: asFile('news.csv', 'date,source\n') };
    await expect(dossierOf(request)).rejects.toMatchObject({ kind: 'bad-input' });
  });

  it('votes from the feeds, and from their archive when offline', async () => {
    const now = '2025-03-12T15:10:00Z';
    const server = await startMarketServer({ now });
    onTestFinished(server.close);
    const online = testCore({ mirror: server.url, now });
    const first = await debateToEnd(online, { symbol: 'AAPL' });
    expect(newsOf(first).status).toBe('spoke');
    const offline = testCore({ home: online.host.home, now: '2025-03-12T17:00:00Z' });
    const { news, notes } = await dossierOf({ symbol: 'AAPL' }, offline);
    expect(news).toEqual(first.dossier.news);
    expect(notes).toContainEqual(expect.stringContaining('Its headlines come from the archive'));
  });
});

describe('the news seat', () => {
  it.each([
    ['BUY', 0.57, stories(20, 'soars')],
    ['SELL', 0.42, stories(5, 'plunges')],
    ['HOLD', 0.5, [...stories(7, 'soars'), ...stories(7, 'plunges')]],
  ])('votes %s at %d', async (vote, confidence, rows) => {
    const statement = newsOf(await debateToEnd(testCore(), { ...withHeadlines(rows), rules: 'textbook' }));
    expect(statement).toMatchObject({ vote, confidence });
    expect(statement.points.filter(({ check }) => check !== 'verified')).toEqual([]);
    expect(statement.points.at(-1).text).toMatch(/^The headline “Acme/);
  });

  it('quotes the other side too, however outweighed', async () => {
    const request = withHeadlines([...stories(8, 'soars'), [12, 'Acme slips']]);
    const { points } = newsOf(await debateToEnd(testCore(), request));
    expect(points.at(-1).text).toContain('“Acme slips” of 2024-06-30 scores -0.60');
  });

  it("is not held to a headline's figures, nor to a mean that rounds away", async () => {
    const request = withHeadlines([
      [0, 'Acme "miracle" stock soars 31% to $999'],
      [0, 'Bolt and Acme sink 12%'],
      [14, 'Will Acme slip?'],
      [0, 'Acme hires'],
      [0, 'Acme meets'],
      [0, 'Acme moves house'],
      [0, 'Acme names a director'],
      [0, 'Acme holds a party'],
      [0, 'Acme paints its gate'],
      [0, 'Acme writes to staff'],
    ]);
    const { points } = newsOf(await debateToEnd(testCore(), request));
    expect(points[0].text).toContain('News sentiment is 0.00');
    expect(points.map(({ check }) => check)).toEqual(['verified', 'verified', 'verified']);
  });

  it('adds the trend', async () => {
    const rows: [number, string][] = [
      [0, 'Acme hires'],
      [1, 'Acme meets'],
      [9, 'Acme sinks'],
      [9, 'Acme slumps'],
    ];
    const { points } = newsOf(await debateToEnd(testCore(), { ...withHeadlines(rows), rules: 'textbook' }));
    expect(points).toContainEqual(
      expect.objectContaining({
        contribution: 0.1,
        text: expect.stringContaining('risk from news is falling'),
      }),
    );
  });

  it.each([
    [[[20, 'Acme soars']], /has none from the 15 days/],
    [[[0, '삼성전자 주가 급등']], /reads English/],
    [[[0, 'Aktie bricht ein']], /reads English/],
  ])('abstains on %j', async (rows: any, reason) => {
    const session = await debateToEnd(testCore(), withHeadlines(rows));
    expect(newsOf(session)).toMatchObject({ status: 'abstained', reason: expect.stringMatching(reason) });
    expect(session.dossier.facts.map(({ id }) => id)).not.toContain('news.sentiment');
  });

  it.skipIf(!hasTestData)('votes on real headlines, whatever came after them', async () => {
    const file = asFile('NVDA.csv', readFileSync(testData('prices', 'NVDA.csv')));
    const debate = async (lines) => {
      const request = {
        symbol: 'NVDA',
        file,
        news: asFile('news.csv', lines.join('\n')),
        asOf: '2023-05-26',
        rules: 'textbook',
      };
      return { ...(await debateToEnd(testCore(), request)), id: '' };
    };
    const lines = readFileSync(testData('news', 'NVDA.csv'), 'utf8').split('\n');
    const whole = await debate(lines);
    expect(newsOf(whole).vote).toBe('BUY');
    expect(await debate(lines.filter((line, at) => at === 0 || line < '2023-05-27'))).toEqual(whole);
  });
});
