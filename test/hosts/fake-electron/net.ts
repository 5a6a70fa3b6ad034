import { readFile } from 'node:fs/promises';
import { request as httpRequest, type ClientRequest as NodeRequest, type IncomingMessage } from 'node:http';
import { PassThrough, Writable } from 'node:stream';
import type * as Real from 'electron';
import type { FakePartition } from './partition';

const RESTRICTED_HEADERS = /^(content-length|host|trailer|te|upgrade|cookie2|keep-alive|transfer-encoding)$/i;
const CHROMIUM_NAMES = { ECONNREFUSED: 'ERR_CONNECTION_REFUSED', ECONNRESET: 'ERR_EMPTY_RESPONSE' };

export interface Network {
  /** Each address that was asked for, with those that a redirect led to. */
  fetched: string[];
  /** A stand-in's address. Like a proxy, it takes `https://host/path` as `/host/path`; without it only loopback answers. */
  proxy?: string;
  /** Chromium's name for a failure that every request then meets. */
  failure?: string;
}

/** Chromium reads a header's bytes as UTF-8. */
function headerLists({ headersDistinct }: IncomingMessage): Record<string, string[]> {
  const decoded = (value: string) => Buffer.from(value, 'latin1').toString();
  return Object.fromEntries(Object.entries(headersDistinct).map(([name, all]) => [name, all.map(decoded)]));
}

/** As Electron's is: a writable stream that closes once it is sent, and goes on emitting events. */
class FakeRequest extends Writable {
  private readonly options: Real.ClientRequestConstructorOptions;
  private readonly network: Network;
  private readonly chunks: Buffer[] = [];
  private socket?: NodeRequest;
  private response?: PassThrough;
  private isOver = false;
  private follow?: () => void;

  constructor(options: Real.ClientRequestConstructorOptions, network: Network) {
    super({ autoDestroy: true });
    if (!/^https?:/.test(options.url))
      throw new Error('ClientRequest only supports http: and https: protocols');
    this.options = options;
    this.network = network;
  }

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    this.chunks.push(chunk);
    done();
  }

  override _final(done: () => void): void {
    const { url, method = 'GET', headers = {} } = this.options;
    setImmediate(() => this.load(new URL(url), method, headers as Record<string, string>, 0));
    done();
  }

  followRedirect(): void {
    if (!this.follow) throw new Error('followRedirect() called, but was not waiting for a redirect');
    this.follow();
  }

  abort(): void {
    this.die();
  }

  private die(message?: string): void {
    if (this.isOver) return;
    this.isOver = true;
    const error = message ? new Error(message) : undefined;
    this.socket?.destroy();
    this.response?.destroy(error);
    if (error) this.emit('error', error);
  }

  private refusal(url: URL, headers: Record<string, string>, hops: number): string | undefined {
    const referer = URL.parse(headers.referer ?? '');
    const isForeignPage = referer && referer.origin !== url.origin && referer.href !== `${referer.origin}/`;
    if (Object.keys(headers).some((name) => RESTRICTED_HEADERS.test(name))) return 'ERR_INVALID_ARGUMENT';
    if (isForeignPage && this.options.referrerPolicy !== 'unsafe-url') return 'ERR_BLOCKED_BY_CLIENT';
    if (hops > 20) return 'ERR_TOO_MANY_REDIRECTS';
    if (url.hostname !== '127.0.0.1' && !this.network.proxy) return 'ERR_INTERNET_DISCONNECTED';
    return this.network.failure;
  }

  private load(url: URL, method: string, headers: Record<string, string>, hops: number): void {
    if (this.isOver) return;
    this.network.fetched.push(url.href);
    const refusal = this.refusal(url, headers, hops);
    if (refusal) return this.die(`net::${refusal}`);

    const { session, credentials } = this.options;
    const jar = credentials === 'include' ? (session as unknown as FakePartition)?.jar : undefined;
    // The store's cookies take the place of the caller's.
    const cookie = jar?.getCookieStringSync(url.href) || headers.cookie;
    const target =
      url.hostname === '127.0.0.1' ? url : `${this.network.proxy}/${url.host}${url.pathname}${url.search}`;
    const sent = { ...headers, ...(cookie !== undefined && { cookie }) };
    const socket = httpRequest(target, { method, headers: sent, agent: false }, (incoming) => {
      const lists = headerLists(incoming);
      for (const line of lists['set-cookie'] ?? []) jar?.setCookieSync(line, url.href, { ignoreError: true });
      const { statusCode } = incoming;
      if (![301, 302, 303, 307, 308].includes(statusCode) || !lists.location) {
        return this.respond(incoming, lists, url);
      }
      incoming.on('error', () => {}).resume();
      const next = new URL(lists.location[0], url);
      const nextMethod = statusCode < 307 ? 'GET' : method;
      const { cookie: _cookie, ...kept } = headers;
      if (this.redirect(statusCode, nextMethod, next, lists)) this.load(next, nextMethod, kept, hops + 1);
    });
    socket.on('error', ({ code }: NodeJS.ErrnoException) =>
      this.die(`net::${CHROMIUM_NAMES[code] ?? 'ERR_FAILED'}`),
    );
    this.socket = socket.end(method === 'GET' ? undefined : Buffer.concat(this.chunks));
  }

  /** Whether to go on. Cookies are stripped from the headers on their way out of Chromium's network process. */
  private redirect(status: number, method: string, url: URL, { 'set-cookie': _, ...headers }): boolean {
    const { redirect = 'follow' } = this.options;
    let follows = redirect === 'follow';
    this.follow = () => (follows = true);
    if (redirect !== 'error') this.emit('redirect', status, method, url.href, headers);
    this.follow = undefined;
    if (!follows) this.die('Redirect was cancelled');
    return follows;
  }

  private respond(incoming: IncomingMessage, lists: Record<string, string[]>, url: URL): void {
    const { origin, 'sec-fetch-mode': mode } = this.options.headers ?? {};
    const isCors = mode === 'cors' && origin !== url.origin;
    incoming.on('error', () => this.die('net::ERR_INCOMPLETE_CHUNKED_ENCODING'));
    if (isCors && !lists['access-control-allow-origin']) return this.die('net::ERR_FAILED');
    const headers = Object.fromEntries(
      Object.entries(lists).map(([name, all]) => [name, name === 'set-cookie' ? all : all.join(', ')]),
    );
    this.response = Object.assign(incoming.pipe(new PassThrough()), {
      statusCode: incoming.statusCode,
      headers,
    });
    this.emit('response', this.response);
  }
}

/** Electron's `net`, with the ways in which it differs from Node's. It reaches only loopback. */
export function fakeNet(
  network: Network,
  beforeUse: () => void = () => {},
): Pick<Real.Net, 'fetch' | 'request'> {
  function request(options: Real.ClientRequestConstructorOptions): Real.ClientRequest {
    beforeUse();
    return new FakeRequest(options, network) as unknown as Real.ClientRequest;
  }

  /** It ignores `redirect` events, joins cookies, turns on CORS for an origin, and throws in its listener. */
  async function fetch(input: string | Request, init?: RequestInit): Promise<Response> {
    beforeUse();
    const asked = new Request(input, init);
    const { url, method, redirect, referrerPolicy } = asked;
    if (url.startsWith('file:')) {
      network.fetched.push(url);
      return new Response(await readFile(new URL(url)));
    }
    const headers = Object.fromEntries(asked.headers);
    if (headers.origin) headers['sec-fetch-mode'] = 'cors';
    const content = Buffer.from(await asked.arrayBuffer());
    return new Promise((resolve, reject) => {
      request({ url, method, headers, redirect, referrerPolicy })
        .on('error', reject)
        .on('response', (incoming) => {
          const joined = Object.entries(incoming.headers).map(([name, all]) => [
            name,
            [all].flat().join(', '),
          ]);
          const body = ReadableStream.from(incoming as unknown as PassThrough);
          resolve(new Response(body, { status: incoming.statusCode, headers: Object.fromEntries(joined) }));
        })
        .end(content);
    });
  }

  return { request, fetch };
}
