import type { Exchange } from 'ccxt';
import { DAY_MS } from '../../../../shared/time';

export type MarketKind = 'spot' | 'swap';

/** What is known about an exchange beyond what ccxt says. Any other ccxt exchange works without an entry. */
export interface Venue {
  name: string;
  usualQuote: string;
  /** Adjusts a new client. */
  tune?: (client: Exchange, kind: MarketKind) => void;
  /** Only this many of the newest closed bars exist, and asking for older ones returns these. */
  newestBarsOnly?: number;
  /** What bounds a request for funding rates. Null: it has none. Absent: ask ccxt. */
  funding?: { params: (untilMs: number) => Record<string, number> } | null;
  /** Given only where the unit is known to be the base coin. */
  openInterest?: { field: 'baseVolume' | 'openInterestAmount'; keptMs?: number; remark?: string };
}

function loadOnly(client: Exchange, type: string): void {
  client.options.fetchMarkets = { ...client.options.fetchMarkets, types: [type] };
}

const VENUES: Record<string, Venue> = {
  binance: {
    name: 'Binance',
    usualQuote: 'USDT',
    tune(client, kind) {
      // The market-data host is open in more countries, and loading only spot keeps clear of the others.
      Object.assign(client.urls.api ?? {}, { public: 'https://data-api.binance.vision/api/v3' });
      loadOnly(client, kind === 'spot' ? 'spot' : 'linear');
    },
    // It answers with the oldest rates from the start, so the rest of the page serves later dates.
    funding: { params: () => ({}) },
    openInterest: { field: 'openInterestAmount', keptMs: 29 * DAY_MS },
  },
  kraken: { name: 'Kraken', usualQuote: 'USD', newestBarsOnly: 719, funding: null },
  coinbase: {
    name: 'Coinbase',
    usualQuote: 'USD',
    tune(client) {
      // Three requests that candles don't need.
      client.has.fetchCurrencies = false;
    },
    funding: null,
  },
  upbit: { name: 'Upbit', usualQuote: 'KRW', funding: null },
  okx: {
    name: 'OKX',
    usualQuote: 'USDT',
    tune: loadOnly,
    // Without an upper bound OKX answers with the newest rates.
    funding: { params: (untilMs) => ({ after: untilMs }) },
    openInterest: { field: 'baseVolume' },
  },
  bybit: {
    name: 'Bybit',
    usualQuote: 'USDT',
    tune: (client, kind) => loadOnly(client, kind === 'spot' ? 'spot' : 'linear'),
    // It sends the newest rates before the end, which ccxt would guess from today's funding interval.
    funding: { params: (untilMs) => ({ until: untilMs }) },
    openInterest: { field: 'openInterestAmount', remark: 'both sides counted' },
  },
};

export const KNOWN_VENUES = Object.entries(VENUES).map(([id, { name }]) => ({ id, name }));

export function venueOf(id: string | undefined): Venue | undefined {
  return id !== undefined && Object.hasOwn(VENUES, id) ? VENUES[id] : undefined;
}

/** The exchanges to try for a quote currency, in order. */
export function exchangesFor(quote: string, perpetual = false): string[] {
  if (perpetual) return ['binance', 'okx', 'bybit'];
  return quote === 'KRW' ? ['upbit'] : ['binance', 'kraken', 'coinbase'];
}
