import { badInput } from '../../../shared/errors';
import type { UserFile } from '../../../shared/requests';
import { SERIES_TITLES, type SeriesName } from '../../../shared/series';
import { DAY_MS, isoDate, startOfDay } from '../../../shared/time';
import { startOfMonth, type DatedValue } from '../../analysis/dated-series';
import { doubtAbout, isInRange, rangeOf } from '../series/plausibility';
import { PUBLICATIONS } from '../series/publication';
import { markOfFile } from './prices/decimal-mark';
import { countKnownColumns, seriesColumns } from './series-columns';
import { isBlank, orSaveAsUtf8, quoteCell } from './table/cells';
import { readDateColumn } from './table/date-column';
import { readNumberColumn } from './table/number-column';
import { widthOf, type Row } from './table/rows';
import { readTable, type Table } from './table/table';
import { bytesOf } from './user-file';

export interface SeriesRows {
  series: SeriesName;
  /** Oldest first, one a date. */
  rows: DatedValue[];
  skipped: number;
}

interface Dated {
  row: Row;
  day: number;
}

const isOneAMonth = (times: number[]): boolean =>
  new Set(times.map((time) => startOfMonth(time))).size === times.length;

/** Leaves out totals, notes and repeated headers. A row whose date is only misspelt stops the import. */
function datedRows(table: Table, column: number, isMonthly: boolean, file: UserFile, nowMs: number): Dated[] {
  const cells = table.rows.map((row) => row.cells[column] ?? '');
  const stamps = readDateColumn(cells, {
    name: file.name,
    dateOrder: file.dateOrder,
    outweighs: (times, rival) => isMonthly && isOneAMonth(times) && !isOneAMonth(rival),
  });
  return table.rows.flatMap((row, at) => {
    const [stamp, cell = ''] = [stamps[at], cells[at]];
    const fault = (problem: string): Error =>
      badInput(`Line ${row.line} of ${file.name} ${problem}: correct or delete that line.`);
    if (!stamp && /^\d/.test(cell) && row.cells.filter(Boolean).length > 1)
      throw fault(`has ${quoteCell(cell)}, which is not a date`);
    if (!stamp) return [];
    if (stamp.wallMs > nowMs + DAY_MS) throw fault(`is dated ${isoDate(stamp.wallMs)}, in the future`);
    if (widthOf(row.cells) > (table.header?.length ?? 2))
      throw fault('has more cells than there are columns');
    return [{ row, day: startOfDay(stamp.wallMs) }];
  });
}

function readValues(
  series: SeriesName,
  column: number,
  dated: Dated[],
  table: Table,
  file: UserFile,
): SeriesRows {
  const { name, decimal } = file;
  const { period } = PUBLICATIONS[series];
  const cells = dated.map(({ row }) => (row.cells[column] ?? '').replace(/\s?%$/, ''));
  const numbers = readNumberColumn(cells, { name, decimal, breakTie: () => markOfFile(table.rows, table) });
  const unlike = (why: string): Error =>
    badInput(
      `${name} does not look like ${series} (${SERIES_TITLES[series]}): ${why}. Check the series, its units and its frequency.`,
    );

  const values = new Map<number, number>();
  let skipped = table.rows.length - dated.length;
  for (const [at, { row, day }] of dated.entries()) {
    const [cell = '', number] = [cells[at], numbers[at]];
    if (isBlank(cell)) {
      skipped += 1;
      continue;
    }
    if (!number)
      throw badInput(
        `Line ${row.line} of ${name} has ${quoteCell(cell)}, which is not a number: correct it or leave it empty${orSaveAsUtf8([cell])}.`,
      );
    const [date, value] = [period === 'month' ? startOfMonth(day) : day, Number(number)];
    if (!isInRange(series, value)) throw unlike(`line ${row.line} has ${value}, outside ${rangeOf(series)}`);
    if ((values.get(date) ?? value) !== value)
      throw unlike(`line ${row.line} gives a second value for the same ${period}`);
    values.set(date, value);
  }
  if (values.size === 0)
    throw badInput(
      `${name} has no row with both a date and a value of ${series}: export a period that has some.`,
    );
  const rows = [...values].sort(([a], [b]) => a - b);
  const doubt = doubtAbout(series, rows);
  if (doubt) throw unlike(doubt);
  return { series, rows, skipped };
}

/** Every known series in a file, or it throws `badInput`. */
export function readSeriesFile(file: UserFile, asked: SeriesName | null, nowMs: number): SeriesRows[] {
  const table = readTable(bytesOf(file), { name: file.name, countKnownColumns });
  const { date, values } = seriesColumns(table, file.name, asked);
  const isMonthly = values.every(({ series }) => PUBLICATIONS[series].period === 'month');
  const dated = datedRows(table, date, isMonthly, file, nowMs);
  return values.map(({ series, column }) => readValues(series, column, dated, table, file));
}
