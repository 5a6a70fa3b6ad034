import type { Row } from '../table/rows';

/** The median number of cells up to the last filled one. */
export function usualWidth(rows: readonly Row[]): number {
  const widths = rows.map((row) => row.cells.findLastIndex(Boolean) + 1).toSorted((a, b) => a - b);
  return widths[Math.floor(widths.length / 2)] ?? 0;
}
