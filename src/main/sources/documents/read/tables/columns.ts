import type { Cell } from '../pieces';
import { PERIOD, UNITS } from '../wording';

export type Span = Pick<Cell, 'left' | 'right'>;

const overlap = (a: Span, b: Span): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);
const middle = ({ left, right }: Span): number => (left + right) / 2;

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

/** The column that the cell overlaps most, or else the nearest. */
export function columnAt(columns: readonly Span[], cell: Span): number {
  const overlaps = columns.map((column) => overlap(column, cell));
  return overlaps.indexOf(Math.max(...overlaps));
}

/** In HTML a head says which columns it spans. */
function spannedHeads(row: readonly Cell[], columns: readonly Span[]): string[] {
  return columns
    .map((column) => row[columnAt(row, column)])
    .map((cell, at) => (cell && overlap(cell, columns[at] ?? cell) > 0 ? cell.text : ''));
}

/** Figures keep to the right of their column, which so reaches further left than they do. */
function widened(columns: readonly Span[]): Span[] {
  return columns.map(({ left, right }, at) => {
    const [before, after] = [columns[at - 1], columns[at + 1]];
    const room = before ? right - before.right : after ? after.right - right : 0;
    return { left: Math.min(left, right - Math.min(room * 0.8, 70)), right };
  });
}

/** `2024 2023 2024 2023` under two heads is two groups, wherever the heads stand. */
function evenGroups(row: readonly Cell[], below: readonly string[]): string[] | null {
  const size = below.length / row.length;
  if (row.length < 2 || size < 2 || !Number.isInteger(size)) return null;
  if (!below.every((head, at) => head !== '' && head === below[at % size])) return null;
  return below.map((_, at) => row[Math.floor(at / size)]?.text ?? '');
}

/** In a PDF a head is centred over its columns, and may be narrower than they are. */
function centredHeads(row: readonly Cell[], columns: readonly Span[], below: readonly string[]): string[] {
  const even = evenGroups(row, below);
  if (even) return even;
  const heads = columns.map(() => '');
  const homes = row.map((cell) => columnAt(columns, cell));
  let free = 0;
  row.forEach((cell, place) => {
    const home = homes[place] ?? 0;
    const own = columns[home] ?? cell;
    const width = own.right - own.left;
    const isAstride = columns.some((column, at) => at !== home && overlap(column, cell) > width * 0.15);
    const isOffCentre = cell.right > own.right + width * 0.3 || cell.right < own.right - width * 0.7;
    const repeats = below.filter((head) => head === below[home]).length > 1;
    const spans =
      below[home] !== '' &&
      (isAstride ||
        isOffCentre ||
        repeats ||
        PERIOD.test(cell.text) ||
        /^(?:19|20)\d\d$/.test(below[home] ?? '') ||
        UNITS.test(cell.text));
    let best = { from: home, to: home, miss: Infinity };
    for (let from = home; spans && from >= free; from--) {
      for (let to = home; to < (homes[place + 1] ?? columns.length); to++) {
        const group = below.slice(from, to + 1);
        // Two columns of one group never have the same head.
        if (group.includes('') || new Set(group).size < group.length) break;
        const centre = ((columns[from]?.left ?? 0) + (columns[to]?.right ?? 0)) / 2;
        const miss = Math.max(Math.abs(centre - middle(cell)), width * 0.3) - (to - from) * 0.01;
        if (miss < best.miss) best = { from, to, miss };
      }
    }
    for (let at = best.from; at <= best.to; at++) heads[at] = `${heads[at]} ${cell.text}`.trim();
    free = best.to + 1;
  });
  return heads;
}

/** Each column's whole head, read down the rows: `Three Months Ended June 30, 2024`. */
export function headsOf(rows: readonly Cell[][], columns: readonly Span[], isPrinted: boolean): string[] {
  const wide = widened(columns);
  return rows.reduceRight(
    (below, row) => {
      const heads = isPrinted ? centredHeads(row, wide, below) : spannedHeads(row, columns);
      return below.map((head, at) => `${heads[at] ?? ''} ${head}`.trim());
    },
    columns.map(() => ''),
  );
}
