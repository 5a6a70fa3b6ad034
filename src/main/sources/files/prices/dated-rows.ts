import { badInput } from '../../../../shared/errors';
import { say } from '../../../../shared/message';
import { isoDate } from '../../../../shared/time';
import { quoteCell } from '../table/cells';
import { readDateColumn } from '../table/date-column';
import { instantOf, joinDateAndTime, type Stamp } from '../table/dates';
import type { Row } from '../table/rows';
import type { KeyColumns } from './columns';
import type { PriceRequest } from './request';
import { checkHint } from './skipped-rows';
import { directionOf, readsAsBars } from './spacing';
import { symbolFilter } from './symbols';

export interface DatedRow {
  row: Row;
  stamp: Stamp;
}

export function noBarsYet({ name, cutoffMs, isAsOf }: PriceRequest): Error {
  const cure = isAsOf ? 'choose a later as-of date, or a file that starts earlier' : 'check its dates';
  return badInput(`${name} has no bar that had closed by ${isoDate(cutoffMs)}: ${cure}.`);
}

function dateCellOf({ cells }: Row, keys: KeyColumns): string {
  const [date = '', time = ''] = [cells[keys.date], cells[keys.time ?? -1]];
  return keys.isTimeOptional && !time.includes(':') ? date : joinDateAndTime(date, time);
}

/** A spreadsheet in another locale swaps day and month where it can, and leaves the other dates as they were. */
function refuseHalfConverted(dated: DatedRow[], keys: KeyColumns, name: string): void {
  const cells = dated.map(({ row }) => row.cells[keys.date] ?? '');
  const left = cells.find((cell) => /^\d\d?[-/.]\d\d?[-/.]/.test(cell));
  const converted = cells.find((cell) => /^\d{4}/.test(cell));
  if (!left || !converted || directionOf(dated.map(({ stamp }) => stamp.wallMs)) !== 0) return;
  throw badInput(
    `${name} spells dates two ways (${quoteCell(left)} and ${quoteCell(converted)}) and they are out of order, as when a spreadsheet swaps days and months: export it again without saving it in one.`,
  );
}

/** The rows dated up to the cutoff, and those with no readable date, both in file order. */
export function dateRows(
  rows: readonly Row[],
  keys: KeyColumns,
  request: PriceRequest,
): { dated: DatedRow[]; undated: Row[] } {
  const { name, cutoffMs, hints } = request;
  if (rows.length === 0)
    throw badInput(`${name} has column names but no rows: export a period that has prices.`);
  const cells = rows.map((row) => dateCellOf(row, keys));
  const stamps = readDateColumn(cells, {
    name,
    dateOrder: hints.dateOrder,
    untilMs: cutoffMs,
    outweighs: readsAsBars,
  });
  if (!stamps.some(Boolean)) {
    const example = cells.find((cell) => /\d/.test(cell)) ?? cells[0] ?? '';
    const cure = hints.dateOrder ? checkHint('dateOrder', name) : 'write dates like 2024-11-25';
    throw badInput(say`${name} has no date that can be read (it has ${quoteCell(example)}): ${cure}.`);
  }

  const dated: DatedRow[] = [];
  const undated: Row[] = [];
  for (const [at, row] of rows.entries()) {
    const stamp = stamps[at];
    if (!stamp) undated.push(row);
    else if (instantOf(stamp) <= cutoffMs) dated.push({ row, stamp });
  }
  if (dated.length === 0) throw noBarsYet(request);
  refuseHalfConverted(dated, keys, name);
  return { dated, undated };
}

/** Keeps the rows of the symbol that was asked for. */
export function ownRows(dated: DatedRow[], keys: KeyColumns, request: PriceRequest): DatedRow[] {
  const cellOf = ({ row }: DatedRow, at = -1): string => row.cells[at] ?? '';
  const labels = dated.map((row) => cellOf(row, keys.symbol));
  const isOwn = symbolFilter(labels, request);
  const own = dated.filter((row) => isOwn(cellOf(row, keys.symbol)));

  // India's NSE lists block deals and bonds under a share's symbol, on the same dates, as other series.
  const sharesDays = new Set(
    own.filter((row) => cellOf(row, keys.series) === 'EQ').map((row) => row.stamp.wallMs),
  );
  const shares = own.filter((row) => cellOf(row, keys.series) === 'EQ' || !sharesDays.has(row.stamp.wallMs));
  if (shares.length < own.length) request.notes.push('Where a day has several series, only EQ is read.');
  return shares;
}
