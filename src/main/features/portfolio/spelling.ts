import { isIsin } from '../../portfolio/import/instruments';
import { HOME_MARKETS, MARKETS, type WantedListing } from '../../portfolio/reconcile/market-data';
import type { Markets } from '../../sources/markets/markets';
import { YAHOO } from '../../sources/markets/spelling';
import { withEnding } from '../../sources/markets/stock-markets';

const ENDINGS = MARKETS.flatMap(({ endings }) => endings).filter(Boolean);

function onMarket(symbol: string, market: string | null | undefined): string | null {
  const suffix = MARKETS.find(({ country }) => country === market)?.endings[0];
  const spelt = withEnding(symbol, suffix ?? '');
  return suffix !== undefined && !isIsin(symbol) && /^[A-Z\d][A-Z\d.&-]*$/.test(spelt) ? spelt : null;
}

/** The listing that the files point to, with no request. Null when they leave it open. */
export function plainListing({ symbol, listing, asset, market, isin, paidIn }: WantedListing): string | null {
  const upper = symbol.toUpperCase();
  if (listing) return listing;
  if (asset === 'crypto') return upper.split('/')[0] ?? upper;
  if (ENDINGS.some((ending) => upper.endsWith(ending))) return upper;
  if (market) return onMarket(upper, market);
  // A UK broker takes pounds for a US share, so the currency decides only when there is no ISIN.
  const country = isin?.slice(0, 2);
  if (country)
    return country === 'US' || country === HOME_MARKETS[paidIn ?? ''] ? onMarket(upper, country) : null;
  return onMarket(upper, HOME_MARKETS[paidIn ?? 'USD']);
}

/** What Yahoo lists under the ISIN, preferring the broker's own symbol. */
export async function listingByIsin(
  { symbol, isin }: WantedListing,
  markets: Markets,
): Promise<string | null> {
  const code = isin ?? (isIsin(symbol) ? symbol : null);
  if (!code) return null;
  const found = (await markets.search(code, YAHOO)).matches.map((match) => match.symbol);
  return found.find((listed) => listed.split('.')[0] === symbol) ?? found[0] ?? null;
}
