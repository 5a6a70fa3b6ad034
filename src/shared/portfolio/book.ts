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

/** A sale in a taxable account. In the UK it is all of one owner's sales of a symbol on one day. */
export interface Sale {
  date: string;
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
    | 'transferred-out';
  symbol: string;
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
  problems: Problem[];
  /** The problems' messages. */
  warnings: string[];
}
