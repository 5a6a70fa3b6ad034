import { getGlobalDispatcher, setGlobalDispatcher, Dispatcher } from 'undici';
import { describe, expect, it, onTestFinished } from 'vitest';
import { fetchArticle } from '../../../../../src/main/sources/documents/fetch/article';
import { Web } from '../../../../../src/main/sources/web/web';
import { openDatabase } from '../../../../../src/main/store/database';
import { systemClock } from '../../../../../src/main/platform/system-host';
import { textOf } from '../../../../../src/shared/message';
import { tempFolder } from '../../../../support/temp-folder';

const PUBLIC = '93.184.215.14';

/** No connection is made: names are answered from `addresses`, and requests by a function. */
async function visit(link: string, addresses: Record<string, string[]> = {}, location?: string) {
  const sent = [];
  const fetch = async (url, init) => {
    if (url.endsWith('/robots.txt')) return new Response(null, { status: 404 });
    sent.push({ url, dispatcher: init.dispatcher });
    if (location) return new Response(null, { status: 301, headers: { location } });
    return new Response('<p>Words</p>', { headers: { 'content-type': 'text/html' } });
  };
  const database = openDatabase(tempFolder());
  onTestFinished(() => void database.close());
  const web = new Web({ database, clock: systemClock, offline: false, fetch });
  const article = await fetchArticle(link, { web, env: {} }, async (name) => addresses[name] ?? [PUBLIC]);
  return { sent, why: 'missing' in article ? textOf(article.missing) : null };
}

const REFUSED = "The article's site is not a public web address.";

describe('the guard on addresses', () => {
  it.each([
    'file:///notes.txt',
    'ftp://news.example/story',
    'https://user:secret@news.example/',
    'https://news.example:8443/',
    'http://localhost./',
    'http://printer/',
    'http://nas.local/',
    'http://127.1/',
    'http://0x7f000001/',
    'http://192.168.1.1/',
    'http://[::1]/',
    'http://[::ffff:10.0.0.1]/',
    'no address',
  ])('refuses %s', async (link) => {
    expect(await visit(link)).toEqual({ sent: [], why: REFUSED });
  });

  it.each([
    '10.1.2.3',
    '172.16.0.1',
    '100.64.0.1',
    '169.254.1.1',
    '0.0.0.0',
    '224.0.0.1',
    'fd00::1',
    'fe80::1',
    '64:ff9b::a00:1',
    '2002:a00:1::',
    '::a00:1',
  ])('refuses a name that also has the address %s', async (address) => {
    expect(await visit('https://news.example/', { 'news.example': [PUBLIC, address] })).toEqual({
      sent: [],
      why: REFUSED,
    });
  });

  it.each(['https://inside.example/', 'http://10.0.0.1/'])(
    'does not follow a redirect to %s',
    async (location) => {
      const { sent, why } = await visit(
        'https://news.example/story',
        { 'inside.example': ['192.168.0.2'] },
        location,
      );
      expect([sent.map(({ url }) => url), why]).toEqual([['https://news.example/story'], REFUSED]);
    },
  );

  it('asks over HTTPS, at the address that it checked and under the name of the site', async () => {
    const usual = getGlobalDispatcher();
    onTestFinished(() => setGlobalDispatcher(usual));
    const { promise: dispatched, resolve } = Promise.withResolvers();
    setGlobalDispatcher(Object.assign(new Dispatcher(), { dispatch: (options) => (resolve(options), true) }));

    const { sent, why } = await visit('http://news.example/story');
    expect([sent[0].url, why]).toEqual(['https://news.example/story', null]);
    // The dispatcher above is the end of the line, so this request is only recorded.
    sent[0].dispatcher
      .request({ origin: 'https://news.example', path: '/story', method: 'GET' })
      .catch(() => {});
    expect(await dispatched).toMatchObject({
      origin: `https://${PUBLIC}`,
      servername: 'news.example',
      headers: { host: 'news.example' },
    });
  });
});
