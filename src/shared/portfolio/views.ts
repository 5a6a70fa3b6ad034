import type { OpenLot } from './book';
import type { SkippedRow } from './broker-file';
import type { Quote } from './harvest-book';
import type { Account, Entry, Holding } from './ledger';
import type { Mend } from './mend';
import type { Note } from './notes';
import type { TaxProfile } from './tax-profile';

/** In the portfolio's currency. */
export interface HeldPrice extends Quote {
  origin: 'typed' | 'file' | 'cache' | 'live';
  isOld: boolean;
}

export interface LotView extends Pick<OpenLot, 'account' | 'quantity' | 'cost' | 'acquired' | 'holdingFrom'> {
  value: string | null;
  gain: string | null;
  term: 'short' | 'long' | null;
  longTermFrom: string | null;
}

/** All that is held of one symbol. A figure that can't be known is null. */
export interface PositionView {
  symbol: string;
  name: string | null;
  /** The spelling under which its price is looked up. */
  listing: string | null;
  quantity: string;
  cost: string | null;
  price: HeldPrice | null;
  value: string | null;
  gain: string | null;
  term: 'short' | 'long' | 'mixed' | null;
  lots: LotView[];
  keptOut: boolean;
  whyNoPrice: string | null;
}

export interface PastImport {
  id: number;
  name: string;
  layout: string;
  importedOn: string;
  rows: number;
  /** The rows that no other import has: what an undo takes away. */
  ownRows: number;
}

export interface PortfolioView {
  today: string;
  /** The markets can add nothing to what the cache gave. */
  offline: boolean;
  /** Null until a tax profile is chosen. Lots are then matched first in, first out, and have no terms. */
  country: TaxProfile['country'] | null;
  currency: string | null;
  positions: PositionView[];
  /** `value` counts the positions that have a price, and `gain` those that also have a cost. */
  totals: { value: string | null; gain: string | null; unpriced: number; uncosted: number };
  /** Old and undated prices, and symbols that could not be checked for splits. */
  cautions: string[];
  mends: Mend[];
  notHandled: SkippedRow[];
  accounts: Account[];
  imports: PastImport[];
  notes: Note[];
}

/** A trade, or a row of a holdings file, as it now stands. */
export type StoredRow = { id: number; origin: 'imported' | 'edited' | 'typed'; removed: boolean } & (
  { kind: 'entry'; item: Entry } | { kind: 'holding'; item: Holding }
);
