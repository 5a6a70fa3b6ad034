import { cellsOf } from '../../../shared/documents/document';
import {
  captionOf,
  headsOf,
  inQuotes,
  isProse,
  isQuotable,
  lastHeading,
  type Line,
  type Noticed,
  type OpenedDocument,
} from './opened-document';
import { periodsIn, quarterIn } from './periods';
import { isUnderWholeCompany, wholeCompanyWords } from './whole-company';

const OUTLOOK_HEADING = /^(?:\S+ ){0,4}(?:outlook|guidance|targets)(?: \S+){0,4}$/i;
const FORECASTS =
  /\b(?:(?:is|are) (?:expected|projected) to|(?:we|company) (?:now |continues? to )?(?:expects?|anticipates?|forecasts?)|outlook:)/i;
export const HAS_FIGURE = /[$€£]\s?\d|\d ?(?:%|percent|cents)/;

const IS_PAST = /\b(?:was|were|had|totall?ed|increased|decreased|grew|rose|fell|declined)\b/i;
const WITHDRAWS =
  /\b(?:withdr[ae]w|suspend|no longer)\w*.{0,80}\b(?:guidance|outlook|forecast)|\b(?:guidance|outlook)\b.{0,80}\b(?:withdrawn|suspended|no longer)/i;
const SUPERSEDED = /\b(?:previous(?:ly)?|prior(?![- ]year)|original)\b/i;

/** What a trader looks for first in an outlook, in that order. */
export const MEASURES = {
  revenue: /(?<!costs? of )\b(?:revenues?|sales)\b/i,
  grossMargin: /\bgross margins?\b/i,
  earnings: /\b(?:EPS|earnings per share)\b/i,
};

/** Whether the line gives a figure for the whole company's measure. */
export function states(measure: RegExp, line: Line, document: OpenedDocument): boolean {
  const words = wholeCompanyWords(line, document);
  const figureAt = words.search(HAS_FIGURE);
  return (
    figureAt > 0 &&
    measure.test(words.slice(0, figureAt)) &&
    isQuotable(line) &&
    isUnderWholeCompany(line, document)
  );
}

/** A headline such as "Acme Raises Guidance" has the results under it too. */
const isUnderOutlook = (line: Line): boolean =>
  OUTLOOK_HEADING.test(lastHeading(line)) &&
  !/\b(?:results|highlights|reports|announces|raises|lowers|updates|reaffirms|exceeds?|beats?|above)\b/i.test(
    lastHeading(line),
  ) &&
  !IS_PAST.test(line.text);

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

export const hasOutlookSection = ({ lines }: OpenedDocument): boolean =>
  lines.some((line) => HAS_FIGURE.test(line.text) && isUnderOutlook(line));

const LEAD_IN = 8;

export interface Guidance {
  line: Line;
  period: string | null;
  /** The line before it that names the period. */
  leadIn: Line | undefined;
}

/** The first line of the outlook on that measure, unless the company has taken its outlook back. */
export function guidanceOn(measure: RegExp, document: OpenedDocument): Guidance | null {
  const line = outlookLines(document).find((one) => states(measure, one, document));
  if (!line || document.lines.some(({ text }) => WITHDRAWS.test(text))) return null;
  const above = document.lines
    .slice(Math.max(0, line.number - 1 - LEAD_IN), line.number - 1)
    .filter(({ section, heading }) => section === line.section && heading === line.heading);
  const introduces = ({ text }: Line): boolean =>
    !HAS_FIGURE.test(text) && (!isProse(line) || /outlook|guidance|targets|plans|:$/i.test(text));
  const [opening = ''] = line.text.split(HAS_FIGURE);
  if (
    SUPERSEDED.test(`${opening} ${above.findLast(introduces)?.text} ${captionOf(line)} ${lastHeading(line)}`)
  )
    return null;
  // A call has no headings, and its speaker may have turned to a segment some sentences ago.
  if (document.kind === 'transcript' && !/\btotal\b/i.test(opening) && !above.some(introduces)) return null;
  const own = periodsIn(line.text);
  const dated = own.length > 0 ? undefined : above.findLast(({ text }) => periodsIn(text).length > 0);
  if (dated && !introduces(dated)) return { line, period: null, leadIn: undefined };
  // The nearest words that name a period decide, and name none if they name several.
  const [period = null, other] =
    [line.text, dated?.text, line.heading, lastHeading(line)]
      .map((text) => periodsIn(text ?? ''))
      .find(({ length }) => length > 0) ?? [];
  return { line, period: other ? null : period, leadIn: dated };
}

/** A row reads as its label, its table's units and its cells, each with its head. */
function wordsOf(line: Line): string {
  if (isProse(line)) return inQuotes(line.text);
  const [[label = '', ...cells], heads] = [cellsOf(line.text), headsOf(line).slice(1)];
  const named = cells.flatMap((cell, index) =>
    cell === '' ? [] : heads[index] ? `${cell} (${heads[index]})` : cell,
  );
  const units = /\bin (?:millions|billions|thousands)\b/i.exec(line.heading ?? '')?.[0].toLowerCase();
  const lacksUnits = units && MEASURES.revenue.test(label) && !/%|illion|\d ?[BM]\b/.test(line.text);
  return `${label.replace(/ ?\([\d,]+\)/g, '')}${lacksUnits ? `, ${units},` : ''} ${named.join(', ')}.`;
}

const MOST_SHOWN = 2;

/** `margin` is the gross margin that was just reported, which tells which way a guided one points. */
export function outlookOf(document: OpenedDocument, margin: number | null): Noticed[] {
  const given = Object.values(MEASURES).flatMap((measure) => guidanceOn(measure, document) ?? []);
  const distinct = given.filter(
    ({ line }, index) => given.findIndex((other) => other.line === line) === index,
  );
  // A note of no known kind may be a broker's, or the user's own.
  const whose = document.kind === 'other' ? 'A document that you added gives this' : "The company's";
  return distinct.slice(0, MOST_SHOWN).map(({ line, period, leadIn }) => ({
    topic: 'outlook',
    text: `${whose} outlook${period ? ` for ${/^\w+[- ](?:fiscal )?(?:quarter|half)|^full.*year$/.test(period) ? 'the ' : ''}${period}` : ''}: ${wordsOf(line)}`,
    lines: leadIn ? [line, leadIn] : [line],
    lean:
      margin !== null &&
      quarterIn(period ?? '') !== null &&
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
  // Such a sentence's figures may be the change, or where it starts.
  if (gaps.length === 0 || /\b(?:increase|decrease|decline|grow|up|down|by)\b/i.test(text)) return 0;
  if (gaps.every((gap) => gap <= -1)) return -1;
  return /\bGAAP and\b/.test(text) && gaps.every((gap) => gap >= 1) ? 1 : 0;
}
