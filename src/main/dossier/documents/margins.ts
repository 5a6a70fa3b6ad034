import { listed } from '../../../shared/figures';
import {
  cellsOf,
  headsOf,
  inQuotes,
  isProse,
  isQuotable,
  type Line,
  type Noticed,
  type OpenedDocument,
} from './opened-document';
import { outlookLines } from './outlook';
import { columnOf } from './periods';
import { directionOf } from './results';

const GROSS = /^(?:total )?gross (?:margin|profit)(?: percentage)?$/i;
const REVENUE = /^(?:total )?(?:net )?(?:revenues?|sales)(?: to customers|, net.*)?$/i;

const labelOf = ({ text }: Line): string => cellsOf(text)[0] ?? '';

interface Margin {
  head: string;
  percent: number;
  /** With its formula, if it was worked out. */
  written: string;
}

/** The columns of the row's first span of time, newest first; none if their order can't be told. */
function columnsOf(row: Line): { index: number; head: string }[] {
  const heads = headsOf(row);
  if (heads.length !== cellsOf(row.text).length) return [];
  const dated = heads.flatMap((head, index) => {
    const column = index > 0 && columnOf(head);
    return column ? [{ ...column, index, head }] : [];
  });
  const alike = dated.filter(({ span }) => span === dated[0]?.span);
  const isClear = new Set(alike.map(({ order }) => order)).size === alike.length;
  return isClear ? alike.sort((a, b) => b.order - a.order) : [];
}

const digitsOf = (cell = ''): string | undefined =>
  /^\$? ?(\d[\d,]*(?:\.\d+)?)$/.exec(cell)?.[1]?.replaceAll(',', '');

function marginsIn(row: Line, revenue: Line | undefined): Margin[] {
  const margins = columnsOf(row).map(({ index, head }): Margin | null => {
    const cell = cellsOf(row.text)[index] ?? '';
    if (/^\d\d?(?:\.\d+)? ?%$/.test(cell)) return { head, percent: Number.parseFloat(cell), written: cell };
    const [profit, sales] = [digitsOf(cell), digitsOf(cellsOf(revenue?.text ?? '')[index])];
    const percent = Number(((Number(profit) / Number(sales)) * 100).toFixed(1));
    return percent > 0 && percent < 100
      ? { head, percent, written: `${percent.toFixed(1)}% [=${profit}/${sales}*100]` }
      : null;
  });
  return margins.every((margin) => margin !== null) ? margins : [];
}

/** A smaller change than this, in points, says nothing either way. */
const TELLING = 0.5;

const periodOf = ({ head }: Margin): string =>
  /^(?:Q\d|FY|20)/.test(head)
    ? head
    : `the ${/^[A-Z][a-z]+\.? \d/.test(head) ? 'period to ' : ''}${head.replace(/ (?:Amount|\(Unaudited\))$/i, '').replace(/\b(?:[A-Z]{4,}|Three|Six|Nine|Twelve|Thirteen|Months|Weeks|Quarter|Years?|Ended)\b/g, (word) => word.toLowerCase())}`;

export type MarginNoticed = Noticed & { percent: number | null };

function fromTable({ lines }: OpenedDocument): MarginNoticed | null {
  for (const row of lines.filter((line) => !isProse(line) && GROSS.test(labelOf(line)))) {
    const revenue = lines
      .slice(0, row.number)
      .findLast(
        (line) => line.heading === row.heading && REVENUE.test(labelOf(line)) && /\d/.test(line.text),
      );
    const [now, ...earlier] = marginsIn(row, revenue);
    if (!now || !earlier[0]) continue;
    const changes = earlier.map(({ percent }) => now.percent - percent);
    const lean = changes.every((change) => change >= TELLING)
      ? 1
      : changes.every((change) => change <= -TELLING)
        ? -1
        : 0;
    const adjusted = /non-GAAP|adjusted/i.test(row.heading ?? '') ? 'The adjusted gross' : 'Gross';
    const before = listed(earlier.map((margin) => `${margin.written} in ${periodOf(margin)}`));
    return {
      topic: 'margins',
      text: `${adjusted} margin ${['fell to', 'was', 'rose to'][lean + 1]} ${now.written} in ${periodOf(now)}, ${lean === 0 ? 'against' : 'from'} ${before}.`,
      lines: revenue && now.written.includes('=') ? [row, revenue] : [row],
      lean,
      percent: now.percent,
    };
  }
  return null;
}

function fromProse(document: OpenedDocument): MarginNoticed | null {
  const forecasts = new Set(outlookLines(document));
  const line = document.lines.find(
    (one) =>
      isProse(one) &&
      isQuotable(one) &&
      !forecasts.has(one) &&
      /^(?:GAAP |Company |Our |Total )?gross margins? [^?]*\d ?%/i.test(one.text),
  );
  if (!line) return null;
  return {
    topic: 'margins',
    text: `On its margin: ${inQuotes(line.text)}`,
    lines: [line],
    lean: directionOf(line.text),
    percent: null,
  };
}

/** How the gross margin has moved, from the first table that shows it beyond doubt, or else in the company's words. */
export const marginOf = (document: OpenedDocument): MarginNoticed | null =>
  fromTable(document) ?? fromProse(document);
