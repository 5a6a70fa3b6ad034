import type { Cell, Span } from '../pieces';

const STRAY_POINTS = 20;

export const overlap = (a: Span, b: Span): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);

/** The fullest rows come first, so that a cell which lies across two columns does not make one of them. */
export function columnsOf(rows: readonly Cell[][]): Span[] {
  const columns: Span[] = [];
  for (const row of rows.toSorted((a, b) => b.length - a.length)) {
    for (const { left, right } of row) {
      const [met, other] = columns.filter((column) => overlap(column, { left, right }) > 0);
      if (!met) columns.push({ left, right });
      else if (!other)
        Object.assign(met, { left: Math.min(met.left, left), right: Math.max(met.right, right) });
    }
  }
  return columns.sort((a, b) => a.left - b.left);
}

/** Printed figures of one column may not line up. Neighbours that stand close and never share a row are one. */
export function withStraysJoined(columns: readonly Span[], rows: readonly Cell[][]): Span[] {
  const joined: Span[] = [];
  for (const column of columns) {
    const last = joined.at(-1);
    const isStray =
      last &&
      column.right - last.right < STRAY_POINTS &&
      !rows.some((row) => [last, column].every((each) => row.some((cell) => overlap(cell, each) > 0)));
    if (isStray) last.right = column.right;
    else joined.push({ ...column });
  }
  return joined;
}

/** The column that the cell overlaps most, or else the nearest. */
export function columnAt(columns: readonly Span[], cell: Span): number {
  const overlaps = columns.map((column) => overlap(column, cell));
  return overlaps.indexOf(Math.max(...overlaps));
}

/** In HTML a head says which columns it spans. */
export function spannedHeads(rows: readonly Cell[][], columns: readonly Span[]): string[] {
  return columns.map((column) =>
    rows
      .flatMap((row) => row[columnAt(row, column)] ?? [])
      .filter((cell) => overlap(cell, column) > 0)
      .map(({ text }) => text)
      .join(' '),
  );
}
