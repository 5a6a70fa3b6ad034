import type { MappedField } from '../../../../shared/portfolio/broker-file';
import type { Line } from '../table/line';

export const TYPED_COLUMNS: Record<MappedField, string> = {
  date: 'date|trade date|transaction date|date time|timestamp|executed at|datum|day',
  time: 'time|trade time',
  type: 'type|action|side|transaction type|trade type|buy/sell|activity type|activity|transaction|operation',
  symbol: 'symbol|ticker|ticker symbol|stock symbol|stock|scrip|instrument|security|coin|isin|asset',
  quantity: 'quantity|qty|shares|units|no of shares|number of shares',
  filled: 'filled|filled qty|filled quantity|qty filled|quantity filled|executed qty|executed quantity',
  status: 'status|order status|state',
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
  asset: 'asset type|asset class|security type|instrument type|asset',
  lotDate: 'lot date|lot|acquired|date acquired|acquired date|purchase date',
  fmv2018: 'fmv2018|2018 value|value 2018|fmv|fmv 31 jan 2018|grandfathered price',
  toSymbol: 'to symbol|new symbol',
  toQuantity: 'to quantity|new quantity',
  cash: 'cash received|merger cash',
  toValue: 'new value|value of new shares',
  taxed: 'taxed',
  parent: 'parent|parent symbol',
  costPercent: 'cost percent|cost %|% of cost',
  right: 'right|put/call|call/put|call or put|option type',
  strike: 'strike|strike price',
  expiry: 'expiry|expiry date|expiration|expiration date',
  multiplier: 'multiplier|shares per contract',
  name: 'name|security name|company',
  description: 'description',
  isin: 'isin',
  market: 'market|country',
};

export type TypedLine = Line<MappedField>;

export const FEES = ['fee', 'commission', 'duty'] as const;

export const NUMBER_FIELDS = [
  'quantity',
  'filled',
  'price',
  'amount',
  ...FEES,
  'ratio',
  'fmv2018',
  'toQuantity',
  'cash',
  'toValue',
  'strike',
  'multiplier',
] as const;

/** The kind of asset. A column headed `asset` may hold the symbol instead. */
export function kindOf(line: Line<'asset' | 'symbol'>): string {
  return line.text('asset') === line.text('symbol') ? '' : line.text('asset');
}
