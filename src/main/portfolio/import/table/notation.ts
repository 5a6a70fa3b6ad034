import type { DateOrder } from '../../../sources/files/table/calendar-date';
import { readDateColumn } from '../../../sources/files/table/date-column';
import { readDate } from '../../../sources/files/table/dates';
import { decimalMarkOf } from '../../../sources/files/table/number-column';
import type { DecimalMark } from '../../../sources/files/table/numbers';
import type { ReadOptions } from '../options';
import type { Block } from './blocks';
import { momentOf, type Moment, type Notation } from './line';

const MONTH_ALONE = /^(\p{L}+\W+\d+|\d+\W+\p{L}+|\d{4}\W\d\d?|\d\d?\W\d{4})$/u;
const SLASHED = /^\d\d?\/\d\d?\/\d/;
export const DASHED = /^\d\d-\d\d-\d{4}/;
const BROKER_SPELLING: Record<DateOrder, RegExp> = { mdy: SLASHED, dmy: SLASHED, ymd: /^\d\d-\d\d-\d\d\b/ };
const OPEN_TO_ORDER = /^\d\d?\W+\d\d?\W+\d/;

function distinctCells(blocks: readonly Block[], kind: 'numbers' | 'dates'): string[] {
  const cells = new Set<string>();
  for (const { layout, columns, rows } of blocks) {
    for (const column of layout[kind].flatMap((field) => columns.get(field) ?? [])) {
      for (const row of rows) {
        if (kind === 'dates' || !row.numberCells?.has(column)) cells.add(row.cells[column] ?? '');
      }
    }
  }
  return [...cells];
}

function markOf(blocks: readonly Block[], { name, hints }: ReadOptions): DecimalMark {
  const cells = distinctCells(blocks, 'numbers');
  // Brokers write decimal points. Another separator shows that a spreadsheet has had the file since.
  const isAsExported = ({ layout, sheet, rows }: Block): boolean =>
    sheet.separator === ',' && (layout.broker !== null || !rows.some((row) => row.hasQuotes));
  const breakTie = (): DecimalMark | null => (blocks.every(isAsExported) ? 'point' : null);
  return decimalMarkOf(cells, { name, decimal: hints?.decimal, breakTie });
}

/** Schwab's `posted as of traded`, and Interactive Brokers' `20250131;093000`. */
function tradeDateIn(cell: string): string {
  const text = cell.replace(/^.* as of /i, '').replace(/(?<=\d);(?=\d)/, ' ');
  return MONTH_ALONE.test(text) ? '' : text;
}

/** The broker's own order holds as long as every date is still spelt, and valid, in the broker's way. */
function brokerOrder(blocks: readonly Block[], texts: readonly string[]): DateOrder | undefined {
  const { dateOrder: order, dateSpelling } = blocks.find(({ layout }) => layout.dateOrder)?.layout ?? {};
  if (!order) return undefined;
  const fits = (text: string): boolean =>
    (dateSpelling ?? BROKER_SPELLING[order]).test(text) &&
    (readDate(text, order) !== null || (readDate(text, 'dmy') ?? readDate(text, 'mdy')) === null);
  return texts.filter((text) => OPEN_TO_ORDER.test(text)).every(fits) ? order : undefined;
}

/** Throws `badInput` if the decimal mark or the order of day and month is in doubt. */
export function notationOf(blocks: readonly Block[], options: ReadOptions): Notation {
  const cells = distinctCells(blocks, 'dates');
  const texts = cells.map(tradeDateIn);
  const dateOrder = options.hints?.dateOrder ?? brokerOrder(blocks, texts);
  const moments = new Map<string, Moment>();
  for (const [at, stamp] of readDateColumn(texts, { name: options.name, dateOrder }).entries()) {
    if (stamp) moments.set(cells[at] ?? '', momentOf(stamp));
  }
  return { mark: markOf(blocks, options), moments };
}
