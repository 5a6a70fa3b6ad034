import type { DecimalValue } from '../../../../shared/decimal';
import { USUAL_MULTIPLIER, type Contract, type OptionAction } from '../../../../shared/portfolio/ledger';
import { quoteCell } from '../../../sources/files/table/cells';
import { readDate } from '../../../sources/files/table/dates';
import { currencyCode, isFiat } from '../currencies';
import { plain, plainOrNull, sumOfSizes } from '../exact';
import { assetOf, contractOf } from '../instruments';
import type { Collector } from '../record/collector';
import { RowProblem } from '../record/source';
import {
  recordOption,
  recordTrade,
  recordTransfer,
  type Place,
  type Side,
  type Trade,
} from '../record/trades';
import { momentOf, type Line, type Moment } from '../table/line';
import { FEES, kindOf, type TypedLine } from './columns';
import type { Meaning } from './words';

/** From the currency column, or else from the signs on the amounts, which must agree. */
export function currencyOfRow<Field extends string>(
  line: Line<Field | 'currency'>,
  money: readonly Field[],
  usual: string | null = null,
): string | null {
  const stated = currencyCode(line.text('currency')) || (usual ?? '');
  const signs = money.flatMap((field) => line.currencyOf(field) ?? []);
  // A dollar sign fits any dollar.
  const codes = new Set([stated, ...signs.filter((sign) => sign !== 'USD' || !/D[TC]?$/.test(stated))]);
  codes.delete('');
  if (codes.size > 1)
    throw new RowProblem(`It mixes ${[...codes].join(' and ')}: give its amounts in one currency.`);
  return [...codes][0] ?? null;
}

const MONEY = ['price', 'amount', ...FEES] as const;

export function whenOf(line: Line<'date' | 'time'>): Moment {
  const moment = line.needMoment('date');
  if (line.isEmpty('time')) return moment;
  const stamp = readDate(`${moment.date} ${line.text('time').replace(/,(?=\D)/, ' ')}`, 'ymd');
  if (!stamp) throw new RowProblem(`${quoteCell(line.text('time'))} is not a time of day.`);
  return momentOf(stamp);
}

/** `usual` is the currency of a row that names none. */
export function placeOf(line: TypedLine, symbol: string, account: string, usual: string | null): Place {
  const currency = currencyOfRow(line, MONEY, usual);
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

/** `multiplier` is the number of shares that one unit of the quantity stands for. */
function moneyOf(
  line: TypedLine,
  multiplier?: DecimalValue,
): Pick<Trade, 'quantity' | 'price' | 'total' | 'fee'> {
  const [ordered, filled] = [line.needNumber('quantity'), line.number('filled')];
  const [price, amount] = [line.number('price'), line.number('amount')];
  const fee = sumOfSizes(FEES.map((field) => line.number(field)));
  if (filled && !filled.abs().eq(ordered.abs())) {
    if (price) return { quantity: filled, price, fee };
    throw new RowProblem('It was filled in part, and its amount may be that of the whole order.');
  }
  // An amount counts the fees, unless it is plainly just quantity times price.
  const isBeforeFees =
    !fee.isZero() &&
    price &&
    amount
      ?.abs()
      .minus(
        price
          .times(ordered)
          .times(multiplier ?? 1)
          .abs(),
      )
      .abs()
      .lt('0.005');
  return { quantity: ordered, price, total: isBeforeFees ? null : amount, fee };
}

export function readTrade(line: TypedLine, side: Side, place: Place, out: Collector): void {
  const lotDate = side === 'sell' ? line.moment('lotDate')?.date : undefined;
  recordTrade(out, line, place, { side, ...moneyOf(line), lotDate, fmv2018: line.number('fmv2018') });
}

/** The option that a row is about: spelt out in its symbol or description, or given in columns beside the share's symbol. */
export function contractOfRow(line: TypedLine, symbol: string): Contract | null {
  const spelt = contractOf(symbol, line.text('description')) ?? contractOf(line.text('name'));
  if (spelt) return spelt;
  const right = line.text('right');
  const strike = line.number('strike');
  if (!/^(c|p|call|put)s?$/i.test(right)) {
    if (!strike || strike.isZero()) return null;
    throw new RowProblem('It has a strike, so it is an option: write call or put under "right".');
  }
  return {
    symbol: line.needCode('symbol'),
    right: /^c/i.test(right) ? 'call' : 'put',
    strike: plain(line.needNumber('strike')),
    expiry: line.needMoment('expiry').date,
  };
}

export function readOption(
  line: TypedLine,
  action: OptionAction,
  contract: Contract,
  place: Place,
  out: Collector,
): void {
  const multiplier = line.number('multiplier');
  recordOption(out, line, place, {
    action,
    contract,
    multiplier,
    ...moneyOf(line, multiplier ?? USUAL_MULTIPLIER),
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
