import { OPTION_ACTIONS } from '../choices';
import type { Entry } from './ledger';

// A row as flat text fields, which is how both the form and the command line edit it.

export const ROW_FIELDS = {
  date: 'Date',
  symbol: 'Symbol',
  account: 'Account',
  asset: 'Asset',
  quantity: 'Quantity',
  amount: 'Total, with fees',
  fee: 'Of which fees',
  cost: 'Total cost',
  acquired: 'Bought on',
  currency: 'Currency',
  lotDate: 'Lot bought on',
  fmv2018: 'Price on 31 January 2018',
  ratio: 'Ratio',
  toSymbol: 'New symbol',
  toQuantity: 'New quantity',
  position: 'Position',
  cash: 'Cash received',
  value: 'Value of the new shares',
  taxed: 'What is taxed',
  parent: 'Parent’s symbol',
  costPercent: '% of the parent’s cost',
  fraction: 'Fraction of a share',
  action: 'Action',
  right: 'Call or put',
  strike: 'Strike',
  expiry: 'Expiry',
  multiplier: 'Shares to a contract',
} as const;
export type RowField = keyof typeof ROW_FIELDS;
export type RowType = Entry['type'] | 'holding';
export type RowForm = { type: RowType } & Partial<Record<RowField, string>>;

const PLACE: RowField[] = ['symbol', 'account', 'asset'];

export const FIELDS_OF: Record<RowType, RowField[]> = {
  buy: ['date', ...PLACE, 'quantity', 'amount', 'fee', 'currency', 'fmv2018', 'position'],
  sell: ['date', ...PLACE, 'quantity', 'amount', 'fee', 'currency', 'lotDate', 'position'],
  split: ['date', ...PLACE, 'ratio'],
  bonus: ['date', ...PLACE, 'ratio'],
  'transfer-in': ['date', ...PLACE, 'quantity', 'cost', 'acquired', 'currency'],
  'transfer-out': ['date', ...PLACE, 'quantity'],
  exchange: ['date', ...PLACE, 'quantity', 'toSymbol', 'toQuantity', 'cash', 'value', 'taxed', 'currency'],
  'spin-off': ['date', ...PLACE, 'quantity', 'parent', 'costPercent', 'cost', 'currency'],
  'return-of-capital': ['date', ...PLACE, 'amount', 'currency'],
  'cash-in-lieu': ['date', ...PLACE, 'amount', 'fraction', 'currency'],
  option: [
    'date',
    ...PLACE,
    'action',
    'right',
    'strike',
    'expiry',
    'quantity',
    'amount',
    'fee',
    'currency',
    'multiplier',
  ],
  holding: [...PLACE, 'quantity', 'cost', 'acquired', 'currency'],
};

/** The fields that take one of a few words, each with its label. The empty word leaves the field out. */
export const CHOICES_OF: Partial<Record<RowField, [word: string, label: string][]>> = {
  asset: [
    ['share', 'Share or fund'],
    ['crypto', 'Coin'],
  ],
  position: [
    ['', 'As the trades show'],
    ['long', 'Long'],
    ['short', 'Short, or covering one'],
  ],
  taxed: [
    ['', 'Not known, or no cash'],
    ['cash', 'Only the cash'],
    ['all', 'The cash and the shares'],
  ],
  action: [
    ['', ''],
    ...OPTION_ACTIONS.map((action): [string, string] => [action, action.replaceAll('-', ' ')]),
  ],
  right: [
    ['', ''],
    ['call', 'Call'],
    ['put', 'Put'],
  ],
};

export const ENTRY_TYPES = Object.keys(FIELDS_OF).filter((type) => type !== 'holding') as Entry['type'][];
export const RATIO_HINT = 'shares after:before, as 2:1 (a 1-for-1 bonus too), or the shares added, as +10';
