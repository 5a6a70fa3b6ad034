import { readHistory, type Vocabulary } from '../readers/history';
import { readPositions } from '../readers/positions';
import { defineLayout } from '../table/layout';

const BROKER = 'Vanguard';

const VOCABULARY: Vocabulary = [
  [/^sweep/i, 'ignore'],
  [/^buy( \(exchange\))?$/i, 'buy'],
  [/^sell( \(exchange\))?$/i, 'sell'],
  [/^reinvestment/i, 'reinvest'],
  [/split/i, 'split'],
  [/spin-?off/i, 'spin-off'],
  [/in lieu/i, 'cash-in-lieu'],
  [/merger|^conversion|name change|^corp action \((sec )?(exchange|redemption)/i, 'merger'],
  [/^transfer/i, 'transfer'],
];

/** These shares leave, whatever their sign. */
const LEAVES = /\((redemption|outgoing)\)/i;

export const vanguardTransactions = defineLayout({
  name: 'Vanguard transactions',
  broker: BROKER,
  columns: {
    account: 'account number',
    date: 'trade date',
    action: 'transaction type',
    name: 'investment name',
    symbol: 'symbol',
    quantity: 'shares',
    price: 'share price',
    fee: 'commission fees|commissions and fees',
    amount: 'net amount',
  },
  required: ['account', 'date', 'action', 'name', 'quantity', 'amount'],
  numbers: ['quantity', 'price', 'fee', 'amount'],
  dates: ['date'],
  dateOrder: 'mdy',
  read: ({ lines }, out) =>
    readHistory(lines, out, {
      vocabulary: VOCABULARY,
      account: (line) => out.accounts.at(BROKER, line.text('account')),
      currency: () => 'USD',
      // The settlement fund's interest is reinvested as an amount, with no shares.
      isCash: (line) => /money market/i.test(line.text('name')) && Boolean(line.number('quantity')?.isZero()),
      quantity(line) {
        const quantity = line.number('quantity');
        return quantity && LEAVES.test(line.text('action')) ? quantity.abs().neg() : quantity;
      },
      // Shares that are exchanged have their value as an amount, so only a merger's or a redemption's is cash.
      move(line) {
        if (line.number('quantity')?.gt(0) && !LEAVES.test(line.text('action')))
          return { cash: null, value: line.number('amount') };
        return /^conversion|name change/i.test(line.text('action')) ? { cash: null } : {};
      },
    }),
});

export const vanguardPositions = defineLayout({
  name: 'Vanguard positions',
  broker: BROKER,
  columns: {
    account: 'account number',
    name: 'investment name',
    symbol: 'symbol',
    quantity: 'shares',
    price: 'share price',
    value: 'total value',
  },
  required: ['account', 'name', 'symbol', 'quantity', 'value'],
  numbers: ['quantity', 'price', 'value'],
  dates: [],
  read: ({ lines }, out) =>
    readPositions(lines, out, {
      account: (line) => out.accounts.at(BROKER, line.text('account')),
      currency: () => 'USD',
      market: 'US',
    }),
});
