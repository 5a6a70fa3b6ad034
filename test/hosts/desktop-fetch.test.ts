import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { systemClock } from '../../src/main/platform/system-host';
import { checkFetch } from '../../src/main/hosts/desktop/fetch-check';
import { systemFetch } from '../../src/main/hosts/desktop/system-fetch';
import { createModels } from '../../src/main/models';
import { askSummary } from '../../src/main/sources/company/yahoo/summary';
import { createMarkets } from '../../src/main/sources/markets';
import { Web } from '../../src/main/sources/web/web';
import { openDatabase } from '../../src/main/store/database';
import { post } from '../../src/main/features/watch/delivery/post';
import { setUp, VOTE, VOTE_JSON } from '../main/models/harness';
import { startMarketServer, type MarketServerOptions } from '../support/market-server';
import { YAHOO_CONSENT } from '../support/market-server/yahoo-research';
import { FAULTS } from '../support/model-server';
import { tempFolder } from '../support/temp-folder';
import { fakeNet, type Network } from './fake-electron/net';
import { FakePartition } from './fake-electron/partition';

const electron = vi.hoisted(() => ({ net: {} as ReturnType<typeof fakeNet>, session: {} }));
vi.mock('electron', () => electron);

let network: Network;
const netFetch = ((input, init) => electron.net.fetch(String(input), init)) as typeof fetch;

beforeEach(() => {
  network = { fetched: [] };
  const partition = new FakePartition();
  Object.assign(electron.net, fakeNet(network));
  Object.assign(electron.session, { fromPartition: () => partition });
});

async function listen(answer: RequestListener) {
  const server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

describe("the desktop's fetch", () => {
  const failureOf = ({ name, message, cause }) => ({ name, message, code: cause?.code });
  const outcomeOf = (reply: Promise<Response>) =>
    reply
      .then(async (response) => ({
        status: response.status,
        cookies: response.headers.getSetCookie(),
        named: ['location', 'x-name'].map((name) => response.headers.get(name)),
        text: await response.text(),
      }))
      .catch(failureOf);

  const redirects: RequestListener = ({ url, method }, response) =>
    url === '/' ? response.writeHead(302, { location: '/next' }).end() : response.end(`${method} ${url}`);
  const korean = Buffer.from('한국').toString('latin1');

  it.each<[string, RequestListener, RequestInit?]>([
    [
      'a body',
      (request, response) => request.pipe(response),
      { method: 'POST', body: '₩1', headers: { 'content-length': '4' } },
    ],
    ['two cookies', (_, response) => response.setHeader('set-cookie', ['a=1', 'b=2']).end()],
    ['a header outside Latin-1', (_, response) => response.setHeader('x-name', korean).end()],
    ['no content', (_, response) => response.writeHead(204).end()],
    ['a redirect that is followed', redirects, { method: 'POST', body: 'x' }],
    ['a redirect that is handed back', redirects, { redirect: 'manual' }],
    ['a redirect that is forbidden', redirects, { redirect: 'error' }],
    [
      'a redirect to a file',
      (_, response) => response.writeHead(302, { location: 'file:///notes.txt' }).end(),
    ],
    ['a connection closed with no reply', (_, response) => response.destroy()],
    ['a reply cut short', (_, response) => response.write('half', () => response.destroy())],
    ['a signal that has already fired', redirects, { signal: AbortSignal.abort() }],
  ])("agrees with Node's on %s", async (_name, answer, init) => {
    const address = await listen(answer);
    expect(await outcomeOf(systemFetch(address, init))).toEqual(await outcomeOf(fetch(address, init)));
    expect(network.fetched.filter((url) => !url.startsWith(address))).toEqual([]);
  });

  it('takes a status past 599 for a failing server', async () => {
    const address = await listen((_, response) => response.writeHead(999).end('denied'));
    expect(await outcomeOf(systemFetch(address))).toMatchObject({ status: 599, text: 'denied' });
  });

  it('takes only http and https addresses', async () => {
    for (const input of ['file:///notes.txt', new URL('app://rostrum/'), new Request('data:,text')]) {
      await expect(systemFetch(input)).rejects.toThrow('Only http and https');
    }
    expect(network.fetched).toEqual([]);
  });

  it.each(['before the reply', 'during the reply'])('hangs up when stopped %s', async (when) => {
    let isOpen = false;
    const address = await listen((_, response) => {
      if (when === 'during the reply') response.write('first');
      isOpen = true;
      response.on('close', () => (isOpen = false));
    });
    const stop = new AbortController();
    const reply = systemFetch(address, { signal: stop.signal });
    await (when === 'during the reply' ? reply : vi.waitUntil(() => isOpen, { timeout: 30_000 }));
    const text = reply.then((response) => response.text());
    stop.abort(new Error('stopped'));
    await expect(text).rejects.toBe(stop.signal.reason);
    await expect.poll(() => isOpen).toBe(false);
  });

  it('hands on a reply as it comes, and hangs up when its reader has had enough', async () => {
    let isOpen = true;
    const address = await listen((_, response) =>
      response.on('close', () => (isOpen = false)).write('first'),
    );
    const reader = (await systemFetch(address)).body.getReader();
    expect(Buffer.from((await reader.read()).value).toString()).toBe('first');
    await reader.cancel();
    await expect.poll(() => isOpen).toBe(false);
  });

  it('gives each of several redirects only its own cookies', async () => {
    const address = await listen(({ url }, response) =>
      response.writeHead(302, { location: '/', 'set-cookie': `${url.slice(1)}=1` }).end(),
    );
    const replies = await Promise.all(
      ['a', 'b'].map((name) =>
        systemFetch(`${address}/${name}`, { redirect: 'manual', credentials: 'include' }),
      ),
    );
    expect(replies.map(({ headers }) => headers.getSetCookie())).toEqual([['a=1; Path=/'], ['b=1; Path=/']]);
  });

  it("passes the self-test's check, as Node's does and Electron's own does not", async () => {
    await checkFetch(systemFetch);
    await checkFetch(fetch);
    await expect(checkFetch(netFetch)).rejects.toThrow('Redirect was cancelled');
    const withoutStore: typeof fetch = (url, init) => systemFetch(url, { ...init, credentials: 'omit' });
    await expect(checkFetch(withoutStore)).rejects.toThrow("a redirect's cookies");
  });
});

describe('market data through it', () => {
  async function sourcesOn(fetch: typeof globalThis.fetch, options?: MarketServerOptions) {
    const server = await startMarketServer(options);
    const database = openDatabase(tempFolder());
    network.proxy = server.url;
    onTestFinished(() => server.close().then(() => void database.close()));
    const host = { database, clock: systemClock, offline: false, fetch };
    return { server, web: new Web(host), markets: createMarkets(host) };
  }

  it.each([
    ['with a cookie', {}, 1],
    ['through the consent pages', YAHOO_CONSENT, 6],
  ])('signs in to Yahoo %s', async (_name, services, steps) => {
    const { web, server } = await sourcesOn(systemFetch, { services });
    const summary = await askSummary(web, 'AAPL');
    expect(JSON.stringify(summary)).toContain('Apple Inc.');
    expect(server.requests.slice(steps).map(({ path }) => path)).toEqual([
      '/v1/test/getcrumb',
      '/v10/finance/quoteSummary/AAPL',
    ]);
  });

  it.each([{}, YAHOO_CONSENT])("could not sign in through Electron's own fetch", async (services) => {
    const { web } = await sourcesOn(netFetch, { services });
    await expect(askSummary(web, 'AAPL')).rejects.toThrow('could not be reached');
  });

  it.each(['BTC/USDT', 'BTC/KRW', 'AAPL'])('loads the prices of %s', async (symbol) => {
    const { markets } = await sourcesOn(systemFetch);
    const { candles } = await markets.history({ symbol, timeframe: '1d', asOfMs: Date.now() });
    expect(candles.length).toBeGreaterThan(200);
  });
});

describe('models through it', () => {
  async function modelOn(options: Parameters<typeof setUp>[0]) {
    const rig = await setUp({ provider: 'custom', ...options });
    const desktop = createModels({ ...rig.host, fetch: systemFetch });
    return { ...rig, askOnDesktop: (changes = {}) => rig.ask(changes, desktop) };
  }

  it('stream their replies', async () => {
    const { askOnDesktop, server } = await modelOn({ reply: () => VOTE_JSON, chunkDelayMs: 1 });
    expect(await askOnDesktop()).toEqual(VOTE);
    expect([server.requests[0].body.stream, network.fetched]).toEqual([
      true,
      [`${server.url}/chat/completions`],
    ]);
  });

  it('stop in the middle of a reply', async () => {
    const { askOnDesktop, server } = await modelOn({ reply: FAULTS.stalled });
    const stop = new AbortController();
    const asking = askOnDesktop({ signal: stop.signal });
    await expect.poll(() => server.load.now).toBe(1);
    stop.abort(new Error('stopped'));
    await expect(asking).rejects.toThrow('stopped');
    await expect.poll(() => server.load.now).toBe(0);
  });

  const faultOf = (asking: Promise<unknown>) =>
    asking.then(null, ({ fault, message }) => ({ fault, message }));

  it.each([
    ['a dropped stream', FAULTS.cut],
    ['a redirect', () => ({ status: 307, headers: { location: '/elsewhere' } })],
    ['a server that has stopped', null],
  ])('fail on %s as they do in a terminal', async (_name, reply) => {
    const { ask, askOnDesktop, server } = await modelOn({ ...(reply && { reply }) });
    if (!reply) await server.close();
    expect(await faultOf(askOnDesktop())).toEqual({ ...(await faultOf(ask())), fault: expect.any(String) });
  });

  it.each([
    ['ERR_CONNECTION_RESET', 'cut-off'],
    ['ERR_NETWORK_CHANGED', 'cut-off'],
    ['ERR_NAME_NOT_RESOLVED', 'unreachable'],
    ['ERR_PROXY_CONNECTION_FAILED', 'unreachable'],
  ])('take %s for %s', async (failure, fault) => {
    const { askOnDesktop } = await modelOn({});
    network.failure = failure;
    expect(await faultOf(askOnDesktop())).toMatchObject({ fault });
  });
});

it("an alert's channel tells a redirect from a lost connection", async () => {
  const url = new URL(await listen((_, response) => response.writeHead(307, { location: '/other' }).end()));
  const send = () =>
    post(
      { fetch: systemFetch, clock: systemClock },
      'webhook',
      { url, json: {} },
      new AbortController().signal,
    );
  await expect(send()).rejects.toThrow('answered with a redirect');
  network.failure = 'ERR_NAME_NOT_RESOLVED';
  await expect(send()).rejects.toThrow('could not be reached (ENOTFOUND)');
});
