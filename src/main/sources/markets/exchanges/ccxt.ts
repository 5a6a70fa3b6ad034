import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type * as library from 'ccxt';
import type { Exchange } from 'ccxt';
import { SourceFailure, offlineFailure, throttled, unreadableReply } from '../../web/failure';
import { venueOf, type MarketKind } from './venues';

type Library = typeof library;
type ExchangeClass = new (config: Record<string, unknown>) => Exchange;

export interface Ccxt {
  /** Runs `ask` on the exchange's one client, which paces its requests. Fails only with a `SourceFailure`. */
  use<T>(id: string, kind: MarketKind, ask: (client: Exchange) => Promise<T>): Promise<T>;
  /** Null unless the exchange exists and offers candles. */
  nameOf(id: string): Promise<string | null>;
  directory(): Promise<{ id: string; name: string }[]>;
}

function explain(ccxt: Library, cause: unknown): SourceFailure {
  if (cause instanceof SourceFailure) return cause;
  if (cause instanceof ccxt.DDoSProtection || cause instanceof ccxt.RateLimitExceeded) return throttled();
  const reasons = [
    [ccxt.BadSymbol, 'no longer lists this pair', 'delisted'],
    [ccxt.AuthenticationError, 'needs an API key for this', 'refused'],
    [ccxt.NotSupported, 'does not offer this', 'refused'],
    [ccxt.BaseError, 'refused the request', 'refused'],
  ] as const;
  const [, reason, code] = reasons.find(([kind]) => cause instanceof kind) ?? [];
  return reason && code ? new SourceFailure(reason, { cause, code }) : unreadableReply(cause);
}

export function createCcxt(send: typeof fetch, offline: boolean): Ccxt {
  const clients = new Map<string, Exchange>();

  async function load(): Promise<Library> {
    if (offline) throw offlineFailure();
    return import('ccxt');
  }

  function construct(ccxt: Library, id: string): Exchange | null {
    const classes = ccxt.exchanges as unknown as Record<string, ExchangeClass>;
    const Client = Object.hasOwn(classes, id) ? classes[id] : undefined;
    // The transport's deadlines come first.
    return Client ? new Client({ fetchImplementation: send, timeout: 60_000 }) : null;
  }

  async function nameOf(id: string): Promise<string | null> {
    const client = construct(await load(), id);
    return client?.has.fetchOHLCV ? (venueOf(id)?.name ?? client.name ?? id) : null;
  }

  return {
    nameOf,
    async use(id, kind, ask) {
      const ccxt = await load();
      const key = `${id}:${kind}`;
      const client = clients.get(key) ?? construct(ccxt, id);
      if (!client) throw new SourceFailure('is not an exchange that Rostrum knows');
      if (!clients.has(key)) venueOf(id)?.tune?.(client, kind);
      clients.set(key, client);
      try {
        return await ask(client);
      } catch (error) {
        throw explain(ccxt, error);
      }
    },
    async directory() {
      const found = [];
      for (const id of Object.keys((await load()).exchanges)) {
        const name = await nameOf(id);
        if (name) found.push({ id, name });
        // Building every client takes a second, and the window shares this thread.
        await yieldToEvents();
      }
      return found;
    },
  };
}
