import type { Decimal } from '../../../../shared/decimal';
import { currencyCode, PENCE } from '../currencies';
import { sumOfSizes } from '../exact';
import { readHistory, type Vocabulary } from '../readers/history';
import { RowProblem } from '../record/source';
import { defineLayout } from '../table/layout';
import type { Line } from '../table/line';

const BROKER = 'Trading 212';

const VOCABULARY: Vocabulary = [
  [/\bbuy$/i, 'buy'],
  [/\bsell$/i, 'sell'],
  // A manufactured payment stands in for one on shares that were lent, and is income.
  [/^dividend(?!.*return of cap)|manufactured/i, 'ignore'],
  [/^stock split (open|close)/i, 'split'],
  [/^(stock distribution|spin.?off)/i, 'spin-off'],
  [/^transfer (in|out)/i, 'transfer'],
];

const COLUMNS = {
  action: 'action',
  date: 'time',
  isin: 'isin',
  symbol: 'ticker',
  name: 'name',
  quantity: 'no. of shares',
  price: 'price / share',
  priceCurrency: 'currency (price / share)',
  amount: 'total',
  currency: 'currency (total)',
  conversionFee: 'currency conversion fee',
  conversionFeeCurrency: 'currency (currency conversion fee)',
  duty: 'stamp duty reserve tax|stamp duty',
  dutyCurrency: 'currency (stamp duty reserve tax)|currency (stamp duty)',
};

type Trading212Line = Line<keyof typeof COLUMNS>;

const priceCurrency = (line: Trading212Line): string => currencyCode(line.text('priceCurrency'));

/** The total is in the account's currency, and counts every charge. Older exports name it in the heading. */
function totalCurrency(line: Trading212Line): string | null {
  const code = currencyCode(line.text('currency'));
  return line.isEmpty('amount') ? priceCurrency(line) || null : code || line.currencyOf('amount');
}

function priceInTotalCurrency(line: Trading212Line): Decimal | null | undefined {
  const [from, to] = [priceCurrency(line), totalCurrency(line)];
  if (from === PENCE && to === 'GBP') return line.number('price')?.div(100);
  return from === to ? line.number('price') : null;
}

function feesOf(line: Trading212Line): Decimal {
  const fees = (['conversionFee', 'duty'] as const).filter(
    (fee) => (line.text(`${fee}Currency`) || line.currencyOf(fee)) === totalCurrency(line),
  );
  return sumOfSizes(fees.map((fee) => line.number(fee)));
}

function marketOf(line: Trading212Line): string | null {
  if ([PENCE, 'GBP'].includes(priceCurrency(line))) return 'GB';
  return priceCurrency(line) === 'USD' && line.text('isin').startsWith('US') ? 'US' : null;
}

export const trading212History = defineLayout({
  name: 'Trading 212 history',
  broker: BROKER,
  columns: COLUMNS,
  required: ['action', 'date', 'symbol', 'quantity', 'price'],
  numbers: ['quantity', 'price', 'amount', 'conversionFee', 'duty'],
  dates: ['date'],
  read: ({ lines }, out) =>
    readHistory(lines, out, {
      vocabulary: VOCABULARY,
      account: () => out.accounts.at(BROKER),
      currency: totalCurrency,
      security: (line) => ({ isin: line.text('isin'), market: marketOf(line) }),
      quantity(line) {
        if (/[^A-Za-z]/.test(line.text('currency') + line.text('priceCurrency'))) {
          throw new RowProblem('Its cells do not match the header, as if pasted from another export.');
        }
        const quantity = line.number('quantity');
        return /( close| out)$/i.test(line.text('action')) ? (quantity?.abs().neg() ?? null) : quantity;
      },
      money: (line) => ({
        price: priceInTotalCurrency(line),
        total: line.number('amount'),
        fee: feesOf(line),
      }),
    }),
});
