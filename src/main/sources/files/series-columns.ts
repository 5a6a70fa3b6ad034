import { badInput } from '../../../shared/errors';
import { aside, say } from '../../../shared/message';
import { SERIES_NAMES, type SeriesName } from '../../../shared/series';
import { plainText, quoteCell } from './table/cells';
import type { Table } from './table/table';

const NAME_LIST = SERIES_NAMES.join(', ');

/** Lower-case words between single spaces. */
export const wordsOf = (text: string): string =>
  plainText(text)
    .toLowerCase()
    .replaceAll(/[^\p{L}\d]+/gu, ' ')
    .trim();

const OTHER_SPELLINGS: Partial<Record<SeriesName, RegExp>> = {
  DCOILWTICO: /\bwti\b/,
  DXY: /\bdx y nyb\b/,
  VIXCLS: /\bvix\b/,
  PMI: /\b(ism|napm)\b/,
  'cnn-fear-greed': /^(?=.*\b(cnn|stocks?)\b)(?=.*(greed|\bfng\b))/,
  'crypto-fear-greed': /^(?=.*\b(crypto|bitcoin|btc|alternative me)\b)(?=.*(greed|\bfng\b))/,
};
/** Such a PMI is not of manufacturing. */
const OTHER_PMI = /\b(services?|non manufacturing|composite)\b/;

/** The one series that a file's name or a column's title speaks of. */
function seriesIn(text: string): SeriesName | null {
  const words = wordsOf(text);
  const [name = null, another] = SERIES_NAMES.filter(
    (known) => ` ${words} `.includes(` ${wordsOf(known)} `) || OTHER_SPELLINGS[known]?.test(words),
  );
  return another || (name === 'PMI' && OTHER_PMI.test(words)) ? null : name;
}

export function seriesNamed(typed: string): SeriesName {
  const name = seriesIn(typed);
  if (name) return name;
  throw badInput(`There is no series called ${quoteCell(typed)}; the names are ${NAME_LIST}.`);
}

const DATE_TITLE = /^((observation|trade) ?)?(date|day|month|period|time|timestamp|datetime|datum)( utc)?$/;
/** The best first. */
const VALUE_TITLES = [
  /^(value|score|actual|fng value|fear (and )?greed( index)?)$/,
  /^(close|close last|last)$/,
  /^(price|rate|yield|index|level)$/,
];

export interface SeriesColumns {
  date: number;
  values: { series: SeriesName; column: number }[];
}

const isDateTitle = (cell: string): boolean => DATE_TITLE.test(wordsOf(cell));

/** A date's title with any other beside it makes a header, since a column of values may be called anything. */
export function countKnownColumns(cells: readonly string[]): number {
  if (!cells.some(isDateTitle) || cells.filter(Boolean).length < 2) return 0;
  const isValueTitle = (cell: string): boolean => VALUE_TITLES.some((title) => title.test(wordsOf(cell)));
  return 2 + cells.filter((cell) => isValueTitle(cell) || seriesIn(cell)).length;
}

function valueColumn(header: readonly string[], date: number): number | undefined {
  const titles = header.map(wordsOf);
  const others = [...header.keys()].filter((column) => column !== date && header[column]);
  const titled = VALUE_TITLES.map((title) => others.find((column) => title.test(titles[column] ?? '')));
  return titled.find((column) => column !== undefined) ?? (others.length === 1 ? others[0] : undefined);
}

/** `asked` is the user's word. It must not contradict the file. */
export function seriesColumns(table: Table, file: string, asked: SeriesName | null): SeriesColumns {
  const isBare = table.header === null && table.rows.some(({ cells }) => cells.length === 2);
  const header = table.header ?? (isBare ? ['date', 'value'] : []);
  const date = header.findLastIndex((cell) => wordsOf(cell) === 'date');
  const dateColumn = date >= 0 ? date : header.findIndex(isDateTitle);
  const named = header.flatMap((cell, column) => {
    const series = seriesIn(cell);
    return series ? [{ series, column }] : [];
  });
  const wanted = named.filter(({ series }) => series === (asked ?? series));
  if (wanted.length > 0 && new Set(wanted.map(({ series }) => series)).size === wanted.length) {
    return { date: dateColumn, values: wanted };
  }

  const column = wanted.length === 0 ? valueColumn(header, dateColumn) : undefined;
  const told = named[0]?.series ?? seriesIn(file);
  if (asked && told && told !== asked) {
    const cure = named.length > 0 ? 'choose the right file' : 'rename the file if it is misnamed';
    const leaveOut = aside('leave out --as', { inWindow: 'let the file tell its series' });
    throw badInput(say`${file} says that it holds ${told}, not ${asked}: ${leaveOut}, or ${cure}.`);
  }
  if (column === undefined) {
    throw badInput(`${file} has no clear columns of dates and values: title one "date" and one "value".`);
  }
  const series = asked ?? told;
  if (!series) {
    const cure = aside(`give --as with one of ${NAME_LIST}`, { inWindow: 'choose the series that it holds' });
    throw badInput(say`Neither the name nor the header of ${file} tells its series: ${cure}.`);
  }
  return { date: dateColumn, values: [{ series, column }] };
}
