import type { Book } from '../../../shared/portfolio/book';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import { withParts } from '../lots/disposal';
import type { WantedListing } from './market-data';

// India's rates, exemption and 12 months are for shares listed there, and funds of them. Others have rules of their own.

function isListedInIndia({ symbol, listing, market, isin, paidIn }: WantedListing): boolean {
  if (listing) return /\.(NS|BO)$/i.test(listing);
  if (market) return market === 'IN';
  if (isin) return isin.startsWith('IN');
  return /\.(NS|BO)$/i.test(symbol) || (paidIn === 'INR' && !/\.[A-Z]{1,2}$/i.test(symbol));
}

/** The tickers of listed debt, liquid, gold, silver and overseas funds, and of gold bonds. */
const OTHER_FUND_TICKER =
  /^(LIQUID|SGB[A-Z]{2,3}\d|E?BBETF|MON100|MONQ50|MAFANG|MASPTOP|MAHKTECH|HNGSNGBEES)|GILT|GSEC|(GOLD|SILVER?)(BEES|I?ETF|CASE|SHARE|ADD|1)|^(SETF|HDFC|AXIS|ICICI|KOTAK|SBI|TATA?|BSL|LICMF)(GOLD|SILV|LIQ)/;
/** These words count only for a fund, since a jeweller may be named for gold. */
const OTHER_FUND_NAME =
  /gold(?!man)|silver|liquid|overnight|gilt|g-?sec|\b(debt|bond|sdl|money market|duration|credit risk|floater|treasury|nasdaq)\b/i;

function isOtherFund({ symbol, name, isin }: WantedListing): boolean {
  // A company's ISIN starts with INE, and a fund's with INF.
  if (isin?.startsWith('INE')) return false;
  const words = `${symbol} ${name ?? ''}`;
  const isFund = isin?.startsWith('INF') || /\b(fund|etf|fof|bees)\b/i.test(words);
  return (
    (OTHER_FUND_TICKER.test(symbol) && !symbol.startsWith('PNBGILTS')) ||
    (isFund && OTHER_FUND_NAME.test(words))
  );
}

/** The shares and funds that the profile's rules cannot tax. */
export function foreignShares(symbols: WantedListing[], { country }: TaxProfile): string[] {
  if (country !== 'in') return [];
  return symbols
    .filter((one) => one.asset === 'share' && (!isListedInIndia(one) || isOtherFund(one)))
    .map(({ symbol }) => symbol);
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
  'Listed outside India, or a fund of debt, gold or foreign shares, so the rates and the 12 months of listed equity do not apply, and Rostrum does not work out the tax.';

export function foreignWarning(symbols: string[]): string[] {
  return symbols.length > 0 ? [`${symbols.join(', ')}: ${FOREIGN_SHARE}`] : [];
}
