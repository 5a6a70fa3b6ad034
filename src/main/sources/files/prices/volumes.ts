import { isBlank } from '../table/cells';
import { readNumberColumn } from '../table/number-column';
import type { Row } from '../table/rows';
import type { Table } from '../table/table';
import type { ValueColumns } from './columns';
import { markOfFile } from './decimal-mark';
import type { PriceRequest } from './request';
import { countOf } from './skipped-rows';

/** Null where there is none. A column of nothing but zeros is how vendors write that they have no volume. */
export function readVolumes(
  rows: readonly Row[],
  columns: ValueColumns,
  table: Table,
  { name, hints, notes }: PriceRequest,
): (number | null)[] {
  for (const at of [columns.volume, columns.tickVolume]) {
    if (at === undefined) continue;
    const cells = rows.map((row) => row.cells[at] ?? '');
    const texts = readNumberColumn(cells, {
      name,
      decimal: hints.decimal,
      breakTie: () => markOfFile(rows, table),
    });
    const volumes = texts.map((text) => (text === null || text.startsWith('-') ? null : Number(text)));
    const unread = cells.filter((cell, index) => volumes[index] === null && !isBlank(cell)).length;
    if (unread > 0) notes.push(`The volume of ${countOf(unread, 'row')} cannot be read and is left out.`);
    if (!volumes.some(Boolean)) continue;
    if (at === columns.tickVolume) notes.push('Volume is the number of price ticks, not the amount traded.');
    return volumes;
  }
  return rows.map(() => null);
}
