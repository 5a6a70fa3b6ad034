import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { startServer } from '../../src/main/hosts/server/server';
import { MAX_MESSAGE_BYTES } from '../../src/shared/limits';
import { tempFolder } from '../support/temp-folder';
import { writeFiles } from './support/files';
import { smallApp } from './support/small-app';

async function serve(port = 0) {
  const folder = writeFiles(tempFolder(), {
    'page/index.html': 'the page',
    'page/assets/a b.js': 'the script',
    'page-private/key.txt': 'private',
    'key.txt': 'private',
  });
  const app = smallApp();
  const server = await startServer({ app, port, rendererFolder: join(folder, 'page') });
  onTestFinished(() => server.close());
  const url = new URL(server.url);

  /** Sends the path as it is written, which `fetch` would tidy first. */
  async function get(path: string, options = {}) {
    const [response] = await once(request(url, { path, ...options }).end(), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  async function open({ path = `/rpc${url.search}`, headers = {} } = {}) {
    const websocket = new WebSocket(`ws://${url.host}${path}`, { headers });
    await once(websocket, 'open');
    return { websocket, api: createORPCClient<any>(new RPCLink({ websocket })) };
  }
  return { app, server, url, get, open };
}

describe('the page', () => {
  it('is served on loopback, under a strict policy, with a new token at each launch', async () => {
    const [{ url, get }, other] = [await serve(), await serve()];
    expect(url.href).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]{43}$/);
    expect(url.search).not.toBe(other.url.search);

    const { status, headers, body } = await get(`/${url.search}`);
    expect([status, body, headers['referrer-policy']]).toEqual([200, 'the page', 'no-referrer']);
    expect(headers['content-security-policy'].split('; ')).toEqual(
      expect.arrayContaining(["default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"]),
    );
    expect((await get('/assets/a%20b.js')).headers['content-type']).toMatch(/^text\/javascript/);
  });

  it.each([
    '/../key.txt',
    '/%2e%2e/key.txt',
    '/..%2fkey.txt',
    '/assets/..%2F..%2Fkey.txt',
    '/..%5ckey.txt',
    '/..%2fpage-private/key.txt',
    '/%252e%252e/key.txt',
    '/index.html%00',
    '/%',
    '//',
    '/assets',
  ])('has nothing at %s', async (path) => {
    expect((await (await serve()).get(path)).status).toBe(404);
  });

  it('is refused to another host name, another origin and other methods', async () => {
    const { get, url } = await serve();
    for (const host of ['rebound.test', `localhost.rebound.test:${url.port}`, 'rebound.test@localhost']) {
      expect((await get('/', { headers: { host } })).status).toBe(403);
    }
    expect((await get('/', { headers: { origin: 'https://other.test' } })).status).toBe(403);
    expect((await get('/', { method: 'POST' })).status).toBe(405);
    expect((await get('*')).status).toBe(400);
  });
});

describe('the API', () => {
  it('answers its own page, through a tunnel too', async () => {
    const { open, url } = await serve();
    for (const headers of [{ origin: url.origin }, { host: 'localhost:9', origin: 'http://localhost:9' }]) {
      expect(await (await open({ headers })).api.length('four')).toBe(4);
    }
  });

  it.each([
    ['no token', { path: '/rpc' }, 401],
    ['a wrong token', { path: `/rpc?token=${'a'.repeat(43)}` }, 401],
    ['a token of wide letters', { path: `/rpc?token=${'%C3%A9'.repeat(43)}` }, 401],
    ['another path', { path: '/' }, 404],
    ['another site', { headers: { origin: 'https://other.test' } }, 403],
    ['another local port', { headers: { origin: 'http://127.0.0.1:9' } }, 403],
    ['an opaque origin', { headers: { origin: 'null' } }, 403],
    ['a rebound name', { headers: { host: 'rebound.test', origin: 'http://rebound.test' } }, 403],
  ])('refuses %s', async (_name, options, status) => {
    await expect((await serve()).open(options)).rejects.toThrow(`Unexpected server response: ${status}`);
  });

  it('takes a 50 MiB file in base64, and drops only the socket that sends more', async () => {
    const { open } = await serve();
    const [{ api }, { websocket }] = [await open(), await open()];
    websocket.on('error', () => {}).send(Buffer.alloc(MAX_MESSAGE_BYTES + 1));
    expect(await new Promise((closed) => websocket.on('close', closed))).toBe(1009);

    const base64 = Buffer.alloc(50 * 2 ** 20).toString('base64');
    expect(await api.length(base64)).toBe(base64.length);
  });

  it('outlives a message that is no request', async () => {
    const { api, websocket } = await (await serve()).open();
    websocket.send('not a request');
    expect(await api.length('four')).toBe(4);
  });

  it('ends its streams when it closes, and frees the port', async () => {
    const { app, server, url, open } = await serve();
    const stream = await (await open()).api.stream();
    expect((await stream.next()).value).toBe('first');
    await server.close();
    await expect(stream.next()).rejects.toThrow(/closed|aborted/);
    await expect.poll(() => app.state.openCalls).toBe(0);
    expect((await serve(Number(url.port))).url.port).toBe(url.port);
  });
});

it('says what to do about a busy or impossible port', async () => {
  const { port } = (await serve()).url;
  await expect(serve(Number(port))).rejects.toMatchObject({
    name: 'RostrumError',
    message: expect.stringMatching(`Port ${port} is already in use.*--port`),
  });
  await expect(serve(70_000)).rejects.toMatchObject({ name: 'RostrumError', kind: 'bad-input' });
});
