import { assetOf } from '../instruments';
import { readPositions } from '../readers/positions';
import { defineLayout } from '../table/layout';
import { accountNamer } from '../typed/accounts';
import { kindOf, TYPED_COLUMNS } from '../typed/columns';
import { currencyOfRow } from '../typed/currency';
import { typedLayout } from '../typed/table';
import { meaningOf } from '../typed/words';

export const handTyped = typedLayout('Hand-typed table', (line) => meaningOf(line.text('type')));

const { symbol, quantity, account, accountKind, owner, currency, asset, name, isin } = TYPED_COLUMNS;

/** A bare `cost` or `cost basis` is not taken, since it can be for one share or for all. */
export const handTypedHoldings = defineLayout({
  name: 'Table of holdings',
  broker: null,
  columns: {
    symbol: `${symbol}|symbol/cusip`,
    quantity,
    account,
    accountKind,
    owner,
    currency,
    asset,
    name,
    isin,
    cost: 'total cost|cost basis total|invested',
    unitCost: 'cost per share|cost/share|average cost|avg cost|unit cost',
    price: 'current price|last price',
    acquired: 'acquired|date acquired|acquired date|purchase date',
    date: TYPED_COLUMNS.date,
    type: TYPED_COLUMNS.type,
  },
  required: ['symbol', 'quantity', ['cost', 'unitCost']],
  without: ['date', 'type'],
  numbers: ['quantity', 'cost', 'unitCost', 'price'],
  dates: ['acquired'],
  read: ({ lines }, out) =>
    readPositions(lines, out, {
      account: accountNamer(out),
      currency: (line) => currencyOfRow(line, ['cost', 'unitCost', 'price']),
      market: null,
      symbol: (line) => line.code('symbol'),
      asset: (line) => assetOf(line.code('symbol'), kindOf(line)),
    }),
});
