import { currencyCode } from '../currencies';
import { BONDS, isinOrNull } from '../instruments';
import { readHistory, type Vocabulary } from '../readers/history';
import { defineLayout } from '../table/layout';

const BROKER = 'Revolut';

const VOCABULARY: Vocabulary = [
  [/^buy\b/i, 'buy'],
  [/^sell\b|^position closure/i, 'sell'],
  [/^(reverse )?stock split/i, 'split'],
  [/^merger/i, 'merger'],
  [/^spin.?off/i, 'spin-off'],
  // Revolut moved its customers between its own companies, and the shares stayed theirs.
  [/^transfer from revolut .* to revolut|^dividend|^bond coupon/i, 'ignore'],
];

/** The total counts a commission that has no column. Its least was 1, with the regulators' cents on top. */
const HIDDEN_FEE = '1.5';

/** Revolut's European shares go by their German tickers. */
const MARKETS: Record<string, string> = { USD: 'US', EUR: 'DE', GBP: 'GB', GBX: 'GB' };

export const revolutStatement = defineLayout({
  name: 'Revolut account statement',
  broker: BROKER,
  columns: {
    date: 'date',
    symbol: 'ticker',
    action: 'type',
    quantity: 'quantity',
    price: 'price per share',
    amount: 'total amount',
    currency: 'currency',
    rate: 'fx rate',
  },
  required: ['date', 'symbol', 'action', 'quantity', 'price', 'amount', 'currency', 'rate'],
  numbers: ['quantity', 'price', 'amount'],
  dates: ['date'],
  dateOrder: 'dmy',
  read: ({ lines }, out) =>
    readHistory(lines, out, {
      vocabulary: VOCABULARY,
      account: () => out.accounts.at(BROKER),
      currency: (line) => currencyCode(line.text('currency')) || line.currencyOf('amount'),
      security: (line) => ({ market: MARKETS[line.code('currency')] ?? null }),
      whyNotHandled: (line) => (isinOrNull(line.code('symbol')) ? BONDS : null),
      money(line) {
        const [price, total] = [line.number('price'), line.number('amount')];
        const gap =
          total &&
          price
            ?.times(line.number('quantity') ?? 0)
            .abs()
            .minus(total.abs())
            .abs();
        return { price: gap?.lte(HIDDEN_FEE) ? null : price, total };
      },
    }),
});
