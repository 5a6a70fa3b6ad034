import { ZERO, type Decimal } from '../../../../shared/decimal';
import { currencyCode, PENCE } from '../currencies';
import { sumOfSizes } from '../exact';
import { BONDS } from '../instruments';
import { readHistory } from '../readers/history';
import type { Collector } from '../record/collector';
import { RowProblem } from '../record/source';
import { defineLayout } from '../table/layout';
import type { Line } from '../table/line';
import { DASHED } from '../table/notation';
import { whenOf } from '../typed/read-row';

const BROKER = 'Degiro';

/** For reading only: the headings are translated, so the columns are found by their places. */
const COLUMNS = {
  date: 'Date',
  time: 'Time',
  name: 'Product',
  symbol: 'ISIN',
  exchange: 'Reference exchange',
  venue: 'Venue',
  quantity: 'Quantity',
  price: 'Price',
  priceCurrency: '',
  local: 'Local value',
  localCurrency: '',
  value: 'Value',
  commission: 'AutoFX Fee',
  fee: 'Transaction and/or third party fees',
  feeCurrency: '',
  amount: 'Total',
  currency: '',
  order: 'Order ID',
  orderBeside: '',
};
type Field = keyof typeof COLUMNS;
type DegiroLine = Line<Field>;

const MARKETS: Record<string, string> = {
  NDQ: 'US',
  NSY: 'US',
  ASE: 'US',
  LSE: 'GB',
  XET: 'DE',
  FRA: 'DE',
  TDG: 'DE',
  EAM: 'NL',
  EPA: 'FR',
  MAD: 'ES',
  MIL: 'IT',
  SWX: 'CH',
  TOR: 'CA',
};

/**
 * After the exchange come a venue (from 2020), the quantity, the price, the local value, the value, the rate, one fee or two,
 * the total and the order's id. An unnamed column gives the currency of the amount before it or, until 2019, after it.
 */
function locate(headings: readonly string[]): Partial<Record<Field, number>> | null {
  if (headings.length < 16 || !/\bISIN\b/i.test(headings[3] ?? '')) return null;
  const gap = headings.indexOf('');
  const side = gap === 6 ? -1 : 1;
  const quantity = gap === 6 ? 5 : gap - 2;
  if (gap < 6 || gap > 8 || headings[gap + 2] !== '') return null;
  const named = [...headings.keys()].filter((at) => at > quantity && headings[at] !== '');
  const orderAt = named.findIndex(
    (at, index) => index > 5 && /\bid\b|ord|ident|εντολ/i.test(headings[at] ?? ''),
  );
  const [price = -1, local = -1, value = -1, , ...rest] = orderAt < 0 ? named : named.slice(0, orderAt);
  if (rest.length < 2 || rest.length > 3) return null;
  const [amount = -1, fee = -1, commission] = rest.toReversed();
  const beside = (at: number | undefined, step: number): number | undefined =>
    at !== undefined && headings[at + step] === '' ? at + step : undefined;
  const found: Record<Field, number | undefined> = {
    date: 0,
    time: 1,
    name: 2,
    symbol: 3,
    exchange: 4,
    venue: quantity === 6 ? 5 : undefined,
    quantity,
    price,
    priceCurrency: beside(price, side),
    local,
    localCurrency: beside(local, side),
    value,
    commission,
    fee,
    feeCurrency: beside(fee, side),
    amount,
    currency: beside(amount, side),
    order: named[orderAt],
    // Many exports have the order's id one cell to the right, whether or not the header reaches that far.
    orderBeside: named[orderAt] === headings.length - 1 ? headings.length : beside(named[orderAt], 1),
  };
  return Object.fromEntries(Object.entries(found).filter(([, at]) => at !== undefined));
}

const currencyOf = (line: DegiroLine): string | null =>
  currencyCode(line.text('currency')) || line.currencyOf('amount');
const hasOrder = (line: DegiroLine): boolean => !line.isEmpty('order') || !line.isEmpty('orderBeside');
const feeOf = (line: DegiroLine): Decimal => sumOfSizes([line.number('fee'), line.number('commission')]);

/** Options and futures are worth a multiple of their price, and bonds a hundredth of it. */
function whyNotHandled(line: DegiroLine): string | null {
  const [local, price] = [line.number('local'), line.number('price')];
  const inPounds = currencyCode(line.text('priceCurrency')) === PENCE && line.text('localCurrency') === 'GBP';
  const worth = price
    ?.times(line.number('quantity') ?? 0)
    .div(inPounds ? 100 : 1)
    .abs();
  if (!local || !worth || worth.isZero()) return null;
  const isTimes = (scale: number): boolean =>
    worth.times(scale).minus(local.abs()).abs().lte(local.abs().div(50).plus('0.02'));
  if (isTimes(1)) return null;
  if (isTimes(0.01)) return BONDS;
  if ([5, 10, 20, 25, 50, 100, 200].some(isTimes)) return "Degiro's options and futures are not handled.";
  throw new RowProblem('Its quantity times its price is not its local value.');
}

/**
 * Degiro books a split or a change of ISIN as a sale and a purchase of the same worth, with no order. Returns each row
 * that has no order, with the name of the pair that it belongs to, or null if it stands alone.
 */
function bookings(lines: readonly DegiroLine[]): Map<DegiroLine, string | null> {
  const hasIds = lines.some(hasOrder);
  const worths = new Map<DegiroLine, { quantity: Decimal; worth: Decimal }>();
  for (const line of lines.filter((one) => !hasOrder(one) && one.isEmpty('venue'))) {
    try {
      const isBooked =
        feeOf(line).isZero() && (hasIds || line.has('order') || /^0?0:00/.test(line.text('time')));
      if (isBooked)
        worths.set(line, {
          quantity: line.needNumber('quantity'),
          worth: (line.number('value') ?? ZERO).abs(),
        });
    } catch (error) {
      // The row is set aside when it is read.
      if (!(error instanceof RowProblem)) throw error;
    }
  }
  const pairs = new Map<DegiroLine, string | null>([...worths.keys()].map((line) => [line, null]));
  for (const day of Map.groupBy(worths, ([line]) => line.text('date')).values()) {
    for (const needsOneIsin of [true, false]) {
      for (const [from, left] of day.filter(([line, { quantity }]) => quantity.lt(0) && !pairs.get(line))) {
        const [match, rival] = day.filter(
          ([to, arrived]) =>
            arrived.quantity.gt(0) &&
            !pairs.get(to) &&
            (needsOneIsin
              ? to.text('symbol') === from.text('symbol')
              : arrived.worth.minus(left.worth).abs().lte(left.worth.div(100))),
        );
        if (match && (needsOneIsin || !rival))
          for (const line of [from, match[0]]) pairs.set(line, `line ${from.line}`);
      }
    }
  }
  return pairs;
}

function readTransactions(all: readonly DegiroLine[], out: Collector): void {
  const account = out.accounts.at(BROKER);
  const isWrapped = (line: DegiroLine): boolean =>
    line.isEmpty('date') && line.isEmpty('quantity') && line.isEmpty('amount');
  for (const line of all.filter(isWrapped))
    out.skip(line, 'irrelevant', 'It is the end of a long cell in the row above.');
  const lines = all.filter((line) => !isWrapped(line));
  const booked = bookings(lines);
  readHistory(lines, out, {
    vocabulary: [
      [/^buy$/, 'buy'],
      [/^sell$/, 'sell'],
      [/^swap$/, 'split'],
      [/^arrival$/, 'transfer'],
    ],
    action(line) {
      const [quantity, total] = [line.needNumber('quantity'), line.number('amount')];
      if (booked.get(line)) return 'swap';
      if (booked.has(line)) {
        if (quantity.gt(0)) return 'arrival';
        throw new RowProblem(
          'Its shares left with no order. Enter a sale if they were taken over for cash, or else a transfer.',
        );
      }
      if (total?.abs().gt(feeOf(line)) && total.lt(0) === quantity.lt(0)) {
        throw new RowProblem(
          'Its quantity and its total have the same sign, so it may be a purchase or a sale.',
        );
      }
      return quantity.lt(0) ? 'sell' : 'buy';
    },
    account: () => account,
    currency(line) {
      const currency = currencyOf(line);
      if (!currency) throw new RowProblem('Its total has no currency.');
      return currency;
    },
    when: whenOf,
    security: (line) => ({ isin: line.code('symbol'), market: MARKETS[line.code('exchange')] ?? null }),
    whyNotHandled,
    move: (line) => ({ event: booked.get(line) ?? '' }),
    money(line) {
      const isForeignFee = ![currencyOf(line), ''].includes(currencyCode(line.text('feeCurrency')));
      if (isForeignFee && !feeOf(line).isZero()) out.warn('foreignFee', line.code('symbol'));
      return {
        price: line.number('value')?.div(line.needNumber('quantity')).abs(),
        total: line.number('amount'),
        fee: isForeignFee ? null : feeOf(line),
      };
    },
  });
}

export const degiroTransactions = defineLayout({
  name: 'Degiro transactions',
  broker: BROKER,
  columns: COLUMNS,
  required: [],
  locate,
  numbers: ['quantity', 'price', 'local', 'value', 'fee', 'commission', 'amount'],
  dates: ['date'],
  dateOrder: 'dmy',
  dateSpelling: DASHED,
  read: ({ lines }, out) => readTransactions(lines, out),
});

/** It gives quantities only inside translated sentences, and the transactions have the same trades. */
export const degiroAccount = defineLayout({
  name: 'Degiro account statement',
  broker: BROKER,
  columns: { symbol: 'ISIN' },
  required: [],
  locate: (headings) =>
    headings[8] === '' && headings[10] === '' && /\bISIN\b/i.test(headings[4] ?? '') && headings[9]
      ? { symbol: 4 }
      : null,
  numbers: [],
  dates: [],
  read({ lines }, out) {
    out.note(
      "This is Degiro's account statement, which lists cash: export Transactions from the same Inbox instead.",
    );
    for (const line of lines) out.skip(line, 'irrelevant', 'The account statement is not read.');
  },
});
