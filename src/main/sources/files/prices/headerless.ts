import { badInput } from '../../../../shared/errors';
import { plainText, quoteCell } from '../table/cells';
import { readDate } from '../table/dates';
import type { Row } from '../table/rows';
import type { Table } from '../table/table';
import type { KeyColumns, ValueColumns } from './columns';
import type { PriceRequest } from './request';
import { usualWidth } from './row-width';
import { shareOf } from './spacing';

const CURE = 'add a first line that names the columns, such as Date,Open,High,Low,Close,Volume';
const OHLC_COLUMNS = 4;
/** Where the volume is in the dumps that start with an epoch time, by their width: Kraken's two, and Binance's. */
const VOLUME_IN_DUMP: Record<number, number> = { 7: 5, 8: 6, 11: 5, 12: 5 };

function startsWithDate({ cells: [first = ''] }: Row): boolean {
  return (['dmy', 'mdy', 'ymd'] as const).some((order) => readDate(first, order));
}

export function headerlessKeys({ rows }: Table, { name }: PriceRequest): KeyColumns {
  const firstAt = rows.findIndex(startsWithDate);
  const above = rows[Math.max(firstAt - 1, 0)]?.cells ?? [];
  if (above.filter(Boolean).length > OHLC_COLUMNS && above.every((cell) => !/\d/.test(cell))) {
    const names = above.slice(0, 12).map(quoteCell).join(', ');
    throw badInput(
      `${name} has unknown column names (${names}): rename them Date, Open, High, Low and Close.`,
    );
  }
  if (firstAt < 0) throw badInput(`${name} has no column names and no rows that start with a date: ${CURE}.`);
  return { date: 0, time: 1, isTimeOptional: true };
}

/** Takes the order to be open, high, low, close. If it is not, the bars contradict themselves and are refused. */
export function headerlessValues(rows: readonly Row[], request: PriceRequest): ValueColumns {
  const open = shareOf(rows, ({ cells }) => cells[1]?.includes(':') ?? false) > 0.5 ? 2 : 1;
  const afterClose = open + OHLC_COLUMNS;
  const width = usualWidth(rows);
  if (width < afterClose) {
    throw badInput(`${request.name} has no column names and too few columns for a bar: ${CURE}.`);
  }
  const isDump = /^(\d{9}|\d+([,. ]\d{3}){3})/.test(plainText(rows[0]?.cells[0] ?? ''));
  const volume = width === afterClose + 1 ? afterClose : isDump ? VOLUME_IN_DUMP[width] : undefined;
  request.notes.push(
    `The file has no column names, so it is read as time, open, high, low, close and ${volume ? 'volume' : 'no volume'}.`,
  );
  return { open, high: open + 1, low: open + 2, close: open + 3, volume, width, unit: null };
}
