import { Decimal } from '../../../../shared/decimal';
import { readNumber } from '../../../sources/files/table/numbers';
import { readHistory, type Vocabulary } from '../readers/history';
import { defineLayout } from '../table/layout';

const BROKER = 'Robinhood';

const VOCABULARY: Vocabulary = [
  [/^BTO$/i, 'buy-to-open'],
  [/^BTC$/i, 'buy-to-close'],
  [/^STO$/i, 'sell-to-open'],
  [/^STC$/i, 'sell-to-close'],
  [/^OEXP$/i, 'expired'],
  [/^OASGN$/i, 'assigned'],
  [/^OEXCS$/i, 'exercised'],
  [/^buy$/i, 'buy'],
  [/^reinvestment$/, 'reinvest'],
  [/^sell$/i, 'sell'],
  [/^SS$/i, 'short'],
  [/^BC$/i, 'cover'],
  [/^(SPL|SDIV|reverse split)$/i, 'split'],
  [/^(merger|SXCH|LIQ)$/i, 'merger'],
  [/^[BS]CXL$/i, 'cancel'],
  [/^CIL$/i, 'cash-in-lieu'],
  [/^ROC$/i, 'return-of-capital'],
  [/^SOFF$/i, 'spin-off'],
  [/^(ACATI|ACATO|ITRF|REC)$/i, 'transfer'],
  [/^(CDIV|MDIV|DTAX|NRAT|DFEE|AFEE|SLIP|LCAP|SCAP)$/i, 'cash'],
];

/** The codes that stand for one event, by the word that other brokers have for it. */
const EVENTS = new Map([
  ['SPR', 'reverse split'],
  ['MRGS', 'merger'],
  ['MRGC', 'merger'],
]);

export const robinhoodActivity = defineLayout({
  name: 'Robinhood activity',
  broker: BROKER,
  columns: {
    date: 'activity date',
    symbol: 'instrument',
    name: 'description',
    action: 'trans code',
    quantity: 'quantity',
    price: 'price',
    amount: 'amount',
  },
  required: ['date', 'symbol', 'action', 'quantity', 'amount'],
  numbers: ['quantity', 'price', 'amount'],
  dates: ['date'],
  dateOrder: 'mdy',
  read: ({ lines }, out) =>
    readHistory(lines, out, {
      vocabulary: VOCABULARY,
      account: () => out.accounts.at(BROKER),
      currency: () => 'USD',
      action(line) {
        const isReinvested =
          /^buy$/i.test(line.text('action')) && /dividend reinvestment/i.test(line.text('name'));
        return isReinvested ? 'reinvestment' : (EVENTS.get(line.code('action')) ?? line.text('action'));
      },
      // Cash in lieu may be filed under a later ticker, and ends with the one that it was paid on.
      symbol: (line) => /^CIL on .* - ([A-Z.]+)$/.exec(line.text('name'))?.[1] ?? line.code('symbol'),
      fraction(line) {
        const fraction = /^CIL on (\d*\.\d+)/.exec(line.text('name'))?.[1];
        return fraction ? new Decimal(fraction) : null;
      },
      quantity(line) {
        // `10S` is ten shares that left.
        const left = readNumber(/^(.+)S$/.exec(line.text('quantity'))?.[1] ?? '', 'point');
        const quantity = left === null ? line.number('quantity') : new Decimal(left);
        return left !== null || line.text('action') === 'ACATO' ? (quantity?.abs().neg() ?? null) : quantity;
      },
    }),
});
