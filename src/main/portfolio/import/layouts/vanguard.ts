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
  [/merger|^conversion|name change/i, 'merger'],
  [/^transfer/i, 'transfer'],
];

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
      money: (line) => ({
        price: line.number('price'),
        total: line.number('amount'),
        fee: line.number('fee'),
      }),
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
