import { quoteCell } from '../../../sources/files/table/cells';
import { readDate } from '../../../sources/files/table/dates';
import { isFiat } from '../currencies';
import { plain, plainOrNull, sumOfSizes } from '../exact';
import { assetOf } from '../instruments';
import type { Collector } from '../record/collector';
import { RowProblem } from '../record/source';
import { recordTrade, recordTransfer, type Place, type Side } from '../record/trades';
import type { Line } from '../table/line';
import { momentOf, type Moment } from '../table/moment';
import { kindOf, type TypedField } from './columns';
import { currencyOfRow } from './currency';
import type { Meaning } from './words';

type TypedLine = Line<TypedField>;

const FEES = ['fee', 'commission', 'duty'] as const;

function whenOf(line: TypedLine): Moment {
  const moment = line.needMoment('date');
  if (line.isEmpty('time')) return moment;
  const stamp = readDate(`${moment.date} ${line.text('time')}`, 'ymd');
  if (!stamp) throw new RowProblem(`${quoteCell(line.text('time'))} is not a time of day.`);
  return momentOf(stamp);
}

export function placeOf(line: TypedLine, account: string): Place {
  const symbol = line.needCode('symbol');
  const currency = currencyOfRow(line, ['price', 'amount', ...FEES]);
  return { account, symbol, asset: assetOf(symbol, kindOf(line)), currency, ...whenOf(line) };
}

/** Whether the row moves only cash. */
export function isCash(line: TypedLine, meaning: Meaning): boolean {
  const hasShares = (): boolean => !(line.number('quantity')?.isZero() ?? true);
  if (meaning === 'dividend' && hasShares()) {
    throw new RowProblem(
      'It is a dividend with a quantity: write reinvest if it bought shares, or clear the quantity.',
    );
  }
  if (meaning === 'ignore' || meaning === 'dividend') return true;
  const symbol = line.code('symbol');
  const isMoney = isFiat(symbol) || /^\$?CASH\b/.test(symbol) || (symbol === '' && !hasShares());
  return meaning.startsWith('transfer') && isMoney;
}

export function readTrade(line: TypedLine, side: Side, place: Place, out: Collector): void {
  const [quantity, price, amount] = [
    line.needNumber('quantity'),
    line.number('price'),
    line.number('amount'),
  ];
  if (/^0\d\d/.test(line.text('price'))) {
    throw new RowProblem('A thousands separator seems to have split one of its numbers: remove it.');
  }
  const fee = sumOfSizes(FEES.map((field) => line.number(field)));
  // An amount counts the fees, unless it is plainly just quantity times price.
  const isBeforeFees =
    !fee.isZero() && price && amount?.abs().minus(price.times(quantity).abs()).abs().lt('0.005');
  const total = isBeforeFees ? null : amount;
  const lotDate = side === 'sell' ? line.moment('lotDate')?.date : undefined;
  recordTrade(out, line, place, {
    side,
    quantity,
    price,
    total,
    fee,
    lotDate,
    fmv2018: line.number('fmv2018'),
  });
}

export function readTransfer(line: TypedLine, meaning: Meaning, place: Place, out: Collector): void {
  const quantity = line.needNumber('quantity');
  if (meaning === 'transfer-out') return recordTransfer(out, line, place, quantity.abs().neg());
  if (meaning === 'transfer' && quantity.lte(0)) return recordTransfer(out, line, place, quantity);
  const cost = line.number('amount')?.abs() ?? line.number('price')?.times(quantity);
  const acquired = line.moment('lotDate')?.date ?? null;
  out.entry(line, {
    ...place,
    type: 'transfer-in',
    quantity: plain(quantity),
    cost: plainOrNull(cost),
    acquired,
  });
}

export function readExchange(line: TypedLine, place: Place, out: Collector): void {
  const quantity = line.needNumber('quantity').abs();
  const toQuantity = line.number('toQuantity') ?? quantity.times(line.number('ratio') ?? 1);
  const toSymbol = line.code('toSymbol');
  if (!toSymbol) throw new RowProblem('A rename or a merger needs a "new symbol" column.');
  out.entry(line, {
    ...place,
    type: 'exchange',
    quantity: plain(quantity),
    toSymbol,
    toQuantity: plain(toQuantity),
  });
}
