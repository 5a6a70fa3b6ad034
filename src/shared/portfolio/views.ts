import type { AccountView } from './accounts';
import { formatDecimal } from '../figures';
import type { OpenLot, OpenPosition } from './book';
import type { SkippedRow } from './broker-file';
import type { Quote } from './harvest-book';
import type { Entry, Holding } from './ledger';
import type { Mend } from './mend';
import type { Note } from './notes';
import type { TaxProfile } from './tax-profile';
import type { Parts } from '../message-parts';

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
  /** Of that reason. */
  parts?: Parts;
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

/** A day's sales of one symbol, while a purchase can still undo some of their loss. Both ends count. */
export interface LossWindow {
  symbol: string;
  saleDate: string;
  from: string;
  to: string;
  /** The shares whose loss is not yet undone, and that loss. It is null when the gain is unknown. */
  quantity: string;
  loss: string | null;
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
  /** Oldest sale first. */
  doNotBuy: LossWindow[];
  /** Options and short sales, which are not valued. */
  open: OpenPosition[];
  mends: Mend[];
  notHandled: SkippedRow[];
  accounts: AccountView[];
  /** The stored rows that are not counted, because a file has the same trade. */
  repeatedRows: number[];
  imports: PastImport[];
  notes: Note[];
}

export function describeOpen(open: OpenPosition[]): string | null {
  const names = open.map(({ symbol, contract, account, quantity }) => {
    const side = quantity.startsWith('-') ? (contract ? ' written' : ' sold short') : '';
    return `${formatDecimal(quantity.replace('-', ''))} ${contract ?? symbol}${side} in ${account}`;
  });
  return names.length > 0 ? `Still open where your history ends, and not valued: ${names.join('; ')}.` : null;
}

/** A trade, or a row of a holdings file, as it now stands. */
export type StoredRow = { id: number; origin: 'imported' | 'edited' | 'typed'; removed: boolean } & (
  { kind: 'entry'; item: Entry } | { kind: 'holding'; item: Holding }
);

export function rowState({ id, removed, origin }: StoredRow, repeatedRows: number[]): string {
  return removed ? 'removed' : repeatedRows.includes(id) ? 'matched' : origin;
}

export function describeMatched({ item }: StoredRow): string {
  const lot =
    'lotDate' in item
      ? ` This row gives it the lot of ${item.lotDate}; without it, the sale takes the usual lots and its gain may change.`
      : '';
  return `A file has this trade too, and the file's figures count.${lot}`;
}
