import { stringify } from 'csv-stringify/sync';
import { asInert } from '../../../shared/export/inert-cell';
import { withoutControls } from './plain-text';

export type Cell = string | number | null | undefined;

/** The byte-order mark tells a spreadsheet that it is UTF-8. A cell that is missing stays empty. */
export function csvOf<Column extends string>(
  columns: readonly Column[],
  rows: Partial<Record<Column, Cell>>[],
): string {
  return stringify([columns, ...rows.map((row) => columns.map((column) => row[column]))], {
    bom: true,
    record_delimiter: 'windows',
    quoted_match: /\n/,
    cast: { string: (text) => asInert(withoutControls(text)) },
  });
}
