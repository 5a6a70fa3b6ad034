import { z } from 'zod';
import type { Message } from '../../../../shared/message';
import { YAHOO, guessSymbol } from '../../markets/spelling';
import { NotFound, YAHOO_NAME, type Client } from '../../markets/yahoo/client';
import { SourceFailure, offlineFailure, unreadableReply } from '../../web/failure';
import type { Lookup, Service, Web } from '../../web/web';

export const YAHOO_SERVICE: Service = { name: YAHOO_NAME, rate: { requests: 20, perMs: 1000 } };

/** Yahoo leaves a figure out, or writes null, `{}`, `"Infinity"` or `{raw, fmt}`. */
export const yahooNumber = z
  .union([z.number(), z.object({ raw: z.number() }).transform(({ raw }) => raw)])
  .nullable()
  .catch(null);

/** In ms. The library turns some of Yahoo's seconds into dates. */
export const yahooTime = z.union([
  z.date().transform(Number),
  yahooNumber.transform((seconds) => (seconds === null ? null : seconds * 1000)),
]);

export const yahooText = z.string().trim().min(1).max(120).nullable().catch(null);

class StaleCrumb extends SourceFailure {}

const ignore = (): void => {};
const SILENT = { info: ignore, warn: ignore, error: ignore, debug: ignore, dir: ignore };

/** Each client has a cookie and a crumb of its own, and lasts until Yahoo refuses them. */
const clients = new WeakMap<Web, Promise<Client>>();

async function createClient(web: Web): Promise<Client> {
  const [{ default: Library }, { ExtendedCookieJar }] = await Promise.all([
    import('yahoo-finance2'),
    import('yahoo-finance2/lib/cookieJar'),
  ]);
  // Refusals are thrown here because the library prints them, past its logger, and drops their status.
  const sendOrThrow: typeof fetch = async (input, init) => {
    const url = new URL(input instanceof Request ? input.url : input);
    const isData = /^\/v\d+\/finance\//.test(url.pathname);
    // Without `include`, the desktop's fetch can't show the cookies that the consent pages set as they redirect.
    const response = await web.send(
      YAHOO_SERVICE,
      url.href,
      isData ? init : { ...init, credentials: 'include' },
    );
    const { status } = response;
    // The way to a cookie leads through redirects, and an error page may set one too.
    if (response.ok || (!isData && (status < 400 || response.headers.has('set-cookie')))) return response;
    if (status === 403 || status === 451) throw new SourceFailure('has blocked the request');
    const Refusal = !isData ? SourceFailure : { 401: StaleCrumb, 404: NotFound }[status];
    throw new (Refusal ?? SourceFailure)(`refused the request (HTTP ${status})`);
  };
  return new Library({
    fetch: sendOrThrow,
    cookieJar: new ExtendedCookieJar(),
    logger: SILENT,
    queue: { concurrency: YAHOO_SERVICE.rate.requests },
    versionCheck: false,
    suppressNotices: ['yahooSurvey'],
  });
}

async function withFreshCrumb(web: Web, ask: (yahoo: Client) => Promise<unknown>): Promise<unknown> {
  for (let attempt = 1; ; attempt++) {
    const client = clients.get(web) ?? createClient(web);
    clients.set(web, client);
    try {
      return await ask(await client);
    } catch (error) {
      if (!(error instanceof StaleCrumb) || attempt === 2) throw error;
      // Requests that were refused together share one new crumb.
      if (clients.get(web) === client) clients.delete(web);
    }
  }
}

/** One uncached call. Null if Yahoo has nothing under that name. Fails only with a `SourceFailure`. */
export async function askYahoo<T>(
  web: Web,
  schema: z.ZodType<T>,
  ask: (yahoo: Client) => Promise<unknown>,
): Promise<T | null> {
  if (web.offline) throw offlineFailure();
  try {
    const reply = await withFreshCrumb(web, ask);
    return reply === undefined ? null : schema.parse(reply);
  } catch (error) {
    if (error instanceof NotFound) return null;
    throw error instanceof SourceFailure ? error : unreadableReply(error);
  }
}

/** Yahoo's spelling, safe in a URL's path; null for a name, such as a file's, that can't be a symbol. */
export const yahooSymbol = (symbol: string): string | null =>
  guessSymbol(symbol.replace(/\.US$/i, ''), YAHOO)?.symbol ?? null;

/** `stale` says why an old copy stands in. */
export type Known<T> = { value: T; knownAt: number; stale: Message | null } | { missing: Message };

interface PresentLookup<T> extends Omit<Lookup<T | null>, 'service'> {
  /** Completes "has no ... for this symbol". */
  what: string;
  maxAgeMs: number;
}

/** A cached call to a page that has no history. That Yahoo has nothing is cached too. */
export async function presentOnly<T>(
  web: Web,
  asOfMs: number,
  { what, maxAgeMs, ...lookup }: PresentLookup<T>,
): Promise<Known<T>> {
  const found = await web.snapshot({ ...lookup, service: YAHOO_SERVICE }, asOfMs, maxAgeMs);
  if ('missing' in found) return found;
  if (found.value === null) return { missing: `${YAHOO_NAME} has no ${what} for this symbol.` };
  return { value: found.value, knownAt: found.fetchedAt, stale: found.stale };
}
