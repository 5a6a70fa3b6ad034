import type { Readable } from 'node:stream';
import { net, session, type ClientRequest, type Cookie, type IncomingMessage, type Session } from 'electron';
import PQueue from 'p-queue';

/** Not `persist:`, so its cookies never reach the disk. */
const COOKIE_PARTITION = 'redirect-cookies';
/** Chromium sets these itself, and fails a request that names one. */
const RESERVED_HEADERS = [
  'content-length',
  'host',
  'keep-alive',
  'te',
  'trailer',
  'transfer-encoding',
  'upgrade',
];
const BODILESS_STATUSES = [204, 205, 304];

/** The code that Node's fetch gives for each of Chromium's failures. Any other keeps Chromium's name. */
const NODE_CODES: Record<string, string> = {
  ERR_CONNECTION_REFUSED: 'ECONNREFUSED',
  ERR_NAME_NOT_RESOLVED: 'ENOTFOUND',
  ERR_NAME_RESOLUTION_FAILED: 'EAI_AGAIN',
  ERR_INTERNET_DISCONNECTED: 'ENETUNREACH',
  ERR_ADDRESS_UNREACHABLE: 'EHOSTUNREACH',
  ERR_CONNECTION_TIMED_OUT: 'ETIMEDOUT',
  ERR_TIMED_OUT: 'ETIMEDOUT',
  ERR_CONNECTION_RESET: 'ECONNRESET',
  ERR_CONNECTION_ABORTED: 'ECONNRESET',
  ERR_NETWORK_CHANGED: 'ECONNRESET',
  ERR_NETWORK_IO_SUSPENDED: 'ECONNRESET',
  ERR_HTTP2_PING_FAILED: 'ECONNRESET',
  ERR_HTTP2_PROTOCOL_ERROR: 'ECONNRESET',
  ERR_QUIC_PROTOCOL_ERROR: 'ECONNRESET',
  ERR_CONNECTION_CLOSED: 'UND_ERR_SOCKET',
  ERR_EMPTY_RESPONSE: 'UND_ERR_SOCKET',
  ERR_CONTENT_LENGTH_MISMATCH: 'UND_ERR_SOCKET',
  ERR_INCOMPLETE_CHUNKED_ENCODING: 'UND_ERR_SOCKET',
};

interface Reply {
  status: number;
  headers: IncomingMessage['headers'];
  /** Null for a redirect that was not followed. */
  body: ReadableStream<Uint8Array> | null;
}

const queue = new PQueue({ concurrency: 1 });
const isHttp = (url: string): boolean => /^https?:/.test(url);

/**
 * Behaves as Node's fetch does, but follows the system's proxy settings. Electron's own `net.fetch` rejects a manual
 * redirect, joins cookies into one header and blocks Yahoo's referrer. No cookie is kept from one request to the
 * next, and a redirect's cookies are shown only with `credentials: 'include'`.
 */
export const systemFetch: typeof fetch = async (input, init) => {
  const request = new Request(input, init);
  if (!isHttp(request.url)) {
    throw new TypeError(`Only http and https addresses can be fetched, not ${new URL(request.url).protocol}`);
  }
  const { status, headers, body } = await (request.credentials === 'include'
    ? queue.add(() => sendForCookies(request))
    : send(request));
  const isBodiless = request.method === 'HEAD' || BODILESS_STATUSES.includes(status);
  if (isBodiless) await body?.cancel();
  // A `Response` takes no status past 599, and no character past Latin-1; Chromium has read the bytes as UTF-8.
  const lines = Object.entries(headers).flatMap(([name, values]) =>
    [values].flat().map((value): [string, string] => [name, Buffer.from(value).toString('latin1')]),
  );
  return new Response(isBodiless ? null : body, { status: Math.min(status, 599), headers: lines });
};

/**
 * Chromium strips `Set-Cookie` from a redirect (electron/electron#23865), so the cookies are read back from a store
 * that was empty before the request. Only one request may use that store at a time.
 */
async function sendForCookies(request: Request): Promise<Reply> {
  const store = session.fromPartition(COOKIE_PARTITION);
  await store.clearStorageData({ storages: ['cookies'] });
  const reply = await send(request, store);
  if (reply.body) return reply;
  const cookies = await store.cookies.get({});
  return { ...reply, headers: { ...reply.headers, 'set-cookie': cookies.map(setCookieLine) } };
}

function setCookieLine({ name, value, domain, hostOnly, path, secure, expirationDate }: Cookie): string {
  const parts = [
    `${name}=${value}`,
    !hostOnly && `Domain=${domain}`,
    path && `Path=${path}`,
    expirationDate && `Expires=${new Date(expirationDate * 1000).toUTCString()}`,
    secure && 'Secure',
  ];
  return parts.filter(Boolean).join('; ');
}

async function send(request: Request, cookieStore?: Session): Promise<Reply> {
  const content = request.body ? Buffer.from(await request.arrayBuffer()) : undefined;
  request.signal.throwIfAborted();
  const outgoing = net.request({
    url: request.url,
    method: request.method,
    headers: Object.fromEntries([...request.headers].filter(([name]) => !RESERVED_HEADERS.includes(name))),
    redirect: 'manual',
    // Under any other policy Chromium cancels a request whose `referer` is a page on another origin.
    referrerPolicy: 'unsafe-url',
    // Chromium's cache could answer with old prices.
    cache: 'no-store',
    bypassCustomProtocolHandlers: true,
    ...(cookieStore && { session: cookieStore, credentials: 'include' }),
  });
  return new Promise((resolve, reject) => {
    request.signal.addEventListener('abort', () => {
      reject(request.signal.reason);
      outgoing.abort();
    });
    outgoing.on('error', (error) => reject(likeNode('fetch failed', error)));
    outgoing.on('redirect', (status, _method, location, headers) => {
      // Chromium would follow a redirect to a file, too.
      if (request.redirect === 'follow' && isHttp(location)) return outgoing.followRedirect();
      if (request.redirect === 'manual') resolve({ status, headers, body: null });
      else reject(likeNode('fetch failed', new Error('unexpected redirect')));
      outgoing.abort();
    });
    outgoing.on('response', (incoming) =>
      resolve({
        status: incoming.statusCode,
        headers: incoming.headers,
        body: bodyOf(incoming, outgoing, request),
      }),
    );
    outgoing.end(content);
  });
}

function bodyOf(
  incoming: IncomingMessage,
  outgoing: ClientRequest,
  request: Request,
): ReadableStream<Uint8Array> {
  // Electron documents it as a readable stream, though its type is only an emitter's.
  const chunks = (incoming as unknown as Readable)[Symbol.asyncIterator]();
  // The next read reports it.
  incoming.on('error', () => {});
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next().catch((error: Error) => {
        throw request.signal.aborted ? request.signal.reason : likeNode('terminated', error);
      });
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => outgoing.abort(),
  });
}

function likeNode(message: string, cause: Error): TypeError {
  const name = /^net::(ERR_\w+)/.exec(cause.message)?.[1];
  if (name) Object.assign(cause, { code: NODE_CODES[name] ?? name });
  return new TypeError(message, { cause });
}
