import type { Instrument } from '../../../shared/market';
import type { Mend } from '../../../shared/portfolio/mend';
import { NO_TAX, type TaxProfile } from '../../../shared/portfolio/tax-profile';
import type { MarketData, WantedListing } from '../../portfolio/reconcile/market-data';
import { reconcile, symbolsKeptOut } from '../../portfolio/reconcile/reconcile';
import { dayOf } from '../../portfolio/reconcile/statements';
import { readRecords } from '../../portfolio/store/read-records';
import { costsOf, type Costs } from './cost-basis';
import type { JobTools } from './job';
import { plainListing } from './spelling';

/** These mends put a quantity in doubt. The others concern only a cost or a date. */
const DOUBTS_QUANTITY: Mend['kind'][] = [
  'row',
  'mismatch',
  'split',
  'split-missing',
  'same-account',
  'same-symbol',
  'repeat',
  'two-markets',
  'no-purchase',
];

interface HeldQuery {
  instrument: Instrument;
  day: string;
  asOfMs: number;
  profile: TaxProfile | null;
  withOthers: boolean;
}

/** Another asset of the portfolio. */
export interface HeldElsewhere extends Pick<WantedListing, 'asset'> {
  listing: string | null;
  /** Null when it can't be trusted. */
  quantity: string | null;
}

/** `accounts` is empty when none is held. */
export interface StoredHolding extends Costs {
  /** Why the quantity can't be trusted. */
  doubt: string | null;
  /** Empty unless they were asked for. */
  others: HeldElsewhere[];
}

/** What the stored portfolio held of an asset at the end of a day, from rows up to that day alone. Null if it has none. */
export async function storedHolding(
  { instrument, day, asOfMs, profile, withOthers }: HeldQuery,
  tools: JobTools,
): Promise<StoredHolding | null> {
  const isCoin = instrument.assetClass === 'crypto';
  const name = isCoin ? instrument.symbol.split('/')[0] : instrument.symbol;
  const mayBeIt = (wanted: WantedListing): boolean =>
    (wanted.asset === 'crypto') === isCoin && (plainListing(wanted) ?? name) === name;
  const market: MarketData = {
    listings: async (wanted, currency) =>
      (await tools.market.listings(withOthers ? wanted : wanted.filter(mayBeIt), currency)).map(
        (listing) => ({
          ...listing,
          splits: listing.splits?.filter(({ date }) => date <= day) ?? null,
        }),
      ),
    rates: tools.market.rates,
  };
  const stored = readRecords(tools.database);
  const records = {
    ...stored,
    entries: stored.entries.filter(({ entry }) => entry.date <= day),
    holdings: stored.holdings.filter((record) => dayOf(record) <= day),
    notes: stored.notes.filter((note) => note.kind !== 'split' || note.date <= day),
  };
  if (records.entries.length + records.holdings.length === 0) return null;
  const reconciled = await reconcile(records, {
    ...tools,
    market,
    today: day,
    profile: profile ?? NO_TAX,
  });
  const { book, listings, mends } = reconciled;
  const candidates = new Set(reconciled.symbols.filter(mayBeIt).map(({ symbol }) => symbol));
  const symbols = new Set(
    listings
      .filter(({ symbol, listing }) => listing === name && candidates.has(symbol))
      .map(({ symbol }) => symbol),
  );
  const doubts = mends.filter((mend) => !mend.dismissed && DOUBTS_QUANTITY.includes(mend.kind));
  const doubted = new Set(doubts.flatMap(symbolsKeptOut));
  const listingOf = new Map(listings.map(({ symbol, listing }) => [symbol, listing]));
  const others = book.holdings
    .filter(({ symbol }) => withOthers && !symbols.has(symbol))
    .map(({ symbol, asset, quantity }) => ({
      asset,
      listing: listingOf.get(symbol) ?? null,
      quantity: doubted.has(symbol) ? null : quantity,
    }));
  if (!book.holdings.some(({ symbol }) => symbols.has(symbol))) {
    // It may be held under another listing, or only a later statement or an unread row may show it.
    const isInDoubt =
      book.holdings.some(({ symbol }) => symbol === name) ||
      stored.holdings.some((record) => dayOf(record) > day && record.holding.symbol === name) ||
      mends.some((mend) => !mend.dismissed && symbolsKeptOut(mend).includes(name ?? ''));
    return isInDoubt ? null : { accounts: [], basis: null, notes: [], doubt: null, others };
  }
  const doubt = doubts.find((mend) => symbolsKeptOut(mend).some((symbol) => symbols.has(symbol)));
  return { ...costsOf(symbols, reconciled, { profile, day, asOfMs }), doubt: doubt?.message ?? null, others };
}
