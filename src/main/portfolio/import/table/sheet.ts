import { widthOf, type Row } from '../../../sources/files/table/rows';

export interface SheetRow extends Row {
  /** The columns of a workbook's true numbers, which have a decimal point in any locale. */
  numberCells?: ReadonlySet<number>;
}

/** A CSV file, or one sheet of a workbook. */
export interface Sheet {
  /** Null for a CSV file. */
  name: string | null;
  rows: SheetRow[];
  /** Null for a workbook. */
  separator: string | null;
}

export function filledCells(row: Row): string[] {
  return row.cells.filter((cell) => cell !== '');
}

export function textOf(row: Row, separator: string | null): string {
  const mark = separator ?? ',';
  return row.cells
    .slice(0, widthOf(row.cells))
    .map((cell) => (cell.includes(mark) ? `"${cell.replaceAll('"', '""')}"` : cell))
    .join(mark);
}
