import { Decimal } from '../../../../shared/decimal';
import type { EntryOf } from '../../../../shared/portfolio/ledger';
import { quoteCell } from '../../../sources/files/table/cells';
import { plain } from '../exact';
import type { Collector } from '../record/collector';
import { RowProblem } from '../record/source';
import { recordPayment, recordSpinOff, type Place } from '../record/trades';
import type { Line } from '../table/line';
import type { TypedLine } from './columns';

type Change = EntryOf<'split'>['change'];

export const RESIZES = ['split', 'forward-split', 'reverse-split', 'split-shares', 'bonus'] as const;
export type Resize = (typeof RESIZES)[number];

const PAIR = /^(\d+(?:\.\d+)?)[ -]*(:|\/|for|to)[ -]*(\d+(?:\.\d+)?)$/i;

const ratio = (after: Decimal, before: Decimal): Change => ({ after: plain(after), before: plain(before) });

function sharesAdded(line: Line<'quantity'>, type: Resize): Change {
  const added = type === 'bonus' || type === 'split-shares' ? line.number('quantity') : null;
  if (added && (type === 'bonus' ? added.gt(0) : !added.isZero())) return { added: plain(added) };
  if (type === 'bonus') throw new RowProblem('A bonus needs a ratio, such as 1:1.');
  throw new RowProblem(
    `A split needs a ratio, such as ${type === 'reverse-split' ? '1-for-10' : '2-for-1'}. If its quantity is the shares that it added or took away, its type is "split shares".`,
  );
}

/**
 * A split gives the shares after for those before, or the number that multiplies them, unless its type gives the
 * direction. A bonus gives the new shares for those held, as Indian companies announce it.
 */
export function changeOf(line: Line<'ratio' | 'quantity'>, type: Resize): Change {
  if (type === 'split-shares' || line.isEmpty('ratio')) return sharesAdded(line, type);
  const written = line.text('ratio');
  const [, first, joint = '', second] = PAIR.exec(written) ?? [];
  const [one, other] = [first ? new Decimal(first) : line.needNumber('ratio'), new Decimal(second ?? 1)];
  if (one.lte(0) || other.isZero()) throw new RowProblem('Its ratio must be above zero.');
  const [fewer, more] = [Decimal.min(one, other), Decimal.max(one, other)];
  if (type === 'reverse-split') return ratio(fewer, more);
  if (type === 'forward-split') return ratio(more, fewer);
  if (type === 'bonus') {
    if (first || one.eq(1)) return ratio(one.plus(other), other);
    throw new RowProblem(
      `The bonus ratio ${quoteCell(written)} can be read two ways: write new shares to those held, such as 1:1.`,
    );
  }
  // In India a 1:5 split makes five shares of one, and in the US it makes one of five.
  if (/^to$/i.test(joint) || (/[:/]/.test(joint) && one.lt(other))) {
    const [low, high] = [plain(fewer), plain(more)];
    throw new RowProblem(
      `The ratio ${quoteCell(written)} can be read two ways: write ${high}-for-${low} for more shares, or ${low}-for-${high} for fewer.`,
    );
  }
  return ratio(one, other);
}

export function readExchange(line: TypedLine, place: Place, out: Collector): void {
  const toSymbol = line.code('toSymbol');
  if (!toSymbol) {
    throw new RowProblem(
      'A rename or a merger needs a "new symbol" column. One paid all in cash is a "cash merger".',
    );
  }
  const quantity = line.needNumber('quantity').abs();
  const toQuantity = line.number('toQuantity') ?? quantity.times(line.number('ratio') ?? 1);
  const [cash, value, taxed] = [
    line.number('cash'),
    line.number('toValue'),
    line.text('taxed').toLowerCase(),
  ];
  if (!/^(cash|all|)$/.test(taxed))
    throw new RowProblem(`${quoteCell(taxed)} under "taxed" is neither cash nor all.`);
  out.entry(line, {
    ...place,
    type: 'exchange',
    quantity: plain(quantity),
    toSymbol,
    toQuantity: plain(toQuantity),
    ...(cash && !cash.isZero() && { cash: plain(cash) }),
    ...(value && { value: plain(value) }),
    ...(taxed && { taxed: taxed as EntryOf<'exchange'>['taxed'] }),
  });
}

function costPercentOf(line: TypedLine): Decimal | null {
  const written = line.text('costPercent');
  if (written === '') return null;
  const [, digits, sign] = /^(\d{1,3}(?:[.,]\d+)?) ?(%?)$/.exec(written) ?? [];
  const percent = digits ? new Decimal(digits.replace(',', '.')) : null;
  // A spreadsheet saves 12% as 0.12.
  if (percent?.lte(100) && (sign || percent.gte(1) || percent.isZero())) return percent;
  throw new RowProblem(
    `Write the cost percent ${quoteCell(written)} from 0 to 100 with its sign, such as 12.5%.`,
  );
}

/** Its symbol is the new company's, beside a `parent`; or the parent's, beside a `new symbol` as in a merger. */
export function readSpinOff(line: TypedLine, place: Place, out: Collector): Place {
  const toSymbol = line.code('toSymbol');
  const parent = toSymbol ? place.symbol : line.code('parent');
  const arrived = { ...place, symbol: toSymbol || place.symbol };
  const amount = parent ? line.number('amount')?.abs() : null;
  recordSpinOff(out, line, arrived, {
    quantity: line.needNumber(toSymbol ? 'toQuantity' : 'quantity'),
    parent,
    costPercent: costPercentOf(line),
    cost: amount?.isZero() ? null : amount,
  });
  return arrived;
}

export function readPayment(
  line: TypedLine,
  type: 'return-of-capital' | 'cash-in-lieu',
  place: Place,
  out: Collector,
): void {
  const [quantity, price] = [line.number('quantity'), line.number('price')];
  const total =
    quantity && price && line.isEmpty('amount') ? price.times(quantity.abs()) : line.needNumber('amount');
  recordPayment(out, line, place, { type, total, fraction: quantity });
}
