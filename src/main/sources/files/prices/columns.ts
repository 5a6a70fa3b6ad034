import { badInput } from '../../../../shared/errors';
import { quoteCell } from '../table/cells';
import type { Table } from '../table/table';
import { readColumnName, type ColumnName, type Role } from './column-names';
import type { PriceRequest } from './request';
import { pairOf, pickSymbol } from './symbols';

export const PRICE_ROLES = ['open', 'high', 'low', 'close'] as const;
export type PriceRole = (typeof PRICE_ROLES)[number];

/** Where the cells are that say which bar a row is. */
export interface KeyColumns {
  date: number;
  time?: number | undefined;
  symbol?: number | undefined;
  series?: number | undefined;
}

export interface ValueColumns extends Record<PriceRole, number> {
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
function ownsColumn(table: Table, request: PriceRequest): (at: number) => boolean {
  const neighbours = [table.preamble.at(-1), table.rows[0]];
  const tickers = neighbours.find((row) => row?.cells[0] === 'Ticker' && row.cells.length > 4)?.cells;
  if (!tickers) return () => true;
  const ticker = pickSymbol(tickers.slice(1), request);
  return (at) => at === 0 || tickers[at] === ticker;
}

function refuseMissing(header: string[], missing: string[], hasAdjusted: boolean, name: string): never {
  if (hasAdjusted && missing.includes('close')) {
    throw badInput(
      `${name} has an adjusted close but no Close column to match its other prices: export it again with Close.`,
    );
  }
  const names = header.filter(Boolean).slice(0, 12).map(quoteCell).join(', ');
  throw badInput(
    `${name} has no ${missing.join(' or ')} column among ${names}: use a file with columns named Date, Open, High, Low and Close.`,
  );
}

/** Finds the columns by name, from the header alone. */
export function namedColumns(
  table: Table,
  header: string[],
  request: PriceRequest,
): KeyColumns & ValueColumns {
  const isOwn = ownsColumn(table, request);
  const columns = header
    .flatMap((cell, at): NamedColumn[] => {
      const name = readColumnName(cell);
      return name && isOwn(at) ? [{ ...name, at }] : [];
    })
    .toSorted((a, b) => a.rank - b.rank);
  const all = (role: Role): NamedColumn[] => columns.filter((column) => column.role === role);
  const find = (role: Role): number | undefined => all(role)[0]?.at;

  // pandas leaves its index unnamed, and yfinance calls it `Price`.
  const isIndexFirst =
    /^(|Unnamed: 0|index)$/.test(header[0] ?? '') || (header[0] === 'Price' && find('close') !== 0);
  const date = find('date') ?? find('time') ?? (isIndexFirst ? 0 : undefined);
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
  if (hasAdjusted) {
    request.notes.push(
      'Prices are from the Close column, not the adjusted close, so they leave out dividends.',
    );
  }

  const base = pairOf(request.symbol, true)?.base;
  const volume = all('volume').find((column) => column.unit === base) ?? all('volume')[0];
  return {
    date,
    open,
    high,
    low,
    close: close.at,
    volume: volume?.at,
    tickVolume: find('tickVolume'),
    time: find('time') === date ? undefined : find('time'),
    symbol: find('symbol'),
    series: find('series'),
    currency: find('currency'),
    width: header.findLastIndex(Boolean) + 1,
    unit: close.unit,
  };
}
