import { total } from '../../../shared/decimal';
import type { Instrument } from '../../../shared/market';
import type { Mend } from '../../../shared/portfolio/mend';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import type { MarketData, WantedListing } from '../../portfolio/reconcile/market-data';
import { reconcile, symbolsKeptOut } from '../../portfolio/reconcile/reconcile';
import { dayOf } from '../../portfolio/reconcile/statements';
import { readRecords } from '../../portfolio/store/read-records';
import type { JobTools } from './job';
import { plainListing } from './spelling';
import { NO_TAX } from './views';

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
  profile: TaxProfile | null;
}

export interface QuantityHeld {
  quantity: string;
  /** Why the quantity can't be trusted. */
  doubt: string | null;
}

/** What the stored portfolio held of an asset at the end of a day, from rows up to that day alone. Null for none. */
export async function quantityHeld(
  { instrument, day, profile }: HeldQuery,
  tools: JobTools,
): Promise<QuantityHeld | null> {
  const isCoin = instrument.assetClass === 'crypto';
  const name = isCoin ? instrument.symbol.split('/')[0] : instrument.symbol;
  const mayBeIt = (wanted: WantedListing): boolean =>
    (wanted.asset === 'crypto') === isCoin && (plainListing(wanted) ?? name) === name;
  const market: MarketData = {
    listings: async (wanted, currency) =>
      (await tools.market.listings(wanted.filter(mayBeIt), currency)).map((listing) => ({
        ...listing,
        splits: listing.splits?.filter(({ date }) => date <= day) ?? null,
      })),
    // Costs do not matter here.
    rates: async () => [],
  };
  const stored = readRecords(tools.database);
  const records = {
    ...stored,
    entries: stored.entries.filter(({ entry }) => entry.date <= day),
    holdings: stored.holdings.filter((record) => dayOf(record) <= day),
    notes: stored.notes.filter((note) => note.kind !== 'split' || note.date <= day),
  };
  const { book, listings, mends } = await reconcile(records, {
    ...tools,
    market,
    today: day,
    profile: profile ?? NO_TAX,
  });
  const symbols = new Set(listings.filter(({ listing }) => listing === name).map(({ symbol }) => symbol));
  const held = book.holdings.filter(({ symbol }) => symbols.has(symbol));
  if (held.length === 0) return null;
  const doubt = mends.find(
    (mend) =>
      !mend.dismissed &&
      DOUBTS_QUANTITY.includes(mend.kind) &&
      symbolsKeptOut(mend).some((symbol) => symbols.has(symbol)),
  );
  return { quantity: total(held.map(({ quantity }) => quantity)).toFixed(), doubt: doubt?.message ?? null };
}
