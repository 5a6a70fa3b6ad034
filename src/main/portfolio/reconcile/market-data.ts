import type { Entry, Security } from '../../../shared/portfolio/ledger';
import type { Parts } from '../../../shared/message-parts';

export interface WantedListing extends Security {
  asset: Entry['asset'];
  /** The user's own spelling. */
  listing: string | null;
  /** What it was paid in, which hints at its market when nothing else does. */
  paidIn: string | null;
  /** Splits matter from this day on. */
  since: string;
  /** Days whose closes are wanted. */
  closesOn?: string[];
}

/** In whole units of its currency: pounds, never pence. */
export interface MarketPrice {
  price: string;
  currency: string | null;
  date: string;
  source: string;
  origin: 'live' | 'cache';
}

export interface Listing {
  symbol: string;
  listing: string | null;
  price: MarketPrice | null;
  /** Null when they could not be had. */
  splits: { date: string; ratio: number }[] | null;
  /** By day, in the price's currency and the shares of that day. */
  closes?: Record<string, number>;
  /** A sentence, when there is no price. */
  missing: string | null;
  /** Of that reason. */
  parts?: Parts;
}

export interface WantedRates {
  from: string;
  to: string;
  dates: string[];
}

/** What reconciling asks of the outside world. Neither call fails: what can't be had is left out. */
export interface MarketData {
  /** `currency` is the one in which to price coins. */
  listings(wanted: WantedListing[], currency: string | null): Promise<Listing[]>;
  /** For each pair, the worth of one unit by date. */
  rates(wanted: WantedRates[]): Promise<Record<string, string>[]>;
}

export interface Market {
  country: string;
  /** Yahoo's, with the main market's first. */
  endings: string[];
  currency: string;
}

export const MARKETS: Market[] = [
  'US USD ',
  'IN INR .NS .BO',
  'GB GBP .L',
  'DE EUR .DE .F',
  'FR EUR .PA',
  'NL EUR .AS',
  'ES EUR .MC',
  'IT EUR .MI',
  'FI EUR .HE',
  'CH CHF .SW',
  'SE SEK .ST',
  'DK DKK .CO',
  'NO NOK .OL',
  'CA CAD .TO .V',
  'AU AUD .AX',
  'JP JPY .T',
  'HK HKD .HK',
  'KR KRW .KS .KQ',
  'SG SGD .SI',
].map((line) => {
  const [country = '', currency = '', ...endings] = line.split(' ');
  return { country, currency, endings };
});

export const HOME_MARKETS: Record<string, string> = { USD: 'US', INR: 'IN', GBP: 'GB' };

/** The market that a symbol's ending names. A symbol with no ending names none. */
export function marketByEnding(symbol: string): Market | undefined {
  const ending = /\.[A-Z]+$/.exec(symbol.toUpperCase())?.[0];
  return ending ? MARKETS.find(({ endings }) => endings.includes(ending)) : undefined;
}
