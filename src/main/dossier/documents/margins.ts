import { cellsOf } from '../../../shared/documents/document';
import { listed } from '../../../shared/figures';
import {
  captionOf,
  headsOf,
  inQuotes,
  isProse,
  lastHeading,
  type Line,
  type Noticed,
  type OpenedDocument,
} from './opened-document';
import { MEASURES, outlookLines, states } from './outlook';
import { columnOf } from './periods';
import { directionOf, isGeneral, isUnderWholeCompany } from './whole-company';

const GROSS = /^(?:total )?gross (?:margin|profit)(?: percentage)?$/i;
const REVENUE = /^(?:total )?(?:net )?(?:revenues?|sales)(?: to customers|, net.*)?$/i;
/** Such a table's margin is not the one that was reported. */
const UNREPORTED = /\b(?:non-GAAP|adjusted|growth|outlook|guidance|targets|expect\w*|estimated)\b/i;

const labelOf = ({ text }: Line): string => cellsOf(text)[0] ?? '';

interface Margin {
  head: string;
  percent: number;
  /** With its formula, if it was worked out. */
  written: string;
}

/** The columns of the quarter, or else of the row's first span of time, newest first; none if their order can't be told. */
function columnsOf(row: Line): { index: number; head: string }[] {
  const heads = headsOf(row);
  if (heads.length !== cellsOf(row.text).length) return [];
  const dated = heads.flatMap((head, index) => {
    const column = index > 0 && columnOf(head);
    return column ? [{ ...column, index, head }] : [];
  });
  const first = dated.find(({ span }) => /three|thirteen|\b13\b|quarter/i.test(span)) ?? dated[0];
  const alike = dated.filter(({ span }) => span === first?.span);
  const isClear = new Set(alike.map(({ order }) => order)).size === alike.length;
  return isClear ? alike.sort((a, b) => b.order - a.order) : [];
}

const digitsOf = (cell = ''): string | undefined =>
  /^[$€£]? ?(\d+(?:,\d{3})*(?:\.\d+)?)$/.exec(cell)?.[1]?.replaceAll(',', '');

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
    : `the ${/^[A-Z][a-z]+\.? \d/.test(head) ? 'period to ' : ''}${head.replace(/ (?:Amount|\(Unaudited\))$/i, '').replace(/\b(?:[A-Z]{4,}|First|Second|Third|Fourth|Three|Six|Nine|Twelve|Thirteen|Months|Weeks|Quarter|Years?|Ended)\b/g, (word) => word.toLowerCase().replace('years', 'year'))}`;

export type MarginNoticed = Noticed & { percent: number | null };

function fromTable(document: OpenedDocument): MarginNoticed | null {
  const { lines } = document;
  for (const row of lines.filter((line) => !isProse(line) && GROSS.test(labelOf(line)))) {
    const table = lines
      .slice(0, row.number)
      .filter(({ heading, section }) => heading === row.heading && section === row.section);
    // Only the row above the costs is all of the revenue.
    const revenue = table.findLast(
      (line, at) =>
        REVENUE.test(labelOf(line)) && /^(?:total )?(?:costs?|gross)\b/i.test(table[at + 1]?.text ?? ''),
    );
    const [now, ...earlier] = marginsIn(row, revenue);
    if (!now || !earlier[0] || !isUnderWholeCompany(row, document)) continue;
    const caption = captionOf(row);
    // A table far below its heading may be a segment's.
    if (!caption.includes(lastHeading(row))) continue;
    const place = `${caption} ${headsOf(row)[0]} ${now.head}`;
    const labels = table.filter(({ text }) => !text.includes('|')).map(({ text }) => text);
    if (
      !isGeneral(place, document) ||
      UNREPORTED.test(`${row.section} ${place} ${labels.at(-1)}`.replaceAll(document.title, ''))
    )
      continue;
    const changes = earlier.map(({ percent }) => now.percent - percent);
    const lean = changes.every((change) => change >= TELLING)
      ? 1
      : changes.every((change) => change <= -TELLING)
        ? -1
        : 0;
    const before = listed(earlier.map((margin) => `${margin.written} in ${periodOf(margin)}`));
    return {
      topic: 'margins',
      text: `Gross margin ${['fell to', 'was', 'rose to'][lean + 1]} ${now.written} in ${periodOf(now)}, ${lean === 0 ? 'against' : 'from'} ${before}.`,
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
      !forecasts.has(one) &&
      /^[^$€£?]*\d ?%/.test(one.text) &&
      !/\b(?:expect|will|guidance|outlook)/i.test(one.text) &&
      states(MEASURES.grossMargin, one, document),
  );
  if (!line) return null;
  return {
    topic: 'margins',
    text: `On its margin: ${inQuotes(line.text)}`,
    lines: [line],
    lean: directionOf(line, document),
    percent: null,
  };
}

/** How the gross margin has moved, from the first table that shows it beyond doubt, or else in the company's words. */
export const marginOf = (document: OpenedDocument): MarginNoticed | null =>
  fromTable(document) ?? fromProse(document);
