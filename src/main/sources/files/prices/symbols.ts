import { badInput } from '../../../../shared/errors';
import { examplesOf, plainText, quoteCell } from '../table/cells';
import type { PriceRequest } from './request';

const words = (list: string): string[] => list.split(/\s+/);
const FIAT =
  words(`USD EUR GBP JPY CHF CAD AUD NZD KRW INR CNY CNH HKD SGD BRL MXN TRY ZAR SEK NOK DKK PLN CZK
  HUF RUB IDR THB TWD`);
const METALS = words('XAU XAG XPT XPD');
const STABLECOINS = words('FDUSD USDT USDC BUSD TUSD');
const COINS = words('BTC XBT ETH BNB SOL XRP ADA DOGE XDG LTC BCH DOT AVAX LINK TRX XLM XMR SHIB USDT USDC');
const QUOTES = [...FIAT, ...STABLECOINS, 'BTC', 'XBT', 'ETH', 'BNB', 'DAI'];
const KRAKEN_NAMES: Record<string, string> = { XBT: 'BTC', XDG: 'DOGE' };

export interface Pair {
  base: string;
  quote: string;
  isCrypto: boolean;
}

export function isKnownCoin(symbol: string): boolean {
  return COINS.includes(symbol.toUpperCase());
}

/** Of two currencies, the one with the lower rank is what a pair of them is priced in. */
export function quoteRank(code: string | null): number {
  const rank = QUOTES.indexOf(code ?? '');
  return rank < 0 ? QUOTES.length : rank;
}

function pair(base: string, quote: string): Pair {
  const isCrypto = !([...FIAT, ...METALS].includes(base) && FIAT.includes(quote));
  return { base: KRAKEN_NAMES[base] ?? base, quote: KRAKEN_NAMES[quote] ?? quote, isCrypto };
}

/**
 * Reads `BTC/USDT`, `BTC-USD`, `XBTUSD` or `EURUSD=X`. Run together, an unknown base could as well be a ticker
 * that happens to end like a currency, so it counts only before a stablecoin or with `anyBase`.
 */
export function pairOf(symbol: string, anyBase = false): Pair | null {
  const text = symbol.toUpperCase().replace(/(=X|\.P|:USD[TC]?)$/, '');
  const [, left, right = ''] = /^([A-Z\d]+)[/_-]([A-Z]+)$/.exec(text) ?? [];
  // Upbit writes the quote first.
  if (left && FIAT.includes(left) && COINS.includes(right)) return pair(right, left);
  if (left) return QUOTES.includes(right) ? pair(left, right) : null;

  const splits = QUOTES.filter((quote) => text.endsWith(quote))
    .map((quote) => [text.slice(0, -quote.length), quote] as const)
    .filter(([base]) => /^[A-Z\d]{2,}$/.test(base));
  const split =
    splits.find(([base]) => [...COINS, ...FIAT, ...METALS].includes(base)) ??
    splits.find(([, quote]) => anyBase || STABLECOINS.includes(quote));
  return split ? pair(...split) : null;
}

function spelling(symbol: string): string {
  const text = plainText(symbol).toUpperCase();
  const asPair = pairOf(text);
  return asPair ? asPair.base + asPair.quote : text.replaceAll(/[^\p{L}\d]/gu, '');
}

/** `RELIANCE` for `RELIANCE.NS` or `NSE:RELIANCE`, `BTC` for `BTC/USDT`. */
export function bareSpelling(symbol: string): string {
  return pairOf(symbol)?.base ?? spelling(symbol.replace(/^\w+:|\.[A-Z]{2}$/i, ''));
}

/** A test for the labels that mean the symbol asked for. A file of just one symbol is read whatever it is called. */
export function symbolFilter(
  labels: readonly string[],
  { name, symbol, notes }: PriceRequest,
): (label: string) => boolean {
  const bySpelling = Map.groupBy(new Set(labels.filter(Boolean)), spelling);
  const held = [...bySpelling.values()].map((spellings) => spellings.toSorted()[0] ?? '').toSorted();
  const exact = held.filter((label) => spelling(label) === spelling(symbol));
  const loose = held.filter(
    (label) => bareSpelling(label) === spelling(symbol) || spelling(label) === bareSpelling(symbol),
  );
  const [match, ...others] = exact.length > 0 ? exact : loose;
  if (held.length <= 1) {
    // A number is a vendor's id, which says nothing to the user.
    if (!match && /\p{L}/u.test(held[0] ?? '')) {
      notes.push(`The file labels its prices ${held[0]}, not ${symbol}: check that it is the right file.`);
    }
    return () => true;
  }
  if (match === undefined || others.length > 0) {
    const list = examplesOf(held.map(quoteCell), 8);
    throw badInput(
      `${name} holds several symbols (${list}) and ${symbol} does not pick out one: ask for one of them.`,
    );
  }
  notes.push(`The file holds ${held.length} symbols; only ${match} is read.`);
  const spellings = bySpelling.get(spelling(match)) ?? [];
  return (label) => spellings.includes(label);
}
