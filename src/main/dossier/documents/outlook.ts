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
import { periodIn } from './periods';

const OUTLOOK_HEADING = /^(?:\S+ ){0,4}(?:outlook|guidance|targets)(?: \S+){0,4}$/i;
const FORECASTS =
  /\b(?:(?:is|are) (?:expected|projected) to|(?:we|company) (?:now |continues? to )?(?:expects?|anticipates?|forecasts?)|outlook:)/i;
const HAS_FIGURE = /[$€£]\s?\d|\d ?(?:%|percent|cents)/;

/** What a trader looks for first in an outlook, in that order. Each must be the whole company's, not a segment's. */
const OPENS = String.raw`(?:^|[:,] |\b(?:expects?|anticipates?|forecasts?) )`;
export const MEASURES = {
  revenue: new RegExp(
    String.raw`${OPENS}(?:(?:total|net|consolidated|estimated|reported) )*(?:revenues?|sales)\b`,
    'i',
  ),
  grossMargin: new RegExp(String.raw`${OPENS}(?:(?:non-)?GAAP |and |adjusted )*gross margins?\b`, 'i'),
  earnings: new RegExp(
    String.raw`${OPENS}(?:(?:non-)?GAAP |and |adjusted |diluted )*(?:EPS|earnings per share)\b`,
    'i',
  ),
};

const lastHeading = ({ section }: Line): string => section?.split(' › ').at(-1) ?? '';
const isUnderOutlook = (line: Line): boolean => OUTLOOK_HEADING.test(lastHeading(line));

/** Every line of a release or a call that gives a figure for a coming period. An analyst's question is none. */
export function outlookLines({ lines }: OpenedDocument): Line[] {
  return lines.filter(
    (line) =>
      HAS_FIGURE.test(line.text) &&
      !/\banalyst\b/i.test(line.section ?? '') &&
      !line.text.includes('?') &&
      (isUnderOutlook(line) || (isProse(line) && FORECASTS.test(line.text))),
  );
}

const LEAD_IN = 4;

export interface Guidance {
  line: Line;
  period: string | null;
  /** The line before it that names the period. */
  leadIn: Line | undefined;
}

/** The first line of the outlook on that measure. */
export function guidanceOn(measure: RegExp, document: OpenedDocument): Guidance | null {
  const line = outlookLines(document).find((one) => measure.test(one.text) && isQuotable(one));
  if (!line) return null;
  const own = periodIn(line.text) ?? periodIn(line.heading ?? '');
  const leadIn = document.lines
    .slice(Math.max(0, line.number - 1 - LEAD_IN), line.number - 1)
    .findLast(
      (before) => before.section === line.section && /outlook|guidance|targets|plans/i.test(before.text),
    );
  const told = leadIn && periodIn(leadIn.text);
  return {
    line,
    period: own ?? told ?? periodIn(lastHeading(line)),
    leadIn: !own && told ? leadIn : undefined,
  };
}

/** A row reads as its label and its cells, each with its head where there are several. */
function wordsOf(line: Line): string {
  if (isProse(line)) return inQuotes(line.text);
  const [[label = '', ...cells], heads] = [cellsOf(line.text), headsOf(line).slice(1)];
  const named = cells.map((cell, index) =>
    cells.length > 1 && heads[index] ? `${cell} (${heads[index]})` : cell,
  );
  return `${label.replace(/ ?\([\d,]+\)/g, '')} ${named.join(', ')}.`;
}

const MOST_SHOWN = 2;

/** `margin` is the gross margin that was just reported, which tells which way a guided one points. */
export function outlookOf(document: OpenedDocument, margin: number | null): Noticed[] {
  const given = Object.values(MEASURES).flatMap((measure) => guidanceOn(measure, document) ?? []);
  const distinct = given.filter(
    ({ line }, index) => given.findIndex((other) => other.line === line) === index,
  );
  return distinct.slice(0, MOST_SHOWN).map(({ line, period, leadIn }) => ({
    topic: 'outlook',
    text: `The company's outlook${period ? ` for ${/^\w+[- ](?:fiscal )?quarter/.test(period) ? 'the ' : ''}${period}` : ''}: ${wordsOf(line)}`,
    lines: leadIn ? [line, leadIn] : [line],
    lean:
      margin !== null &&
      isProse(line) &&
      !MEASURES.revenue.test(line.text) &&
      MEASURES.grossMargin.test(line.text)
        ? marginLean(line.text, margin)
        : 0,
  }));
}

/** GAAP and adjusted margins differ, so only a gap that every guided figure shows counts. */
function marginLean(text: string, reported: number): Noticed['lean'] {
  const gaps = [...text.matchAll(/(\d\d(?:\.\d+)?) ?%/g)].map(([, percent]) => Number(percent) - reported);
  if (gaps.length === 0) return 0;
  if (gaps.every((gap) => gap <= -1)) return -1;
  return /\bGAAP and\b/.test(text) && gaps.every((gap) => gap >= 1) ? 1 : 0;
}
