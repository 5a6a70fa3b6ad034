import { MINUTE_MS, type Clock } from '../../../shared/time';
import { SourceFailure, offlineFailure, unreadableReply } from './failure';
import type { MarketsHost } from './markets';

export const ANSWER_DEADLINE_MS = 8000;
/** Longer, because an exchange's list of markets runs to megabytes. */
const BODY_DEADLINE_MS = 30_000;
const DEFAULT_PAUSE_MS = 30_000;
const LONGEST_PAUSE_MS = 10 * MINUTE_MS;

export const throttled = (): SourceFailure => new SourceFailure('is limiting requests');

async function within<T>(
  clock: Clock,
  deadlineMs: number,
  request: AbortController,
  work: Promise<T>,
): Promise<T> {
  const timer = new AbortController();
  const expiry = clock.sleep(deadlineMs, timer.signal).then(() => {
    throw new SourceFailure('did not answer in time');
  });
  try {
    return await Promise.race([work, expiry]);
  } catch (cause) {
    request.abort();
    throw cause instanceof SourceFailure ? cause : new SourceFailure('could not be reached', { cause });
  } finally {
    timer.abort();
  }
}

function pauseMs(response: Response): number {
  return Math.min(Number(response.headers.get('retry-after')) * 1000 || DEFAULT_PAUSE_MS, LONGEST_PAUSE_MS);
}

/**
 * The host's fetch with deadlines, for JSON services. Faults that mean the same everywhere are thrown as
 * `SourceFailure`s; other 4xx replies are returned for the service's client to read.
 */
export function createTransport({ fetch: send, clock, offline }: MarketsHost): typeof fetch {
  // Binance bans an address that keeps asking after a 429.
  const pausedUntil = new Map<string, number>();

  return async (input, { method, headers, body } = {}) => {
    if (offline) throw offlineFailure();
    const url = new URL(input instanceof Request ? input.url : input);
    if (clock.now() < (pausedUntil.get(url.host) ?? 0)) throw throttled();

    const request = new AbortController();
    const sent = (async () => send(url.href, { method, headers, body, signal: request.signal }))();
    const response = await within(clock, ANSWER_DEADLINE_MS, request, sent);
    const text = await within(clock, BODY_DEADLINE_MS, request, response.text());

    const { status } = response;
    if (status === 429 || status === 418) {
      pausedUntil.set(url.host, clock.now() + pauseMs(response));
      throw throttled();
    }
    if (status === 451 || status === 403) throw new SourceFailure('refuses requests from this location');
    if (status >= 500) throw new SourceFailure(`is failing (HTTP ${status})`);
    try {
      // ccxt would read a maintenance page as an empty list of candles.
      JSON.parse(text);
    } catch (cause) {
      throw response.ok ? unreadableReply(cause) : new SourceFailure(`refused the request (HTTP ${status})`);
    }
    return new Response(text, { status, headers: { 'content-type': 'application/json' } });
  };
}
