import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { alternativeMe } from './alternative-me';
import { binanceFutures, binanceSpot } from './binance';
import { cnn } from './cnn';
import { coinbase } from './coinbase';
import { COIN_SERVICES } from './coins';
import { alfred, fred, fredApi } from './fred';
import { kraken } from './kraken';
import { NEWS_SERVICES } from './news';
import { MLPERF_HOST, mlperf } from './mlperf';
import { SOCIAL_SERVICES } from './social';
import { FINRA_SERVICES } from './finra';
import { SEC_SERVICES } from './sec';
import { upbit } from './upbit';
import { createWorld, type Service, type WorldOptions } from './world';
import { yahoo } from './yahoo';
import { YAHOO_SIGN_IN } from './yahoo-research';

export const HOSTS = {
  binance: 'data-api.binance.vision',
  binanceUs: 'api.binance.us',
  binanceFutures: 'fapi.binance.com',
  kraken: 'api.kraken.com',
  cnn: 'production.dataviz.cnn.io',
  fred: 'fred.stlouisfed.org',
  fredApi: 'api.stlouisfed.org',
  alfred: 'alfred.stlouisfed.org',
  coinbase: 'api.coinbase.com',
  upbit: 'api.upbit.com',
  yahoo: 'query2.finance.yahoo.com',
  alternativeMe: 'api.alternative.me',
};

const SERVICES: Record<string, Service> = {
  [HOSTS.binance]: binanceSpot,
  [HOSTS.binanceUs]: binanceSpot,
  [HOSTS.binanceFutures]: binanceFutures,
  [HOSTS.kraken]: kraken,
  ...NEWS_SERVICES,
  [HOSTS.cnn]: cnn,
  [HOSTS.fred]: fred,
  [HOSTS.fredApi]: fredApi,
  [HOSTS.alfred]: alfred,
  [HOSTS.coinbase]: coinbase,
  [HOSTS.upbit]: upbit,
  [MLPERF_HOST]: mlperf,
  ...SOCIAL_SERVICES,
  [HOSTS.yahoo]: yahoo,
  ...YAHOO_SIGN_IN,
  ...SEC_SERVICES,
  ...FINRA_SERVICES,
  ...COIN_SERVICES,
  [HOSTS.alternativeMe]: alternativeMe,
};

export type Fault = 'geo-block' | 'block' | '500' | 'throttle' | 'hang' | 'malformed';

export interface MarketServerOptions extends WorldOptions {
  /** A time, or a clock's `now`. The real time by default. */
  now?: number | string | (() => number);
  /** By host, or `*` for every host. */
  faults?: Record<string, Fault>;
  /** Fixed bodies by `host/path`, served whatever the query. */
  replies?: Record<string, string>;
  /** More services by host. Each is asked before the built-in one, which answers what it leaves undefined. */
  services?: Record<string, Service>;
  /** Before every answer. */
  delayMs?: number;
}

export interface LoggedRequest {
  host: string;
  path: string;
  query: Record<string, string>;
  /** By `performance.now()`. */
  arrivedAt: number;
}

function send(response: ServerResponse, status: number, body: unknown, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

function fail(response: ServerResponse, host: string, fault: Fault) {
  if (fault === 'geo-block') send(response, 451, { code: 0, msg: 'Not available in your location.' });
  if (fault === 'block') send(response, 403, '<html><body>Access denied</body></html>');
  if (fault === '500') send(response, 500, 'Internal Server Error');
  if (fault === 'malformed') send(response, 200, '<html><body>Back soon</body></html>');
  if (fault !== 'throttle') return;
  if (host === HOSTS.kraken) send(response, 200, { error: ['EGeneral:Too many requests'] });
  else send(response, 429, { code: -1003, msg: 'Too many requests.' }, { 'retry-after': '30' });
}

/** A stand-in for every market data service on loopback. Use its `url` as ROSTRUM_DATA_MIRROR. */
export async function startMarketServer(options: MarketServerOptions = {}) {
  let now = options.now ?? Date.now;
  const world = createWorld(options, () => (typeof now === 'function' ? now() : new Date(now).getTime()));
  const faults: Record<string, Fault | null> = { ...options.faults };
  const replies = { ...options.replies };
  const requests: LoggedRequest[] = [];

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '', 'http://127.0.0.1');
    const [, host, ...parts] = pathname.split('/');
    const path = `/${parts.join('/')}`;
    const query = Object.fromEntries(searchParams);
    requests.push({ host, path, query, arrivedAt: performance.now() });
    const sent = {
      method: request.method,
      headers: request.headers,
      body: await text(request).catch(() => ''),
    };
    // Started first, so that making the reply is part of the delay.
    const waited = options.delayMs ? delay(options.delayMs) : undefined;

    const fault = host in faults ? faults[host] : faults['*'];
    if (fault) return Promise.resolve(waited).then(() => fail(response, host, fault));
    const fixed = replies[host + path];
    const reply =
      fixed === undefined
        ? (options.services?.[host]?.(world, path, query, sent) ?? SERVICES[host]?.(world, path, query, sent))
        : { body: fixed };
    await waited;
    send(response, reply ? (reply.status ?? 200) : 404, reply ? reply.body : 'Not Found', reply?.headers);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    /** May be edited while the server runs. */
    replies,
    setNow: (time: NonNullable<MarketServerOptions['now']>) => void (now = time),
    /** Null mends the host. */
    setFault: (host: string, fault: Fault | null) => void (faults[host] = fault),
    close: () =>
      new Promise<void>((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

export type MarketServer = Awaited<ReturnType<typeof startMarketServer>>;
