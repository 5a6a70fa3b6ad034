import { badInput } from '../../../../shared/errors';
import { orSaveAsUtf8, plainText, quoteCell } from '../table/cells';
import { readDate } from '../table/dates';
import { usualWidth, widthOf, type Row } from '../table/rows';
import type { Table } from '../table/table';
import { PRICE_ROLES, readColumnName, type ColumnName, type Role } from './column-names';
import type { PriceRequest } from './request';
import { shareOf } from './spacing';
import { quoteRank, symbolFilter } from './symbols';

export type PriceRole = (typeof PRICE_ROLES)[number];

/** Where the cells are that say which bar a row is. */
export interface KeyColumns {
  date: number;
  time?: number | undefined;
  /** The `time` column may hold a price instead, so only a cell with a colon is a time. */
  isTimeOptional?: boolean;
  symbol?: number | undefined;
  series?: number | undefined;
}

export interface ValueColumns extends Record<PriceRole, number> {
  adjustedClose?: number | undefined;
  volume?: number | undefined;
  tickVolume?: number | undefined;
  currency?: number | undefined;
  /** A cell beyond this many shows that a row has slipped. */
  width: number;
  /** The currency in the name of the close column. */
  unit: string | null;
}

type NamedColumn = ColumnName & { at: number };

/** yfinance names each column's symbol in a row of its own, above or below the header. */
function ownColumns(columns: NamedColumn[], table: Table, request: PriceRequest): NamedColumn[] {
  const rows = [table.preamble.at(-1), table.rows[0]].map((row) => row?.cells ?? []);
  const tickers = rows.find(
    (cells) => cells.some((cell) => /^ticker$/i.test(cell)) && cells.filter(Boolean).length > 4,
  );
  if (!tickers) return columns;
  const labelOf = ({ at }: NamedColumn): string => tickers[at] ?? '';
  const isOwn = symbolFilter(columns.filter(({ role }) => role === 'open').map(labelOf), request);
  return columns.filter((column) => column.role === 'date' || isOwn(labelOf(column)));
}

/** pandas leaves the dates unnamed; yfinance heads them `Price` and names them a row or two further down. */
function indexColumn(header: string[], table: Table): number | undefined {
  const namedBelow = table.rows
    .slice(0, 2)
    .map(({ cells }) => cells.findIndex((cell) => /^date(time)?$/i.test(cell)));
  return namedBelow.find((at) => at >= 0) ?? (/^(|Unnamed: 0|index)$/i.test(header[0] ?? '') ? 0 : undefined);
}

function refuseMissing(header: string[], missing: string[], hasAdjusted: boolean, name: string): never {
  if (hasAdjusted && missing.includes('close')) {
    throw badInput(
      `${name} has an adjusted close but no Close column to match its other prices: export it again with Close.`,
    );
  }
  const names = header.filter(Boolean).slice(0, 12).map(quoteCell).join(', ');
  throw badInput(
    `${name} has no ${missing.join(' or ')} column among ${names}: use a file with columns named Date, Open, High, Low and Close${orSaveAsUtf8(header)}.`,
  );
}

/** Finds the columns by name, from the header alone. */
export function namedColumns(
  table: Table,
  header: string[],
  request: PriceRequest,
): KeyColumns & ValueColumns {
  const named = header.flatMap((cell, at): NamedColumn[] => {
    const name = readColumnName(cell);
    return name ? [{ ...name, at }] : [];
  });
  const columns = ownColumns(named, table, request).toSorted((a, b) => a.rank - b.rank);
  const all = (role: Role): NamedColumn[] => columns.filter((column) => column.role === role);
  const find = (role: Role): number | undefined => all(role)[0]?.at;

  const date = find('date') ?? find('time') ?? indexColumn(header, table);
  const [open, high, low] = [find('open'), find('high'), find('low')];
  const hasAdjusted = find('adjustedClose') !== undefined;
  const close = all('close').find((column) => column.at !== date);
  if (date === undefined || open === undefined || high === undefined || low === undefined || !close) {
    const missing = Object.entries({ date, open, high, low, close }).filter(([, at]) => at === undefined);
    refuseMissing(header, Object.keys(Object.fromEntries(missing)), hasAdjusted, request.name);
  }

  const repeated = PRICE_ROLES.filter((role) => all(role)[0]?.rank === all(role)[1]?.rank);
  if (repeated.includes('close')) {
    throw badInput(
      `${request.name} has more than one close column: keep only the columns of ${request.symbol}.`,
    );
  }
  for (const role of repeated) request.notes.push(`The file has several ${role} columns; the first is used.`);

  // Given one volume in each currency of a pair, take the one in the coin that is being priced.
  const [volume] = all('volume').toSorted((a, b) => quoteRank(b.unit) - quoteRank(a.unit));
  return {
    date,
    open,
    high,
    low,
    close: close.at,
    adjustedClose: find('adjustedClose'),
    volume: volume?.at,
    tickVolume: find('tickVolume'),
    time: find('time') === date ? undefined : find('time'),
    symbol: find('symbol'),
    series: find('series'),
    currency: find('currency'),
    width: widthOf(header),
    unit: close.unit,
  };
}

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
      `${name} has unknown column names (${names}): rename them Date, Open, High, Low and Close${orSaveAsUtf8(above)}.`,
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
