import { MAX_ROWS, refuseManyRows } from '../../../../shared/limits';
import { refuseOtherText, textOfFile } from './file-text';
import { splitRows, type Row } from './rows';

export interface Table {
  /** Null if no row has at least two known column names. */
  header: string[] | null;
  /** Titles and export details above the header. */
  preamble: Row[];
  /** All that follows the header, footers included: only the caller can tell a total from a record. */
  rows: Row[];
  separator: string;
}

export interface TableOptions {
  /** The file's name, for messages. */
  name: string;
  /** How many of these cells name a column that the caller knows. The row with the most is the header. */
  countKnownColumns(cells: readonly string[]): number;
}

/** Commas come last, because they also occur inside the numbers of files that use the others. */
const SEPARATORS = ['\t', ';', '|', ','];
const HEAD_CHARS = 64 * 1024;
const HEAD_LINES = 100;
const MIN_KNOWN_COLUMNS = 2;

interface Layout {
  separator: string;
  headerLine: number;
}

/** Excel's `sep=` line and the fences of a Markdown code block are blanked, so that line numbers stay true. */
function linesOf(text: string): { lines: string[]; declared: string | undefined } {
  const declared = /^\s*"?sep=([\t;|,])/i.exec(text)?.[1];
  // Two more than the limit: one may be the empty end after the last line.
  const lines = text
    .split(/\r\n|\r|\n/, MAX_ROWS + 2)
    .map((line) => (/^("?sep=.|```)/i.test(line) ? '' : line));
  return { lines, declared };
}

/** The right separator is the one under which the caller knows the most column names. */
function findHeader(text: string, options: TableOptions): Layout | null {
  const { lines, declared } = linesOf(text.slice(0, HEAD_CHARS));
  let best: Layout | null = null;
  let mostKnown = MIN_KNOWN_COLUMNS - 1;
  for (const separator of new Set([declared ?? ',', ...SEPARATORS])) {
    for (const row of splitRows(lines.slice(0, HEAD_LINES), separator)) {
      const known = options.countKnownColumns(row.cells);
      if (known <= mostKnown) continue;
      mostKnown = known;
      best = { separator, headerLine: row.line };
    }
  }
  return best;
}

function commonestSeparator(lines: readonly string[]): string {
  const votes = lines
    .filter((line) => /^\W?\d/.test(line))
    .map((line) => SEPARATORS.find((separator) => line.split(separator, 3).length === 3));
  const counts = SEPARATORS.map((separator) => votes.filter((vote) => vote === separator).length);
  return SEPARATORS[counts.lastIndexOf(Math.max(...counts))] ?? ',';
}

/** Reads a file of delimited text. Throws `badInput` for a file that is something else. */
export function readTable(bytes: Uint8Array, options: TableOptions): Table {
  return parseTable(textOfFile(options.name, bytes), options);
}

export function parseTable(text: string, options: TableOptions): Table {
  refuseOtherText(options.name, text);
  const layout = findHeader(text, options);
  const { lines, declared } = linesOf(text);
  refuseManyRows(
    options.name,
    lines.length === MAX_ROWS + 1 && lines.at(-1) === '' ? MAX_ROWS : lines.length,
  );
  const separator = layout?.separator ?? declared ?? commonestSeparator(lines);
  const rows = splitRows(lines, separator);
  const headerAt = rows.findIndex((row) => row.line === layout?.headerLine);
  return {
    header: rows[headerAt]?.cells ?? null,
    preamble: rows.slice(0, Math.max(headerAt, 0)),
    rows: rows.slice(headerAt + 1),
    separator,
  };
}
