import type { MappedField } from '../../../../shared/portfolio/broker-file';
import { quoteCell } from '../../../sources/files/table/cells';
import { RowProblem } from '../record/source';
import type { Section } from '../table/layout';
import { FEES, type TypedLine } from './columns';

type Cells = readonly string[];

/** The two halves of `1,250.00`, or the first two parts of India's `1,00,000`. */
const HEAD = /^[^\p{L}\d]{0,3}[1-9]\d{0,2}$/u;
const TAIL = /^(\d{3}(\.\d+)?\)?|0\d)$/;
const NUMBER = /^\d+(\.\d+)?$/;
const NOTES = /^$|note|comment|memo|remark|reason|description|broker$|currency|name$/i;

/** A flat commission is under 10, and may be a tenth of a small trade. A larger fee is seldom over 2% of one. */
const isHeavy = (fee: number, worth: number): boolean => fee > worth * (fee < 10 ? 0.1 : 0.02);

/** Floats will do: these figures only judge a row, and none is kept. */
const sizeOf = (cell: string | undefined): number => Number(cell?.replaceAll(/[^\d.]/g, '') || NaN);
const isNear = (one: number, other: number): boolean => one < other * 2 && other < one * 2;

/**
 * Returns a check that sets a row aside if an unquoted thousands comma may have shifted its cells.
 * `10,250.00` is nearly always a quantity and a price, so something else in the row must be amiss too.
 */
export function thousandsCheck({
  lines,
  headings,
  columns,
  separator,
}: Section<MappedField>): (line: TypedLine) => void {
  if (separator !== ',') return () => undefined;
  const at = (field: MappedField): number => columns.get(field) ?? -1;
  const [quantityAt, priceAt, amountAt, accountAt, symbolAt] = [
    at('quantity'),
    at('price'),
    at('amount'),
    at('account'),
    at('symbol'),
  ];
  const feesAt = FEES.map(at).filter((column) => column >= 0);
  const startsAt = [quantityAt, priceAt, amountAt, ...feesAt].filter((column) => column >= 0);
  const notesAt = headings.flatMap((heading, column) => (NOTES.test(heading) ? [column] : []));

  const splitsIn = (cells: Cells): number[] =>
    startsAt.filter((column) => HEAD.test(cells[column] ?? '') && TAIL.test(cells[column + 1] ?? ''));

  /** What the rows that can't have shifted look like. It is worked out only if some row needs it. */
  let sound: { width: number; accounts: Set<string>; prices: Map<string, number> } | undefined;
  function soundRows(): NonNullable<typeof sound> {
    if (sound) return sound;
    const rows = lines.map(({ row }) => row.cells).filter((cells) => splitsIn(cells).length === 0);
    const priced = rows.filter((cells) => sizeOf(cells[priceAt]) > 0);
    sound = {
      width: rows.reduce((least, { length }) => Math.min(least, length), rows[0]?.length ?? 0),
      accounts: new Set(rows.map((cells) => cells[accountAt] ?? '')),
      prices: new Map(priced.map((cells) => [cells[symbolAt] ?? '', sizeOf(cells[priceAt])])),
    };
    return sound;
  }

  function isMisplaced(cells: Cells, split: number): boolean {
    if (cells[split + 1]?.startsWith('0')) return true;
    if (cells.length > headings.length && cells.length > soundRows().width) return true;
    if (notesAt.some((column) => column > split && NUMBER.test(cells[column] ?? ''))) return true;
    const account = accountAt > split ? (cells[accountAt] ?? '') : '';
    return /^\d{1,3}$|^\d+\.\d+$/.test(account) && !soundRows().accounts.has(account);
  }

  function isBeyondBelief(cells: Cells, split: number): boolean {
    const [price, amount] = [sizeOf(cells[priceAt]), sizeOf(cells[amountAt])];
    const gross = sizeOf(cells[quantityAt]) * price;
    const fee = feesAt.reduce((sum, column) => sum + (sizeOf(cells[column]) || 0), 0);
    if (gross > 0 && amount > 0) {
      const fits = (scale: number): boolean =>
        [0, fee, -fee].some((charge) => Math.abs(gross * scale + charge - amount) <= amount * 0.05 + 1);
      if (fits(1)) return false;
      if (fee > amount) return true;
      // A price in pence, or of an option, is a hundred times off, and is no sign of a shift.
      const isAmountSplit = split === amountAt || split + 1 === amountAt;
      return !fits(100) && !fits(0.01) && (isAmountSplit || !isNear(gross, amount));
    }
    // Nobody writes a quantity in the thousands with cents.
    if (fee === 0 || (split === quantityAt && /\.\d\d$/.test(cells[split + 1] ?? ''))) return false;
    if (isHeavy(fee, gross || amount)) return true;
    const usual = soundRows().prices.get(cells[symbolAt] ?? '');
    return (
      usual !== undefined && !isNear(usual, price) && isNear(usual, sizeOf(rejoined(cells, split)[priceAt]))
    );
  }

  return ({ row: { cells } }) => {
    const split = splitsIn(cells).findLast(
      (column) => isMisplaced(cells, column) || isBeyondBelief(cells, column),
    );
    if (split === undefined) return;
    const [head, heading] = [cells[split], quoteCell(headings[split] ?? '')];
    throw new RowProblem(
      `A thousands comma seems to have split ${head},${cells[split + 1]} under ${heading} and shifted the cells after it: remove the comma, or write ${head}.0 if they are two numbers.`,
    );
  };
}

function rejoined(cells: Cells, split: number): Cells {
  return cells.toSpliced(split, 2, `${cells[split]}${cells[split + 1]}`);
}
