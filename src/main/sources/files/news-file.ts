import { badInput } from '../../../shared/errors';
import { plural } from '../../../shared/figures';
import type { UserFile } from '../../../shared/requests';
import { DAY_MS } from '../../../shared/time';
import type { Report } from '../../analysis/news/stories';
import { rememberUpTo } from '../../analysis/remember';
import { countLeading } from '../../analysis/search';
import { plainLine } from '../news/headline-text';
import { countKnownColumns, newsCells, type NewsCells } from './news-columns';
import { pairOf } from './prices/symbols';
import { examplesOf, isBlank, plainText, quoteCell } from './table/cells';
import { readDateColumn } from './table/date-column';
import { instantOf, type Stamp } from './table/dates';
import { readTable } from './table/table';
import { bytesOf } from './user-file';

/** `BTC` for `BTC/USDT`, `INFY` for `INFY.NS` or `NSE:INFY`: the news is the same wherever it trades. */
function bareSymbol(symbol: string): string {
  const text = plainText(symbol).toUpperCase();
  return pairOf(text)?.base ?? text.replaceAll(/^\w+:|\.[A-Z]{2}$|[^\p{L}\d]/gu, '');
}

/** The rows that are labelled with the symbol, or with none. Another asset's news is never read in its place. */
function rowsAbout<Row extends { symbol: string }>(rows: Row[], symbol: string, name: string): Row[] {
  const wanted = bareSymbol(symbol);
  const labels = [...new Set(rows.map((row) => row.symbol))];
  const own = new Set(
    labels.filter(
      (label) =>
        isBlank(label) ||
        label
          .split(/[\s,;|]+/)
          .map(bareSymbol)
          .includes(wanted),
    ),
  );
  if (labels.length > 0 && own.size === 0) {
    const held = examplesOf(labels.map(quoteCell), 5);
    throw badInput(
      `Up to the as-of time, ${name} has headlines for ${held} and none for ${symbol}: use another file, or remove its symbol column.`,
    );
  }
  return rows.filter((row) => own.has(row.symbol));
}

export interface NewsFileRequest {
  symbol: string;
  /** Exclusive. */
  fromMs: number;
  asOfMs: number;
}

const REMEMBERED_ROWS = 2000;
/** A series reads a bare month as its first day, which would let a headline be known up to a month early. */
const MONTH_ONLY = /^(\d{4}\W+(\d\d?|\p{L}+)|(\d\d?|\p{L}+)\W+\d{4})\W*$/u;

/** Spreadsheets write a bare date as midnight, so midnight is no time of day either. */
const hasClock = ({ wallMs }: Stamp): boolean => wallMs % DAY_MS !== 0;

const knownAt = (stamp: Stamp): number => instantOf(stamp) + (hasClock(stamp) ? 0 : DAY_MS - 1);

/** An undated row among rows from after the as-of time is taken for one of them, and so leaves no trace. */
function refuseUndated(rows: NewsCells[], times: (number | null)[], name: string, asOfMs: number): void {
  for (const [at, { line, date, headline }] of rows.entries()) {
    if (times[at] !== null || isBlank(headline)) continue;
    const neighbours = [times.slice(0, at).findLast(Boolean), times.slice(at).find(Boolean)].filter(Boolean);
    if (neighbours.length > 0 && neighbours.every((time) => Number(time) > asOfMs)) continue;
    const fault = isBlank(date) ? 'has no date' : `has ${quoteCell(date)} for a date`;
    throw badInput(`Line ${line} of ${name} ${fault}: write one such as 2024-11-12, or remove the line.`);
  }
}

export type NewsSpan = Omit<NewsFileRequest, 'symbol'>;
export type FileHeadlines = { reports: Report[]; notes: string[] };

/** The headlines of any span that ends by the time for which the file was read. */
export type NewsReader = (span: NewsSpan) => FileHeadlines;

/** Rows are cut by date before anything is checked, so those after `untilMs` leave no trace. */
export function openNewsFile(file: UserFile, symbol: string, untilMs: number): NewsReader {
  const { name, dateOrder } = file;
  const rows = newsCells(readTable(bytesOf(file), { name, countKnownColumns }), name);
  const stamps = readDateColumn(
    rows.map(({ date }) => (MONTH_ONLY.test(date.trim()) ? '' : date)),
    { name, dateOrder, untilMs },
  );
  refuseUndated(
    rows,
    stamps.map((stamp) => stamp && knownAt(stamp)),
    name,
    untilMs,
  );
  const known = rows.flatMap((row, at) => {
    const stamp = stamps[at];
    return stamp && knownAt(stamp) <= untilMs ? [{ ...row, stamp, timeMs: knownAt(stamp) }] : [];
  });
  const own = rowsAbout(known, symbol, name).sort((a, b) => a.timeMs - b.timeMs);
  const countBy = (byMs: number): number => countLeading(own, ({ timeMs }) => timeMs <= byMs);
  const reportOf = rememberUpTo(
    REMEMBERED_ROWS,
    ({ headline, source, timeMs }: (typeof own)[number]): Report => ({
      title: plainLine(headline, 'title'),
      publisher: isBlank(source) ? 'unknown' : plainLine(source, 'publisher'),
      publishedMs: timeMs,
      knownMs: timeMs,
    }),
  );

  return ({ fromMs, asOfMs }) => {
    const recent = own.slice(countBy(fromMs), countBy(asOfMs)).sort((a, b) => a.line - b.line);
    const broken = recent.find(({ fault }) => fault !== null);
    if (broken) throw badInput(`Line ${broken.line} of ${name} ${broken.fault}.`);

    const reports = recent.map((row) => reportOf(row)).filter(({ title }) => !isBlank(title));
    const skipped = recent.length - reports.length;
    const notes = [
      skipped > 0 && `Skipped ${plural(skipped, 'row')} of ${name} with no headline.`,
      recent.some(({ stamp }) => hasClock(stamp) && stamp.offsetMs === null) &&
        `The times in ${name} have no known time zone and are taken as UTC.`,
    ];
    return { reports, notes: notes.filter((note) => note !== false) };
  };
}

export function readNewsFile(file: UserFile, { symbol, ...span }: NewsFileRequest): FileHeadlines {
  return openNewsFile(file, symbol, span.asOfMs)(span);
}
