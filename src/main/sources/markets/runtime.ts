import { takingTurns, type Keyed } from '../../platform/queues';
import { createCcxt, type Ccxt } from './exchanges/ccxt';
import { ImportedSeries } from '../series/imported-series';
import type { MarketsHost } from './markets';
import { createTransport } from './transport';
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
