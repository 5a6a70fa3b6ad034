import { cappedBody } from '../../../shared/capped-body';
import { MAX_DATA_REPLY_BYTES } from '../../../shared/limits';
import { MINUTE_MS, type Clock } from '../../../shared/time';
import { SourceFailure, offlineFailure, throttled, tooLarge, tooSlow } from './failure';

export const ANSWER_DEADLINE_MS = 8000;
/** Longer, because an exchange's list of markets runs to megabytes. */
const BODY_DEADLINE_MS = 30_000;
const DEFAULT_PAUSE_MS = 30_000;
const LONGEST_PAUSE_MS = 10 * MINUTE_MS;

export interface SenderHost {
  clock: Clock;
  fetch: typeof fetch;
  offline: boolean;
}

export interface SendInit extends RequestInit {
  /** A lower cap on the reply than the usual one. */
  mostBytes?: number;
  /** A dispatcher that holds Node's fetch to addresses that were checked. The desktop's fetch has no use for it. */
  pin?: object;
}

export type Sender = (input: Parameters<typeof fetch>[0], init?: SendInit) => Promise<Response>;

/** Rejects with a `SourceFailure` once the time is up. The work itself goes on. */
export async function withDeadline<T>(clock: Clock, deadlineMs: number, work: Promise<T>): Promise<T> {
  const timer = new AbortController();
  const expiry = clock.sleep(deadlineMs, timer.signal).then(() => {
    throw tooSlow();
  });
  try {
    return await Promise.race([work, expiry]);
  } finally {
    timer.abort();
  }
}

function pauseMs(response: Response): number {
  return Math.min(Number(response.headers.get('retry-after')) * 1000 || DEFAULT_PAUSE_MS, LONGEST_PAUSE_MS);
}

/** The host's fetch with deadlines. It resolves once the whole body is in; a 429 or a 5xx is a `SourceFailure`. */
export function createSender({ fetch: send, clock, offline }: SenderHost): Sender {
  // Binance and the SEC ban an address that keeps asking after a 429.
  const pausedUntil = new Map<string, number>();

  return async (input, { method, headers, body, redirect, credentials, signal, mostBytes, pin } = {}) => {
    if (offline) throw offlineFailure();
    const url = new URL(input instanceof Request ? input.url : input);
    if (clock.now() < (pausedUntil.get(url.host) ?? 0)) throw throttled();

    const request = new AbortController();
    const within = <T>(deadlineMs: number, work: () => Promise<T>): Promise<T> =>
      withDeadline(clock, deadlineMs, (async () => work())()).catch((cause: unknown) => {
        request.abort();
        throw cause instanceof SourceFailure ? cause : new SourceFailure('could not be reached', { cause });
      });
    const ended = signal ? AbortSignal.any([signal, request.signal]) : request.signal;
    const response = await within(ANSWER_DEADLINE_MS, () =>
      send(url.href, {
        method,
        headers,
        body,
        redirect,
        credentials,
        signal: ended,
        ...(pin && ({ dispatcher: pin } as object)),
      }),
    );
    const bytes = await within(BODY_DEADLINE_MS, () =>
      new Response(
        cappedBody(response, mostBytes ?? MAX_DATA_REPLY_BYTES, () => tooLarge(mostBytes)),
      ).arrayBuffer(),
    );

    const { status } = response;
    if (status === 429 || status === 418) {
      pausedUntil.set(url.host, clock.now() + pauseMs(response));
      throw throttled();
    }
    if (status >= 500) throw new SourceFailure(`is failing (HTTP ${status})`);
    return new Response(bytes.byteLength > 0 ? bytes : null, { status, headers: response.headers });
  };
}
