import { parse } from 'csv-parse/sync';

export interface Row {
  /** Where the row starts in the file, from 1. */
  line: number;
  /** Trimmed, without their quotes. */
  cells: string[];
  hasQuotes: boolean;
}

const MAX_LINES_PER_ROW = 20;
/** Far longer text would overflow the stack of the regular expression. */
const MAX_ROW_CHARS = 100_000;

function wellFormedRow(separator: string): RegExp {
  const cell = `(?: *"[^"]*(?:""[^"]*)*" *|(?! *")[^${separator}\\n]*)`;
  return new RegExp(`^${cell}(?:[${separator}]${cell})*$`);
}

/** How many lines the row at `start` takes up, or null if its quotes never close. */
function lengthOfRow(lines: readonly string[], start: number, wellFormed: RegExp): number | null {
  let text = '';
  for (const [index, line] of lines.slice(start, start + MAX_LINES_PER_ROW).entries()) {
    text += index === 0 ? line : `\n${line}`;
    if (text.length > MAX_ROW_CHARS) return null;
    if (wellFormed.test(text)) return index + 1;
  }
  return null;
}

/** Excel's `="00123"` keeps a cell from being reformatted. */
function tidy(cell: string): string {
  const trimmed = cell.trim();
  return trimmed.startsWith('="') && trimmed.endsWith('"') ? trimmed.slice(2, -1) : trimmed;
}

/**
 * Splits lines into cells and drops rows that have none. Rows are delimited before csv-parse sees them,
 * because it would let one stray quote swallow the rest of the file.
 */
export function splitRows(lines: readonly string[], separator: string): Row[] {
  const wellFormed = wellFormedRow(separator);
  const rows: Row[] = [];
  const quoted: { row: Row; text: string }[] = [];
  for (let at = 0; at < lines.length;) {
    const line = lines[at] ?? '';
    const row: Row = { line: at + 1, cells: [], hasQuotes: line.includes('"') };
    const length = row.hasQuotes ? lengthOfRow(lines, at, wellFormed) : null;
    if (length === null) row.cells = line.split(separator).map(tidy);
    else quoted.push({ row, text: lines.slice(at, at + length).join('\n') });
    rows.push(row);
    at += length ?? 1;
  }
  const records = parseQuoted(
    quoted.map(({ text }) => text),
    separator,
  );
  for (const [index, { row }] of quoted.entries()) row.cells = records[index]?.map(tidy) ?? [];
  return rows.filter((row) => row.cells.some((cell) => cell !== ''));
}

function parseQuoted(texts: string[], separator: string): string[][] {
  // Spaces around quotes go first, since csv-parse's own trimming also takes tabs for padding.
  const padded = new RegExp(`(?<=^|[${separator}]) *("[^"]*(?:""[^"]*)*") *`, 'g');
  const unpadded = texts.map((text) => (/ "|" /.test(text) ? text.replace(padded, '$1') : text));
  return parse(unpadded.join('\n'), {
    delimiter: separator,
    record_delimiter: '\n',
    relax_quotes: true,
    relax_column_count: true,
  });
}
