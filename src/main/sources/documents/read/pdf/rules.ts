import { getResolvedPDFJS, type getDocumentProxy } from 'unpdf';
import type { Span } from '../pieces';
import { isFigure } from '../tables/cells';
import type { Line } from './lines';

type Page = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>['getPage']>>;

/** A horizontal line that is drawn on the page. */
interface Rule extends Span {
  y: number;
}

const THICKEST = 2.5;
/** A table's border is drawn cell by cell. Pieces closer than this are one rule. */
const SEAM = 1.2;

const hasWordsOverColumns = ({ cells }: Line, width: number): boolean =>
  cells.some(({ left }) => left > width * 0.25) &&
  !cells.some(({ text }) => isFigure(text) && !/^\(\d\)$/.test(text));

/** Finding the rules is slow, and only heads on several lines need them. */
export function hasStackedHeads(lines: readonly Line[], width: number): boolean {
  return lines.some((line, at) => {
    const above = lines[at - 1];
    return (
      above && line.cells.length > 2 && hasWordsOverColumns(line, width) && hasWordsOverColumns(above, width)
    );
  });
}

async function rulesOf(page: Page): Promise<Rule[]> {
  const { OPS, Util } = await getResolvedPDFJS();
  const { fnArray, argsArray } = await page.getOperatorList();
  const saved: number[][] = [];
  let matrix: number[] = page.getViewport({ scale: 1 }).transform;
  const pieces: Rule[] = [];
  fnArray.forEach((operator, at) => {
    const given = argsArray[at];
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(matrix);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) matrix = saved.pop() ?? matrix;
    if (operator === OPS.transform) matrix = Util.transform(matrix, given);
    if (operator === OPS.paintFormXObjectBegin && given[0]) matrix = Util.transform(matrix, given[0]);
    if (operator !== OPS.constructPath || given[0] === OPS.endPath || !given[2]) return;
    const box: [number, number, number, number] = [Infinity, Infinity, -Infinity, -Infinity];
    Util.axialAlignedBoundingBox(given[2], matrix, box);
    const [left, top, right, bottom] = box;
    if (bottom - top < THICKEST && right - left > bottom - top)
      pieces.push({ left, right, y: Math.round(top) });
  });
  const rules: Rule[] = [];
  for (const piece of pieces.sort((a, b) => a.y - b.y || a.left - b.left)) {
    const last = rules.at(-1);
    if (last?.y === piece.y && piece.left < last.right + SEAM) last.right = Math.max(last.right, piece.right);
    else rules.push(piece);
  }
  return rules;
}

/** Gives each head the rule that is drawn under it alone, which shows the columns that it spans. */
export async function markRules(page: Page, lines: readonly Line[], width: number): Promise<void> {
  const rules = await rulesOf(page);
  lines.forEach((line, at) => {
    if (!hasWordsOverColumns(line, width)) return;
    const { y, size, cells } = line;
    const floor = Math.min(y + size * 1.2, lines[at + 1]?.y ?? Infinity);
    const under = rules.filter((rule) => rule.y > y - 1 && rule.y < floor);
    for (const cell of cells) {
      const rule = under.find(({ left, right }) => left < cell.left + 2 && right > cell.right - 2);
      const isShared =
        rule && cells.some((other) => other !== cell && other.left < rule.right && other.right > rule.left);
      // One that is no wider than the words only underlines them.
      if (rule && !isShared && rule.right - rule.left > cell.right - cell.left + 1) cell.rule = rule;
    }
  });
}
