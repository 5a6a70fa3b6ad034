import type { Cell } from '../pieces';
import { isFigure } from '../tables/cells';
import { byBaseline, lineOf, splitFigures, type Line, type Run } from './lines';

const FEWEST_LINES = 4;

const isProse = ({ text }: Cell): boolean => text.length > 25 && text.split(' ').length > 3;

/** Where the left column ends, if prose flows down one with something else beside it. */
function gutterOf(lines: readonly Line[], width: number): number | null {
  const left = lines.flatMap(({ cells: [first], y }) =>
    first && first.left < width * 0.25 ? { ...first, y } : [],
  );
  // A label in a table may run to a second line, but seldom to a third.
  const flowing = left.filter(
    (cell, at) =>
      isProse(cell) &&
      cell.right < width * 0.75 &&
      /^\p{Ll}/u.test(cell.text) &&
      /^\p{Ll}/u.test(left[at + 1]?.text ?? ''),
  );
  const edge = Math.max(...flowing.map(({ right }) => right));
  const full = flowing.filter(({ right }) => right > edge * 0.85);
  if (full.length < FEWEST_LINES) return null;
  const beside = lines
    .filter(({ y }) => y >= (full[0]?.y ?? 0) && y <= (full.at(-1)?.y ?? 0))
    .flatMap(({ cells }) => cells.find((cell) => cell.left > edge) ?? [])
    .filter(({ text }) => !isFigure(text));
  return beside.length < FEWEST_LINES ? null : Math.min(...beside.map((cell) => cell.left)) - 2;
}

/** A row of a table that is as wide as both columns. */
const isWideRow = ({ cells: [label, ...rest] }: Line, gutter: number): boolean =>
  label !== undefined &&
  label.left < gutter &&
  rest.length > 1 &&
  (rest.at(-1)?.left ?? 0) > gutter &&
  rest.every(({ text }) => isFigure(text) || /^(?:[$€£%)]|(?:FY ?)?\d{2,4}[AE]?)$/.test(text));

/** The page's lines: down the left column and then the right, between the lines that cross both. */
export function linesOf(pageRuns: readonly Run[], width: number): Line[] {
  const rows = byBaseline(pageRuns.flatMap(splitFigures));
  const lines = rows.map(lineOf);
  const gutter = gutterOf(lines, width);
  if (gutter === null) return lines;
  const bands: Run[][][] = [];
  let band: [Run[], Run[]] | null = null;
  for (const [at, row] of rows.entries()) {
    if (
      isWideRow(lines[at] as Line, gutter) ||
      row.some(({ left, right }) => left < gutter && right > gutter + 4)
    ) {
      bands.push([row]);
      band = null;
      continue;
    }
    if (!band) bands.push((band = [[], []]));
    for (const run of row) band[run.left < gutter ? 0 : 1].push(run);
  }
  return bands.flat().flatMap((runs) => byBaseline(runs).map(lineOf));
}
