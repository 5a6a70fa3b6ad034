import { textOfCells, tidy, type Cell } from '../pieces';
import { MARKER } from '../wording';

/** A stretch of text in one font. `y` is its baseline, counted down the page. */
export interface Run extends Cell {
  y: number;
  size: number;
  font: string;
}

export interface Line extends Cell {
  y: number;
  size: number;
  cells: Cell[];
  /** The fonts of its words. */
  fonts: string[];
  /** It starts with a bullet or a list's number. */
  isListed: boolean;
}

/** In ems. Words stand closer than this, and cells further apart. */
const CELL_GAP = 0.85;
const FIGURE_GAP = 0.3;
const WORD_GAP = 0.12;

/** pdf.js joins figures that stand close into one run, whose width is then shared out by characters. */
export function splitFigures(run: Run): Run[] {
  if (!/^[\d\s$€£(),.%—–-]+$/.test(run.text) || !/[\d)%—] +[$€£(\d—]/.test(run.text)) return [run];
  const each = (run.right - run.left) / run.text.length;
  return [...run.text.matchAll(/\S+/g)].map(({ 0: text, index }) => ({
    ...run,
    text,
    left: run.left + index * each,
    right: run.left + (index + text.length) * each - each / 2,
  }));
}

export function lineOf(unsorted: Run[]): Line {
  const runs = unsorted.sort((a, b) => a.left - b.left);
  const main = runs.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  const cells: Cell[] = [];
  let previous: Run | undefined;
  for (const run of runs) {
    // Some printers make bold by striking twice.
    if (previous?.text === run.text && run.left - previous.left < (run.right - run.left) * 0.3) continue;
    const last = cells.at(-1);
    const gap = last ? (run.left - last.right) / main.size : Infinity;
    const isRaised =
      run.size < main.size * 0.85 && run.y < main.y - main.size * 0.15 && /^\d{1,2}(?:,\d)*$/.test(run.text);
    // A footnote's number must not become a figure's last digit.
    const text = isRaised ? `(${run.text})` : run.text;
    const areFigures =
      last &&
      /^[^\p{L}]*[\d)%—]$/u.test(last.text) &&
      /^[$€£]|^[(—\d][^\p{L}]*$/u.test(text) &&
      !isRaised &&
      !/^\(\d\)$/.test(text);
    const isSign = /^[$€£]$/.test(text) && last && /^[^\p{L}]*$/u.test(last.text);
    if (!last || isSign || gap > (areFigures ? FIGURE_GAP : CELL_GAP))
      cells.push({ text, left: run.left, right: run.right });
    else
      Object.assign(last, {
        text: last.text + (gap > WORD_GAP || isRaised ? ' ' : '') + text,
        right: Math.max(last.right, run.right),
      });
    previous = run;
  }
  for (const cell of cells) cell.text = tidy(cell.text);
  const [first, second] = cells;
  const isListed =
    MARKER.test(first?.text.split(' ')[0] ?? '') &&
    (/^(?:[•●▪◦]|\(\d\) \p{Lu})/u.test(first?.text ?? '') ||
      (cells.length === 2 && MARKER.test(first?.text ?? '') && /\p{L}{2}/u.test(second?.text ?? '')));
  const whole = { text: textOfCells(cells), left: first?.left ?? 0, right: cells.at(-1)?.right ?? 0 };
  const isProse =
    (isListed && cells.length === 2 && MARKER.test(first?.text ?? '')) ||
    (cells.length === 2 &&
      /^(?:item|note) ?\d+\w?(?:\.\d+)?[.:]?$/i.test(first?.text ?? '') &&
      /\p{L}/u.test(second?.text ?? ''));
  const fonts = runs.filter(({ text }) => /\p{L}{2}/u.test(text)).map(({ font }) => font);
  return { ...whole, y: main.y, size: main.size, cells: isProse ? [whole] : cells, fonts, isListed };
}

export function byBaseline(runs: readonly Run[]): Run[][] {
  const groups: { y: number; size: number; runs: Run[] }[] = [];
  for (const run of runs.toSorted((a, b) => a.y - b.y)) {
    const last = groups.at(-1);
    const isSmaller = last && Math.min(last.size, run.size) < Math.max(last.size, run.size) * 0.85;
    // Some printers set a currency's sign well off the line of its figure.
    const isLoose = isSmaller || run.text === '$' || last?.runs.at(-1)?.text === '$';
    if (last && run.y - last.y < Math.max(last.size, run.size) * (isLoose ? 0.6 : 0.35)) {
      last.runs.push(run);
      if (run.size > last.size) Object.assign(last, { y: run.y, size: run.size });
    } else groups.push({ y: run.y, size: run.size, runs: [run] });
  }
  return groups.map((group) => group.runs);
}
