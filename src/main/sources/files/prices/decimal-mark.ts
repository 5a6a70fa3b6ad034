import { decimalMarkOf, provenDecimalMark } from '../table/number-column';
import { readNumber, type DecimalMark } from '../table/numbers';
import type { Row } from '../table/rows';
import type { Table } from '../table/table';
import { PRICE_ROLES } from './column-names';
import type { ValueColumns } from './columns';
import type { PriceRequest } from './request';

/** Where prices cross from `998` to `1,002`, the wrong mark makes them leap a thousandfold. */
function markWithoutLeaps(cells: readonly string[]): DecimalMark | null {
  const smooth = (['point', 'comma'] as const).filter((mark) => {
    const logs = cells.map((cell) => Math.log10(Number(readNumber(cell, mark)))).filter(Number.isFinite);
    return logs.every((log, at) => Math.abs(log - (logs[at - 1] ?? log)) < 2);
  });
  return smooth.length === 1 ? (smooth[0] ?? null) : null;
}

/** The mark that the rows show beyond the column in doubt, or that their format prescribes. */
export function markOfFile(rows: readonly Row[], table: Table): DecimalMark | null {
  const proven = provenDecimalMark(rows.flatMap((row) => row.cells.map((cell) => cell.replace(/ ?%$/, ''))));
  if (proven) return proven;
  const isMetaTrader = table.header?.includes('<CLOSE>') ?? false;
  const isPlainCsv = table.separator === ',' && rows.every((row) => !row.hasQuotes);
  return isMetaTrader || isPlainCsv ? 'point' : null;
}

/** One decimal mark for all four prices. `rows` are oldest first. */
export function markOfPrices(
  rows: readonly Row[],
  columns: ValueColumns,
  table: Table,
  { name, hints }: PriceRequest,
): DecimalMark {
  const cells = rows.flatMap((row) => PRICE_ROLES.map((role) => row.cells[columns[role]] ?? ''));
  const breakTie = (): DecimalMark | null => markWithoutLeaps(cells) ?? markOfFile(rows, table);
  return decimalMarkOf(cells, { name, decimal: hints.decimal, breakTie });
}
