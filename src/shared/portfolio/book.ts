import type { Account, Entry } from './ledger';

// What `matchLots` makes of the entries. Money is a decimal string in cents, and null where it is unknown.

export type Term = 'short' | 'long';

export interface OpenLot {
  symbol: string;
  /** Null for a UK pool, which spans its owner's taxable accounts. */
  account: string | null;
  kind: Account['kind'];
  owner: Account['owner'];
  asset: Entry['asset'];
  quantity: string;
  /** With any loss that a wash sale or bonus stripping moved here. */
  cost: string | null;
  /** The day of purchase, by which a broker knows the lot. */
  acquired: string | null;
  /** Earlier than `acquired` after a wash sale. */
  holdingFrom: string | null;
  /** The first day on which a sale is long-term. Null where the law has no terms. */
  longTermFrom: string | null;
}

/** What one lot gave to a sale: a row of Form 8949. Its gain is its proceeds, less its cost, plus what was disallowed. */
export interface SalePart extends Pick<
  Sale,
  'quantity' | 'proceeds' | 'cost' | 'disallowed' | 'gain' | 'term'
> {
  /** For a short or a written option, the day it was closed. Null when it is unknown, and in the UK. */
  acquired: string | null;
  /** UK: the rule that matched these shares. */
  rule?: keyof NonNullable<Sale['matched']>;
  /** India, for shares held on 31 January 2018: what was paid for them, and their value that day. `cost` is the one allowed. */
  grandfathered?: { paid: string; value2018: string };
}

/** A sale in a taxable account. In the UK it is all of one owner's sales of a symbol on one day. */
export interface Sale {
  /**
   * `short` and `written-option` were sold first and bought later. An `index-option` is a section 1256 contract, whose
   * term is `mixed` and which goes on Form 6781. The last two are gains on cash, for which no share was sold.
   */
  kind:
    'shares' | 'short' | 'option' | 'written-option' | 'index-option' | 'return-of-capital' | 'merger-cash';
  date: string;
  /** A day, or `various` as on a broker's statement. */
  acquired: string | null;
  /** For an option, the contract's name, and its quantity is in contracts. */
  symbol: string;
  account: string | null;
  owner: Account['owner'];
  asset: Entry['asset'];
  quantity: string;
  proceeds: string | null;
  cost: string | null;
  /** After any disallowed loss. */
  gain: string | null;
  disallowed: string | null;
  /** `intraday`: India's same-day trade, which is no capital gain. Null where the law has no terms, or a date is unknown. */
  term: Term | 'mixed' | 'intraday' | null;
  /** The gain by its treatment: `any` where the law has no terms. Null when a cost or a date is unknown. */
  gains: Partial<Record<Term | 'any' | 'crypto' | 'intraday', string>> | null;
  /** UK: the quantity that each rule matched. */
  matched?: { sameDay: string; thirtyDay: string; pool: string };
  /**
   * One for each lot, adding up to the sale to the cent. They are worked out on each call, as few sales are ever asked.
   * A copy of the sale (a spread, JSON, a worker's message) has only the other fields.
   */
  parts(): SalePart[];
}

/** An option or a short sale that is not yet closed. It is no holding, and is not valued. */
export interface OpenPosition {
  /** The shares', or the underlying's. */
  symbol: string;
  /** An option's name. Null for shares that are sold short. */
  contract: string | null;
  account: string;
  /** Shares or contracts, below zero when short. */
  quantity: string;
}

/** All that one account holds of one symbol. */
export interface AccountHolding {
  symbol: string;
  account: string;
  asset: Entry['asset'];
  quantity: string;
  /** UK: at the pool's average cost, in a taxable account. */
  cost: string | null;
}

export interface Problem {
  kind:
    | 'no-purchase'
    | 'no-cost'
    | 'no-date'
    | 'no-proceeds'
    | 'currency'
    | 'no-2018-price'
    | 'lot-not-found'
    | 'split-missing'
    | 'split-unusable'
    | 'transferred-out'
    | 'assumed-short'
    | 'no-opening'
    | 'not-closed'
    | 'no-premium'
    | 'no-delivery'
    | 'spin-off'
    | 'spin-off-missing'
    | 'merger-cash'
    | 'no-fraction';
  symbol: string;
  /** The first option that has it, when it leaves the shares themselves in no doubt. */
  contract?: string;
  account: string;
  /** Of the first entry that has it. */
  date: string;
  /** How many entries have it. */
  count: number;
  /** A whole sentence: what is wrong, and what to do. */
  message: string;
}

export interface Book {
  /** Of every amount. Null when neither the profile nor any entry names one. */
  currency: string | null;
  /** In the UK these are the pools. What an ISA or a SIPP holds is in `holdings` only. */
  lots: OpenLot[];
  holdings: AccountHolding[];
  sales: Sale[];
  open: OpenPosition[];
  problems: Problem[];
  /** The problems' messages. */
  warnings: string[];
}
