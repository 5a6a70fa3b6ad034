import type { Line } from '../table/line';

export const TYPED_COLUMNS = {
  date: 'date|trade date|transaction date|date time|timestamp|executed at|datum|day',
  time: 'time|trade time',
  type: 'type|action|side|transaction type|trade type|buy/sell|activity type|activity|transaction|operation',
  symbol: 'symbol|ticker|ticker symbol|stock symbol|stock|scrip|instrument|security|coin|isin|asset',
  quantity: 'quantity|qty|shares|units|no of shares|number of shares',
  price: 'price|unit price|price per share|share price|price/share|price per unit|trade price',
  amount: 'amount|total|total amount|net amount|total cost|cost|value',
  fee: 'fee|fees|charges|costs',
  commission: 'commission|commissions|brokerage',
  duty: 'stamp duty',
  account: 'account|account name|portfolio|wallet',
  accountKind: 'account type|account kind|kind of account|wrapper',
  owner: 'owner|account owner',
  currency: 'currency|ccy|currency code',
  ratio: 'ratio|split ratio',
  asset: 'asset type|asset class|security type|asset',
  lotDate: 'lot date|lot|acquired|date acquired|acquired date|purchase date',
  fmv2018: 'fmv2018|2018 value|value 2018|fmv|fmv 31 jan 2018|grandfathered price',
  toSymbol: 'to symbol|new symbol',
  toQuantity: 'to quantity|new quantity',
  name: 'name|security name|company',
  isin: 'isin',
  market: 'market|country',
};

export type TypedField = keyof typeof TYPED_COLUMNS;

/** The kind of asset. A column headed `asset` may hold the symbol instead. */
export function kindOf(line: Line<'asset' | 'symbol'>): string {
  return line.text('asset') === line.text('symbol') ? '' : line.text('asset');
}
