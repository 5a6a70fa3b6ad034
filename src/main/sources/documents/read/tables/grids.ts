import { textOfCells, type Cell, type Table } from '../pieces';
import { PERIOD, isPeriod, isTableNote } from '../wording';
import { isFigure, joinSigns } from './cells';
import { columnAt, columnsOf, spannedHeads, withStraysJoined } from './columns';
import { printedHeads } from './printed-heads';

/** Rows that share their column heads. */
export interface Grid {
  /** Titles and units that stand inside the table. */
  captions: string[];
  /** The first is over the labels. Empty if the table has none. */
  heads: string[];
  rows: string[];
  /** How many columns follow the labels. */
  width: number;
}

interface Row {
  label: string;
  /** Where the label ends. */
  labelRight?: number;
  cells: Cell[];
}

interface Part {
  head: Row[];
  body: Row[];
}

const MOST_HEAD_ROWS = 10;
/** A wider table is a picture or a layout, and lining it up would be slow. */
const MOST_COLUMNS = 60;

/** `(1)` may be a loss, or a footnote's mark in a head. */
const hasFigures = ({ label, cells }: Row): boolean =>
  cells.some(({ text }) =>
    /^\(\d\)$/.test(text)
      ? label !== '' && !cells.some((cell) => PERIOD.test(cell.text))
      : isFigure(text) || /[$€£]\d+[.,]\d/.test(text.slice(0, 20)),
  );

/** A row's first cell is its label if it starts left of where any row's second cell does, and of the figures. */
function labelled(rows: readonly Cell[][], isPrinted: boolean): Row[] {
  const figured = rows.filter((row) => row.slice(1).some(({ text }) => isFigure(text)));
  const full = figured.length > 0 ? figured : rows.filter((row) => row.length > 1);
  const edge = full.reduce((least, row) => Math.min(least, row[1]?.left ?? least), Infinity);
  const start = full.reduce((least, row) => Math.min(least, row[0]?.left ?? least), Infinity);
  return rows.map((row) => {
    const [first, ...cells] = row;
    // In a PDF the first column's head may end before its short figures start.
    const mayBeHead = isPrinted && cells.length > 0 && !cells.some(({ text }) => isFigure(text));
    const isLabel =
      first && first.left < edge && ((first.right <= edge && !mayBeHead) || first.left < (start + edge) / 2);
    const isAmount = first && isFigure(first.text) && first.left > (start + edge) / 2;
    return isLabel && !isAmount
      ? { label: first.text, labelRight: first.right, cells }
      : { label: '', cells: row };
  });
}

/** Whether a row with no figures, met below some that have them, starts new heads. */
function startsHeads({ label, cells }: Row): boolean {
  if (cells.length === 0 || cells.some(({ text }) => text.length > 70)) return false;
  return (
    label === '' ||
    isTableNote(label) ||
    cells.every(({ text }) => PERIOD.test(text) && !/\d years|\//.test(text))
  );
}

/** `Year ended June 30, 2024`, alone on a row, dates the rows below it. */
const isPeriodTitle = ({ label, cells }: Row): boolean =>
  cells.length === 0 && isPeriod(label) && /\d{4}/.test(label);

function partsOf(rows: readonly Row[]): Part[] {
  const figured = rows.map(hasFigures);
  if (!figured.includes(true)) {
    const isHeaded =
      rows.length > 2 && rows[0]?.cells.every(({ text }) => text.length < 40) && !rows[0].label.endsWith(':');
    return [{ head: rows.slice(0, isHeaded ? 1 : 0), body: rows.slice(isHeaded ? 1 : 0) }];
  }
  // Bare numbers with no label, at the very top, name models or maturities.
  const top = rows[figured.indexOf(true)] as Row;
  if (
    top.label === '' &&
    top.cells.length > 1 &&
    !top.cells.some(({ text }) => /[$€£%,.]/.test(text)) &&
    figured.lastIndexOf(true) > rows.indexOf(top)
  )
    figured[rows.indexOf(top)] = false;
  // In a table of words, a line with no label is a cell's second line, and not a new head.
  const isWordy =
    rows.filter(({ cells }, at) => figured[at] && cells.some(({ text }) => text.length > 22)).length >
    figured.filter(Boolean).length / 2;
  const parts: Part[] = [];
  for (let at = 0; at < rows.length;) {
    const row = rows[at] as Row;
    const ahead = figured.slice(at, at + MOST_HEAD_ROWS + 1).indexOf(true);
    const last = parts.at(-1);
    if (last && ahead > 0 && isPeriodTitle(row) && !rows.slice(at + 1, at + ahead).some(startsHeads)) {
      parts.push({ head: [row], body: [] });
      at++;
      continue;
    }
    if (
      last &&
      (ahead < 1 || !startsHeads(row) || (isWordy && !row.cells.every(({ text }) => isPeriod(text))))
    ) {
      last.body.push(row);
      at++;
      continue;
    }
    const above = rows.slice(at, at + (ahead < 0 ? 1 : ahead));
    // A label and words in the columns, under a complete head, is already a row.
    const worded = above.findIndex(
      (each, place) => place > 0 && each.label !== '' && each.cells.some(({ text }) => text.length > 45),
    );
    const head = above.slice(
      0,
      worded > 0 ? worded : above.findLastIndex(({ cells }) => cells.length > 0) + 1,
    );
    const titles = last?.body.splice(last.body.findLastIndex(({ cells }) => cells.length > 0) + 1) ?? [];
    parts.push({ head: [...titles, ...head], body: head.length === 0 ? [row] : [] });
    at += Math.max(head.length, 1);
  }
  return parts;
}

/** A lone head in mid-table, such as a second period, leaves the columns' own heads in force. */
function withEarlierHeads(head: readonly Row[], earlier: readonly Row[]): Row[] {
  if (head.some(({ cells }) => cells.length > 1) || !earlier.some(({ cells }) => cells.length > 1))
    return [...head];
  const titles = head.map(({ label, cells }) => ({
    label: `${label} ${textOfCells(cells)}`.trim(),
    cells: [],
  }));
  const isDated = titles.some(({ label }) => PERIOD.test(label));
  const kept = earlier.flatMap((row) => {
    if (row.cells.length > 1) return { ...row, label: isDated && PERIOD.test(row.label) ? '' : row.label };
    const text = `${row.label} ${textOfCells(row.cells)}`.trim();
    return isTableNote(text) || (row.cells.length > 0 && !(isDated && PERIOD.test(text))) ? row : [];
  });
  return [...titles, ...kept];
}

function gridOf({ head, body }: Part, isPrinted: boolean): Grid {
  const filled = body.map(({ cells }) => cells);
  const columns = isPrinted ? withStraysJoined(columnsOf(filled), filled) : columnsOf(filled);
  const captions: string[] = [];
  const corner: string[] = [];
  const headRows: Cell[][] = [];
  for (const { label, cells } of head) {
    if (label) (cells.length === 0 && headRows.length === 0 ? captions : corner).push(label);
    if (cells.length === 1 && isTableNote(textOfCells(cells))) captions.push(textOfCells(cells));
    else if (cells.length > 0) headRows.push(cells);
  }
  const notes = body.slice(0, 1).filter(({ label, cells }) => cells.length === 0 && isTableNote(label));
  captions.push(...notes.map(({ label }) => label));
  const rows = body.slice(notes.length).map(({ label, labelRight = 0, cells }) => {
    if (cells.length === 0) return label;
    const texts = columns.map(() => '');
    for (const cell of cells) {
      const at = columnAt(columns, cell);
      texts[at] = `${texts[at]} ${cell.text}`.trim();
    }
    // A long label can stand so close to its first figure that they were read as one.
    const [, words, figure = ''] = /^(.*) (\S+)$/.exec(label) ?? [];
    if (
      isPrinted &&
      words &&
      texts[0] === '' &&
      isFigure(figure) &&
      labelRight > (columns[0]?.right ?? 0) - 3
    )
      return rowText([words, figure, ...texts.slice(1)]);
    return rowText([label, ...texts]);
  });
  if (headRows.length === 0)
    return { captions: [...captions, ...corner], heads: [], rows, width: columns.length };
  return {
    captions,
    heads: [corner.join(' '), ...(isPrinted ? printedHeads : spannedHeads)(headRows, columns)],
    rows,
    width: columns.length,
  };
}

/** An empty cell keeps its place, so that the nth figure is always under the nth head. */
export const rowText = (cells: readonly string[]): string => cells.join(' | ').replace(/ {2,}/g, ' ').trim();

export function gridsOf({ rows, page }: Table): Grid[] {
  const joined = rows.map(joinSigns).filter((row) => row.length > 0);
  if (joined.some((row) => row.length > MOST_COLUMNS)) {
    return [{ captions: [], heads: [], rows: joined.map(textOfCells), width: 0 }];
  }
  let earlier: Row[] = [];
  return partsOf(labelled(joined, page !== null)).map(({ head, body }) => {
    earlier = withEarlierHeads(head, earlier);
    return gridOf({ head: earlier, body }, page !== null);
  });
}
