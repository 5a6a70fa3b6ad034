import { stripVTControlCharacters } from 'node:util';
import type { Terminal } from '../terminal';

const widthOf = (text: string): number => stripVTControlCharacters(text).length;

/** Wraps painted text at the terminal's width. Later lines align under the end of `lead`. */
export function wrapped(lead: string, text: string, { columns }: Terminal): string[] {
  const indent = ' '.repeat(widthOf(lead));
  const lines: string[] = [];
  for (const word of text.split(' ').filter(Boolean)) {
    const line = lines.at(-1);
    if (line !== undefined && widthOf(line) + 1 + widthOf(word) <= columns)
      lines[lines.length - 1] = `${line} ${word}`;
    else lines.push(`${line === undefined ? lead : indent}${word}`);
  }
  return lines;
}

/** A paragraph that may hold a file's or a user's text. */
export function said(text: string, terminal: Terminal): string[] {
  return wrapped('', terminal.paint(text), terminal);
}

/** Aligns the cells in columns. The first row is the heading. */
export function tableLines(
  rows: readonly string[][],
  terminal: Terminal,
  rightAligned: number[] = [],
): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return rows.map((row, index) => {
    const cells = row.map((cell, column) =>
      cell[rightAligned.includes(column) ? 'padStart' : 'padEnd'](widths[column] ?? 0),
    );
    return terminal.paint(cells.join('  ').trimEnd(), index === 0 ? 'dim' : undefined);
  });
}
