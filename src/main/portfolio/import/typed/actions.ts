import { Decimal } from '../../../../shared/decimal';
import type { EntryOf } from '../../../../shared/portfolio/ledger';
import { quoteCell } from '../../../sources/files/table/cells';
import { plain } from '../exact';
import type { Collector } from '../record/collector';
import { RowProblem } from '../record/source';
import { recordPayment, recordSpinOff, type Place } from '../record/trades';
import type { TypedLine } from './columns';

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
