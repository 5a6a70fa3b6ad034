import { hash } from 'node:crypto';
import type { MappedField } from '../../../../shared/portfolio/broker-file';
import { widthOf } from '../../../sources/files/table/rows';
import type { Block, HeaderFinder } from '../table/blocks';
import { isWordy, squash } from '../table/headings';
import { filledCells, type Sheet, type SheetRow } from '../table/sheet';
import { TYPED_COLUMNS } from '../typed/columns';

/** A table that a mapping can be applied to. */
export interface Table {
  sheet: Sheet;
  above: SheetRow | undefined;
  /** As the file has them. */
  header: readonly string[];
  /** The same for every file with these headings, in any order. */
  signature: string;
  rows(): SheetRow[];
  /** What it was recognised as. */
  known?: Block;
}

export type Columns = Map<MappedField, number>;

const HEAD_ROWS = 100;
const MIN_HEADINGS = 3;

function distinct(cells: readonly string[]): string[] {
  return cells.map((cell, at) =>
    cell && cells.indexOf(cell) === at ? cell : `${cell || 'Column'} ${at + 1}`,
  );
}

/** Stored mappings are found by it, so it must never change. */
function signatureOf(header: readonly string[]): string {
  const headings = distinct(header.slice(0, widthOf(header)));
  return hash('sha256', headings.map(squash).toSorted().join()).slice(0, 16);
}

export function tableOf(known: Block): Table {
  const { sheet, above, headings: header, rows } = known;
  return { sheet, above, header, signature: signatureOf(header), rows: () => rows, known };
}

/** Takes the row with the most words, and no figures, as the header. */
function unknownTableIn(sheets: readonly Sheet[], finder: HeaderFinder): Table | undefined {
  const [best] = sheets
    .flatMap((sheet) =>
      sheet.rows.slice(0, HEAD_ROWS).flatMap((row, at) => {
        const cells = filledCells(row);
        const words = cells.filter(isWordy).length;
        const isHeader = words >= MIN_HEADINGS && !cells.some((cell) => /^[\W\d]*\d[\W\d]*$/.test(cell));
        return isHeader ? [{ sheet, header: row.cells, at, score: words + finder.countKnown(cells) }] : [];
      }),
    )
    .toSorted((a, b) => b.score - a.score);
  if (!best) return undefined;
  const { sheet, header, at } = best;
  const rows = (): SheetRow[] =>
    sheet.rows.slice(at + 1).filter(({ cells }) => cells.join() !== header.join());
  return { sheet, above: sheet.rows[at - 1], header, signature: signatureOf(header), rows };
}

/** The tables of a file, with its longest history of trades first and one that no layout knows last. */
export function tablesIn(sheets: readonly Sheet[], blocks: readonly Block[], finder: HeaderFinder): Table[] {
  const weight = ({ columns, rows }: Block): number =>
    columns.has('date') && columns.has('quantity') ? rows.length : -1;
  const unknown = unknownTableIn(sheets, finder);
  return [...blocks.toSorted((a, b) => weight(b) - weight(a)).map(tableOf), ...(unknown ? [unknown] : [])];
}

export function recordsOf(table: Table): SheetRow[] {
  return table.rows().filter((row) => filledCells(row).length > 1);
}

/**
 * A name for every column, all different: an unnamed one is `Column 9`. One past the end of the header counts if
 * most rows reach it, since a few long rows have only shifted.
 */
export function headingsOf({ header }: Table, records: readonly SheetRow[]): string[] {
  const widths = records.map(({ cells }) => widthOf(cells)).sort((a, b) => a - b);
  const [usual = 0, widest = 0] = [widths[(widths.length - 1) >> 1], widths.at(-1)];
  const width = Math.max(widthOf(header), usual, Math.min(widest, header.length));
  return distinct(Array.from({ length: width }, (_, at) => header[at] ?? ''));
}

/** Where a mapping's heading is, whatever its case and spacing; -1 if nowhere. */
export function columnOf(heading: string, headings: readonly string[]): number {
  const exact = headings.indexOf(heading);
  return exact >= 0 ? exact : headings.map(squash).indexOf(squash(heading));
}

/** The columns by which a recognised table is read, under a mapping's names for them. */
export function ownColumns({ known }: Table): Columns {
  const columns: Columns = new Map();
  for (const [field, column] of known?.columns ?? []) {
    const name = field === 'action' ? 'type' : field;
    if (Object.hasOwn(TYPED_COLUMNS, name) && !known?.twins?.includes(field))
      columns.set(name as MappedField, column);
  }
  return columns;
}
