import { badInput } from '../../../shared/errors';
import { plainText, quoteCell } from './table/cells';
import { joinDateAndTime } from './table/dates';
import { widthOf, type Row } from './table/rows';
import type { Table } from './table/table';

/** Each column's names, the plainest first. */
const NAMES = {
  date: ['date', 'datetime', 'timestamp', 'published', 'publishedat', 'publisheddate', 'pubdate', 'time'],
  time: ['time'],
  source: ['source', 'publisher', 'sourcename', 'outlet', 'provider', 'site'],
  headline: ['headline', 'headlines', 'title', 'newsheadline', 'news', 'text'],
  symbol: ['symbol', 'ticker', 'stock'],
};
type Column = keyof typeof NAMES;

export interface NewsCells extends Record<Exclude<Column, 'time'>, string> {
  line: number;
  /** What is wrong with the row and how to mend it, to follow "Line 3 of the file". */
  fault: string | null;
}

const EXPECTED = 'a headline file has the columns date, source and headline';

const keyOf = (cell: string): string =>
  plainText(cell)
    .toLowerCase()
    .replaceAll(/\(.*\)|\butc\b|[^a-z]/g, '');

export function countKnownColumns(cells: readonly string[]): number {
  const known = Object.values(NAMES).flat();
  return new Set(cells.map(keyOf).filter((key) => known.includes(key))).size;
}

function placeOf(column: Column, header: readonly string[], name: string): number {
  const keys = header.map(keyOf);
  const key = NAMES[column].find((known) => keys.includes(known));
  const at = key ? keys.indexOf(key) : -1;
  if (key && keys.lastIndexOf(key) !== at)
    throw badInput(`${name} has two columns named ${quoteCell(header[at] ?? '')}: remove or rename one.`);
  if (!key && (column === 'date' || column === 'headline'))
    throw badInput(`${name} has no ${column} column: ${EXPECTED}.`);
  return at;
}

/** A typed headline is seldom quoted, so the cells past a last column of headlines are the rest of it. */
function rejoined(parts: readonly string[], separator: string): string {
  return parts.reduce((text, part) => {
    const isFigure = /\d$/.test(text) && /^\d{3}(?!\d)/.test(part);
    return `${text}${separator}${isFigure ? '' : ' '}${part}`;
  });
}

export function newsCells({ header, rows, separator }: Table, name: string): NewsCells[] {
  if (!header) throw badInput(`${name} has no header row that Rostrum knows: ${EXPECTED}.`);
  const place = (column: Column): number => placeOf(column, header, name);
  const [date, time, source, headline, symbol] = [
    place('date'),
    place('time'),
    place('source'),
    place('headline'),
    place('symbol'),
  ];
  const width = widthOf(header);
  const isHeader = ({ cells }: Row): boolean => cells[date] === header[date];
  const cellsOf = ({ line, cells }: Row): NewsCells => {
    const used = cells.slice(0, widthOf(cells));
    const overflows = used.length > width;
    const text =
      overflows && headline === width - 1
        ? rejoined(used.slice(headline), separator)
        : (cells[headline] ?? '');
    const faults: [boolean, string][] = [
      [overflows && headline !== width - 1, 'has more cells than the header: put its headline in quotes'],
      [cells.length <= headline, 'has fewer cells than the header: give it a date, a source and a headline'],
      [/\n\d{1,4}[-/.]\d\d?[-/.]\d/.test(text), 'opens a quote that takes in the next rows: close it'],
    ];
    return {
      line,
      date: joinDateAndTime(cells[date] ?? '', time === date ? '' : (cells[time] ?? '')),
      source: cells[source] ?? '',
      headline: text,
      symbol: cells[symbol] ?? '',
      fault: faults.find(([holds]) => holds)?.[1] ?? null,
    };
  };
  return rows.filter((row) => !isHeader(row)).map(cellsOf);
}
