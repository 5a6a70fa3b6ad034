import type { z } from 'zod';
import { version } from '../../../../package.json';
import { DAY_MS, MINUTE_MS, type Clock } from '../../../shared/time';
import type { Message } from '../../../shared/message';
import { sharing } from '../../platform/queues';
import { SlidingWindow } from '../../platform/sliding-window';
import type { Database } from '../../store/database';
import { readDocument, writeDocument, type Cached } from './documents';
import { SourceFailure, sentenceOf, throttled, unreadableReply } from './failure';
import {
  ANSWER_DEADLINE_MS,
  createSender,
  withDeadline,
  type SendInit,
  type Sender,
  type SenderHost,
} from './sender';

export const USER_AGENT = `Rostrum/${version}`;

/** For everything that one cached document takes to fetch. */
const SOURCE_DEADLINE_MS = 15_000;
/** An as-of time this recent counts as the present. */
const PRESENT_MS = 10 * MINUTE_MS;

export interface Service {
  /** To start a sentence: `FINRA`. */
  name: string;
  /** Requests beyond this rate wait their turn. */
  rate: { requests: number; perMs: number };
}

/** Something to fetch and keep. Its value must survive JSON. */
export interface Lookup<T> {
  service: Service;
  /** Never holds a secret. */
  key: string;
  /** How long a stored copy saves a request. */
  freshForMs: number;
  fetch(): Promise<T>;
}

/** `missing` is a whole sentence. `stale` says why an old copy stands in. */
export type Found<T> = (Cached<T> & { stale: Message | null }) | { missing: Message };

/** Outside services for research, with deadlines, a rate limit for each host, and a cache. */
export class Web {
  readonly database: Database;
  readonly clock: Clock;
  readonly offline: boolean;
  private readonly sender: Sender;
  private readonly windows = new Map<string, SlidingWindow>();
  private readonly share = sharing();
  private readonly closing = new AbortController();

  constructor(host: SenderHost & { database: Database }) {
    this.database = host.database;
    this.clock = host.clock;
    this.offline = host.offline;
    this.sender = createSender(host);
  }

  /** Resolves with any status under 500 but 429. Fails only with a `SourceFailure`. */
  async send(service: Service, url: string, init: SendInit = {}): Promise<Response> {
    if (!this.offline) await this.awaitTurn(new URL(url).host, service);
    const headers = new Headers(init.headers);
    if (!headers.has('user-agent')) headers.set('user-agent', USER_AGENT);
    return this.sender(url, { ...init, headers, signal: this.closing.signal });
  }

  /** A fresh copy, else a new one, else an old one. For data whose rows carry their own dates. */
  load<T>(lookup: Lookup<T>): Promise<Found<T>> {
    return this.share(lookup.key, async () => {
      const stored = readDocument<T>(this.database, lookup.key);
      const fetchedAt = this.clock.now();
      if (stored && fetchedAt - stored.fetchedAt < lookup.freshForMs) return { ...stored, stale: null };
      const fetching = lookup.fetch().then((value) => {
        // A reply that misses the deadline still serves the next debate.
        if (!this.closing.signal.aborted) writeDocument(this.database, lookup.key, { value, fetchedAt });
        return { value, fetchedAt, stale: null };
      });
      try {
        return await withDeadline(this.clock, SOURCE_DEADLINE_MS, fetching);
      } catch (error) {
        const why = sentenceOf(lookup.service.name, error);
        return stored ? { ...stored, stale: why } : { missing: why };
      }
    });
  }

  /**
   * For a service that shows only the present. A past date gets a copy that was fetched by then, or nothing.
   * `fetchedAt` is when the value became known, and is never after the as-of time.
   */
  async snapshot<T>(lookup: Lookup<T>, asOfMs: number, maxAgeMs: number): Promise<Found<T>> {
    const isPresent = this.isPresent(asOfMs);
    const stored = isPresent ? null : readDocument<T>(this.database, lookup.key);
    const found: Found<T> = isPresent
      ? await this.load(lookup)
      : stored && stored.fetchedAt <= asOfMs
        ? { ...stored, stale: null }
        : { missing: `${lookup.service.name} shows only the present, so it is left out for a past date.` };
    if ('missing' in found) return found;
    if (asOfMs - found.fetchedAt <= maxAgeMs)
      return { ...found, fetchedAt: Math.min(found.fetchedAt, asOfMs) };
    return {
      missing:
        found.stale ?? `${lookup.service.name} shows only the present, and the stored copy is too old.`,
    };
  }

  /** For dated rows: a copy fetched after the as-of time has all that was known then, however old it is. */
  freshFor(asOfMs: number, usualMs: number): number {
    return Math.max(usualMs, this.clock.now() - asOfMs - DAY_MS);
  }

  isPresent(asOfMs: number): boolean {
    return this.clock.now() - asOfMs <= PRESENT_MS;
  }

  /** Ends the requests that outlived their deadline. */
  close(): void {
    this.closing.abort();
  }

  private async awaitTurn(host: string, { rate }: Service): Promise<void> {
    const nowMs = this.clock.now();
    const key = `${host} ${rate.perMs}`;
    const window = this.windows.get(key) ?? new SlidingWindow(rate.perMs);
    this.windows.set(key, window);
    const turnMs = window.earliestMs(rate.requests, nowMs);
    if (turnMs - nowMs > ANSWER_DEADLINE_MS) throw throttled();
    window.record(turnMs);
    if (turnMs > nowMs) await this.clock.sleep(turnMs - nowMs, this.closing.signal).catch(() => {});
  }
}

/** The body of a successful reply. */
export async function textOf(response: Response): Promise<string> {
  if (response.status === 403 || response.status === 451) throw new SourceFailure('has blocked the request');
  if (!response.ok) throw new SourceFailure(`refused the request (HTTP ${response.status})`);
  return response.text();
}

export async function jsonOf<T>(response: Response, schema: z.ZodType<T>): Promise<T> {
  const text = await textOf(response);
  try {
    return schema.parse(JSON.parse(text));
  } catch (cause) {
    throw unreadableReply(cause);
  }
}
