import { CsvError, parse } from 'csv-parse/sync';

export interface Row {
  /** Where the row starts in the file, from 1. */
  line: number;
  /** Trimmed, without their quotes. */
  cells: string[];
  hasQuotes: boolean;
}

/** csv-parse is given this many lines at a time, so that one stray quote cannot swallow the rest of the file. */
const MAX_LINES_PER_ROW = 20;
const MAX_ROW_CHARS = 100_000;

/** The rows that csv-parse finds from the line at `start` on, up to the first whose quotes do not pair. */
function quotedRows(
  lines: readonly string[],
  start: number,
  delimiter: string,
): { rows: Row[]; end: number } {
  const rows: Row[] = [];
  let end = start;
  try {
    parse(lines.slice(start, start + MAX_LINES_PER_ROW).join('\n'), {
      delimiter,
      record_delimiter: '\n',
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
      max_record_size: MAX_ROW_CHARS,
      on_record: (cells, info) => {
        const written = lines.slice(end, start + info.lines).join('\n');
        // A quote that pairs with one in the middle of a later row is left in the cell.
        if (cells.some((cell) => /^".*\n/.test(cell)) && !written.includes('"""')) {
          throw new CsvError('CSV_INVALID_CLOSING_QUOTE', 'A stray quote');
        }
        rows.push({ line: end + 1, cells: cells.map(tidy), hasQuotes: written.includes('"') });
        end = start + info.lines;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
  }
  return { rows, end };
}

/** Excel's `="00123"` keeps a cell from being reformatted. */
function tidy(cell: string): string {
  const trimmed = cell.trim();
  return trimmed.startsWith('="') && trimmed.endsWith('"') ? trimmed.slice(2, -1) : trimmed;
}

/** Splits lines into cells and drops rows that have none. A line with no quotes, or a stray one, is simply split. */
export function splitRows(lines: readonly string[], separator: string): Row[] {
  const rows: Row[] = [];
  for (let at = 0; at < lines.length;) {
    const line = lines[at] ?? '';
    const hasQuotes = line.includes('"');
    const quoted = hasQuotes ? quotedRows(lines, at, separator) : null;
    if (quoted?.rows.length) {
      rows.push(...quoted.rows);
      at = quoted.end;
    } else {
      rows.push({ line: ++at, cells: line.split(separator).map(tidy), hasQuotes });
    }
  }
  return rows.filter((row) => row.cells.some((cell) => cell !== ''));
}

/** The number of cells up to the last filled one. */
export const widthOf = (cells: readonly string[]): number => cells.findLastIndex(Boolean) + 1;

/** The median width. */
export function usualWidth(rows: readonly Row[]): number {
  const widths = rows.map((row) => widthOf(row.cells)).toSorted((a, b) => a - b);
  return widths[Math.floor(widths.length / 2)] ?? 0;
}
