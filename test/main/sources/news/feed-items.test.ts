import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { feedItems } from '../../../../src/main/sources/news/feed-items';
import { mentionTest } from '../../../../src/main/sources/news/mentions';
import { isoTime } from '../../../../src/shared/time';
import { hasTestData, testData } from '../../../support/test-data';
import { YAHOO_PATH, coin, newsRig, stock } from './rig';

const item = (title, date = 'Tue, 11 Mar 2025 10:00:00 GMT') =>
  `<item><title>${title}</title><link>https://www.wire.example/</link><pubDate>${date}</pubDate></item>`;
const channel = (items, prolog = '') =>
  `${prolog}<rss version="2.0"><channel><title>t</title>${items}</channel></rss>`;
const read = (body, type = 'text/xml') =>
  feedItems(new Response(body, { headers: { 'content-type': type } }), 'Mine');

describe('a feed', () => {
  it('may be Atom', async () => {
    const atom = `<feed xmlns="http://www.w3.org/2005/Atom"><title>t</title><entry><id>urn:1</id>
      <title type="html">P&amp;amp;L &lt;em&gt;up&lt;/em&gt;</title><link href="https://www.cnbc.com/a"/>
      <published>2025-03-11T10:00:00+09:00</published><updated>2025-03-12T10:00:00Z</updated></entry></feed>`;
    expect(await read(atom)).toEqual([
      {
        id: 'urn:1',
        title: 'P&L up',
        publisher: 'cnbc.com',
        url: 'https://www.cnbc.com/a',
        publishedMs: Date.parse('2025-03-11T01:00Z'),
      },
    ]);
  });

  it('may be in any encoding', async () => {
    const declaring = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>`;
    const bytes = (title, prolog?) => Buffer.from(channel(item(title), prolog), 'latin1');
    const feeds = await Promise.all([
      read(bytes('\xbb\xef\xbc\xba', declaring('EUC-KR'))),
      read(bytes('\xe4\xc1'), 'text/xml; charset=koi8-r'),
      read(bytes('Caf\xe9', declaring('no-such-encoding'))),
      read(Buffer.from(`\ufeff${channel(item('Café'), declaring('UTF-16'))}`, 'utf16le')),
      read(channel(item('Café')), 'text/xml; charset=iso-8859-1'),
    ]);
    expect(feeds.map(([{ title }]) => title)).toEqual(['삼성', 'Да', 'Café', 'Café', 'Café']);
  });

  it.each([
    ['Tue, 11 Mar 2025 10:00:00 -0500', '2025-03-11T15:00:00.000Z'],
    ['Tue, 4 Mar 2025 10:00 CST', '2025-03-04T16:00:00.000Z'],
    ['Mar 11, 2025 10:00 GMT', '2025-03-11T10:00:00.000Z'],
    ['2025-03-11 10:00:00', '2025-03-11T10:00:00.000Z'],
    ['2025-03-11', '2025-03-11T23:59:59.999Z'],
  ])('dates %s', async (date, time) => {
    expect(isoTime((await read(channel(item('A', date))))[0].publishedMs)).toBe(time);
  });

  it('is of no use without certain dates', async () => {
    await expect(read(channel(item('A', '') + item('B', '03/04/2025')))).rejects.toThrow(/no item with/);
  });

  it('keeps apart items that share a link, and expands no entity of its own', async () => {
    const items = await read(channel(item('A') + item('&big;'), '<!DOCTYPE rss [<!ENTITY big "expanded">]>'));
    expect(items.map(({ id }) => id)).toEqual(['A', '&big;']);
  });
});

it.each([
  [coin('BTC/USDT'), 'Bitcoin’s week', true],
  [coin('BTC-USD'), 'Why BTC moved', true],
  [coin('BTC/USDT'), 'Bitcoin Cash forks', false],
  [coin('BCH/USDT'), 'Bitcoin Cash forks', true],
  [coin('ETH/USDT'), 'Funds buy ether', true],
  [coin('ETH/USDT'), 'Tether and Ethena, together', false],
  [coin('OP/USDT'), 'Traders show optimism', false],
  [coin('LINK/USDT'), 'A link to the past', false],
  [stock('AMZN', 'Amazon.com, Inc.'), 'Amazon hires', true],
  [stock('INFY.NS', 'Infosys Limited'), 'INFY hires', true],
  [stock('A', 'Agilent Technologies, Inc.'), 'A quiet day', false],
  [stock('A'), 'Lab supplier (NYSE: A) hires', true],
  [stock('^GSPC', 'S&P 500'), 'The S&P 500 is flat', true],
])('finds %j in "%s": %s', (instrument, title, isNamed) => {
  expect(mentionTest(instrument)(title)).toBe(isNamed);
});

describe.skipIf(!hasTestData)('recordings', () => {
  const recording = (path) => readFileSync(testData('replies', path), 'utf8');
  const named = (name) => ({ ...coin('XYZ/USD'), name });

  it.each([
    ['yahoo-rss/headline-NVDA.xml', YAHOO_PATH, stock('NVDA'), '2026-10-26T14:51:45Z', '247wallst.com'],
    [
      'coindesk/rss.xml',
      'www.coindesk.com/arc/outboundfeeds/rss',
      named('Tether'),
      '2026-09-25T14:41:53Z',
      'coindesk.com',
    ],
    [
      'cointelegraph/rss.xml',
      'cointelegraph.com/rss',
      named('crypto'),
      '2026-11-26T06:00:00Z',
      'cointelegraph.com',
    ],
    ['google-news/top-stories.xml', 'own.example/rss', stock('X', 'Schumer'), '2022-07-28T02:43:00Z', 'CNN'],
  ])('reads %s', async (file, path, instrument, start, publisher) => {
    const feeds = [{ name: 'Mine', url: 'https://own.example/rss' }];
    const { load } = await newsRig({ start, feeds, replies: { [path]: recording(file) } });
    const found = (await load(instrument)).reports.filter((report) => report.publisher === publisher);
    expect(found).toMatchObject([{ publishedMs: Date.parse(start) }]);
    expect(recording(file)).toContain(found[0].title);
  });

  it("reads Finnhub's refusal of a key", async () => {
    const body = recording('finnhub/error-invalid-key.json');
    const { load } = await newsRig({ key: 'old', services: { 'finnhub.io': () => ({ status: 401, body }) } });
    expect((await load(stock('NVDA'))).missing[0].why).toBe('Finnhub refused the key; check it in Settings.');
  });
});
