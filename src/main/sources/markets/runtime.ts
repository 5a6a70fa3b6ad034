import { takingTurns, type Keyed } from '../../platform/queues';
import { ImportedSeries } from '../series/imported-series';
import { SourceFailure, unreadableReply } from '../web/failure';
import { createSender, type SenderHost } from '../web/sender';
import { createCcxt, type Ccxt } from './exchanges/ccxt';
import type { MarketsHost } from './markets';
import { createYahoo, type Yahoo } from './yahoo/client';

/** The most bars that a history holds. */
export const MAX_BARS = 1000;

/** What the sources share. Offline, every client fails at once without loading its library. */
export interface Runtime extends Omit<MarketsHost, 'fetch'> {
  send: typeof fetch;
  inTurn: Keyed;
  series: ImportedSeries;
  ccxt: Ccxt;
  yahoo: Yahoo;
}

export function createRuntime(host: MarketsHost): Runtime {
  const { database, clock, offline } = host;
  const send = createTransport(host);
  return {
    database,
    clock,
    offline,
    send,
    inTurn: takingTurns(),
    series: new ImportedSeries(database),
    ccxt: createCcxt(send, offline),
    yahoo: createYahoo(send, offline),
  };
}

/**
 * A fetch for the clients of JSON price services. Faults that mean the same everywhere are thrown as
 * `SourceFailure`s; other 4xx replies are returned for the service's client to read.
 */
export function createTransport(host: SenderHost): typeof fetch {
  const send = createSender(host);
  return async (input, { method, headers, body } = {}) => {
    const response = await send(input, { method, headers, body });
    const { status } = response;
    if (status === 451 || status === 403) throw new SourceFailure('refuses requests from this location');
    const text = await response.text();
    try {
      // ccxt would read a maintenance page as an empty list of candles.
      JSON.parse(text);
    } catch (cause) {
      throw response.ok
        ? unreadableReply(cause)
        : new SourceFailure(`refused the request (HTTP ${status})`, { code: 'refused' });
    }
    return new Response(text, { status, headers: { 'content-type': 'application/json' } });
  };
}
