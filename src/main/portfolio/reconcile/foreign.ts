import type { Book } from '../../../shared/portfolio/book';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import { withParts } from '../lots/disposal';
import type { WantedListing } from './market-data';

// India's rates, exemption and 12 months are for shares listed there. Others need 24 months and the slab rates.

function isListedInIndia({ symbol, listing, market, isin, paidIn }: WantedListing): boolean {
  if (listing) return /\.(NS|BO)$/i.test(listing);
  if (market) return market === 'IN';
  if (isin) return isin.startsWith('IN');
  return /\.(NS|BO)$/i.test(symbol) || (paidIn === 'INR' && !/\.[A-Z]{1,2}$/i.test(symbol));
}

/** The shares that the profile's rules cannot tax. */
export function foreignShares(symbols: WantedListing[], { country }: TaxProfile): string[] {
  if (country !== 'in') return [];
  return symbols.filter((one) => one.asset === 'share' && !isListedInIndia(one)).map(({ symbol }) => symbol);
}

export function withoutForeignTerms(book: Book, foreign: string[]): Book {
  const isForeign = new Set(foreign);
  return {
    ...book,
    lots: book.lots.map((lot) => (isForeign.has(lot.symbol) ? { ...lot, longTermFrom: null } : lot)),
    sales: book.sales.map((sale) =>
      isForeign.has(sale.symbol)
        ? withParts({ ...sale, term: null, gains: null }, () =>
            sale.parts().map((part) => ({ ...part, term: null })),
          )
        : sale,
    ),
  };
}

export const FOREIGN_SHARE =
  'Listed outside India, so the rates and the 12 months of listed equity do not apply, and Rostrum does not work out the tax.';

export function foreignWarning(symbols: string[]): string[] {
  return symbols.length > 0 ? [`${symbols.join(', ')}: ${FOREIGN_SHARE}`] : [];
}
