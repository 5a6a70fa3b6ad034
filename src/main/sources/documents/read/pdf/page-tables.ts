import type { Cell } from '../pieces';
import { isFigure } from '../tables/cells';
import { ITEM, NOTE, PERIOD, endsSentence, isStatementTitle, isTableNote } from '../wording';
import type { Line } from './lines';

export interface PrintedTable {
  /** The first of its lines, and the one after its last. */
  from: number;
  to: number;
  rows: Cell[][];
}

const MOST_LINES_BETWEEN_ROWS = 6;

/** A justified line can have wide gaps between its words, but they are all alike. */
function isJustified(cells: readonly Cell[], size: number): boolean {
  const gaps = cells.slice(1).map(({ left }, at) => left - (cells[at]?.right ?? 0));
  return (
    cells.filter(({ text }) => /^\p{Ll}+[,.]?$/u.test(text)).length > 2 &&
    Math.max(...gaps) - Math.min(...gaps) < size * 0.2
  );
}

const isRow = ({ cells, size }: Line): boolean =>
  cells.length > 1 &&
  !isJustified(cells, size) &&
  cells.some(
    ({ text, left }, at) =>
      at > 0 &&
      (isFigure(text) ||
        left - (cells[at - 1]?.right ?? 0) > size * 1.4 ||
        (text.length < 25 && PERIOD.test(text))),
  );

const hasFigures = ({ cells }: Line): boolean => cells.slice(1).some(({ text }) => isFigure(text));

/** Where the columns after the labels start. */
function edgeOf(rows: readonly Line[]): number {
  const figured = rows.filter(hasFigures);
  return Math.min(...(figured.length > 0 ? figured : rows).map(({ cells }) => cells[1]?.left ?? Infinity));
}

/** Puts a label that runs over several lines back on the row of its figures. */
function unwrapped(lines: readonly Line[], edge: number): Cell[][] {
  const rows: Cell[][] = [];
  lines.forEach((line, at) => {
    const cells = line.cells.map((cell) => ({ ...cell }));
    const [above, last, first] = [lines[at - 1], rows.at(-1), cells[0]];
    const label = last?.[0];
    if (
      !above ||
      !last ||
      !label ||
      !first ||
      label.left >= edge ||
      label.left > first.left + line.size * 4 ||
      line.y - above.y > line.size * 1.7
    ) {
      rows.push(cells);
      return;
    }
    const hasLabel = first.left < edge && !isFigure(first.text);
    const isHalfLine = line.y - above.y < line.size * 0.8;
    const goesOn =
      /^\p{Ll}/u.test(first.text) || /(?:,|\b(?:and|of|to|for|the|in|from|by|on|or|at))$/.test(label.text);
    const isNextItsRow = cells.length === 1 && (lines[at + 1]?.y ?? Infinity) - line.y < line.size * 0.8;
    if (last.length === 1 && !hasLabel && isHalfLine) last.push(...cells);
    else if (
      hasLabel &&
      !label.text.endsWith(':') &&
      (last.length === 1
        ? goesOn
        : cells.length === 1 && !isNextItsRow && (isHalfLine || /^\p{Ll}/u.test(first.text)))
    ) {
      label.text += ` ${first.text}`;
      last.push(...cells.slice(1));
    } else rows.push(cells);
  });
  return rows;
}

export function tablesOf(lines: readonly Line[], pageWidth: number): PrintedTable[] {
  const tables: PrintedTable[] = [];
  const rowAt = lines.map(isRow);
  for (let start = rowAt.indexOf(true); start >= 0; start = rowAt.indexOf(true, tables.at(-1)?.to)) {
    let to = start + 1;
    for (let at = to; at < lines.length && at - to <= MOST_LINES_BETWEEN_ROWS; at++) {
      const [line, above] = [lines[at] as Line, lines[at - 1] as Line];
      if (line.y < above.y || line.y - above.y > line.size * 5) break;
      if (rowAt[at]) {
        to = at + 1;
        continue;
      }
      const isWide =
        line.right - line.left > pageWidth * 0.62 &&
        !/^[\p{Ll}\d$]/u.test(lines[at + 1]?.cells.length === 1 ? '' : (lines[at + 1]?.text ?? ''));
      const isSentence =
        line.text.length > 45 &&
        (line.text.endsWith('.') || /\b(?:follow(?:s|ing)|table|were|was)\b/.test(line.text));
      const isTitle =
        (isStatementTitle(line.text) && /consolidated/i.test(line.text)) ||
        NOTE.test(line.text) ||
        (ITEM.test(line.text) && !/\s\d+$/.test(above.text));
      const next = lines[rowAt.indexOf(true, at)];
      // A line that stands apart, above new column heads, belongs to the next table.
      const isAboveHeads =
        line.left < pageWidth * 0.25 &&
        line.y - above.y > line.size * 1.7 &&
        hasFigures(above) &&
        next &&
        !hasFigures(next);
      if (isWide || isSentence || isTitle || isAboveHeads || line.isListed) break;
    }
    const edge = edgeOf(lines.slice(start, to).filter(isRow));
    let from = start;
    for (; from > (tables.at(-1)?.to ?? 0); from--) {
      const [line, below] = [lines[from - 1] as Line, lines[from] as Line];
      const gap = below.y - line.y;
      const isCentred = Math.abs(line.left + line.right - pageWidth) < pageWidth * 0.05;
      const isOverColumns =
        line.left > pageWidth * 0.2 &&
        (line.left + line.right) / 2 > edge - line.size * 3 &&
        ((!isCentred && gap < line.size * 1.8) || PERIOD.test(line.text));
      const isCorner = (isTableNote(line.text) || gap < line.size * 0.8) && from > 1;
      const startsLabel =
        from === start && hasFigures(below) && /^\p{Ll}/u.test(below.text) && line.right < edge;
      if (
        gap < 0 ||
        gap > line.size * 2.6 ||
        isStatementTitle(line.text) ||
        endsSentence(line.text) ||
        !(isOverColumns || isCorner || startsLabel)
      )
        break;
    }
    const last = lines[to];
    if (
      last &&
      last.right < edge &&
      /^\p{Ll}/u.test(last.text) &&
      last.y - (lines[to - 1]?.y ?? 0) < last.size * 1.5
    )
      to++;
    tables.push({ from, to, rows: unwrapped(lines.slice(from, to), edge) });
  }
  return tables;
}
