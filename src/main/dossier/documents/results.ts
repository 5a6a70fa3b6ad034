import {
  inQuotes,
  isProse,
  isQuotable,
  type Line,
  type Noticed,
  type OpenedDocument,
} from './opened-document';
import { guidanceOn, MEASURES, outlookLines } from './outlook';
import { quarterIn } from './periods';

const AMOUNT = /\$(\d[\d,]*(?:\.(\d+))?) (billion|million)\b/i;
const RANGE = new RegExp(
  String.raw`${AMOUNT.source}(?:,? plus or minus (\d+(?:\.\d+)?)%| (?:to|and) (${AMOUNT.source}))?`,
  'i',
);

/** The word before it must not name a part of the business, as in "Data Center revenue". */
const WHOLE_REVENUE =
  /(?:^|\b(?:reported|reports|achieved|posted|delivered|announced|record|quarterly|quarter|Q[1-4]|total|consolidated) )(?:net )?(?:revenues?|sales)\b[^$]{0,110}\$/i;

/** A release and a call both open with the revenue. */
const OPENING_LINES = 45;

export function revenueLine(document: OpenedDocument): Line | undefined {
  const forecasts = new Set(outlookLines(document));
  const opening = document.lines
    .slice(0, OPENING_LINES)
    .filter((line) => isProse(line) && isQuotable(line) && !forecasts.has(line))
    .filter(({ text }) => WHOLE_REVENUE.test(text) && AMOUNT.test(text));
  // A headline's bullet says less than the sentence that follows it.
  return opening.find(({ text }) => text.endsWith('.')) ?? opening[0];
}

/** In millions, with how far its rounding could have moved it. */
function amountIn(text: string): { value: number; slack: number } {
  const [, digits = '', decimals = '', unit = ''] = AMOUNT.exec(text) ?? [];
  const scale = unit.toLowerCase() === 'billion' ? 1000 : 1;
  return { value: Number(digits.replaceAll(',', '')) * scale, slack: (scale * 10 ** -decimals.length) / 2 };
}

/** Further apart than this, the two figures are not of one period or one measure. */
const MOST_MISS = 1.35;

function againstOutlook(line: Line, latest: OpenedDocument, before: OpenedDocument): Noticed | null {
  const guidance = guidanceOn(MEASURES.revenue, before);
  const quarter = quarterIn(line.text) ?? quarterIn(latest.title);
  if (!guidance || quarter === null || quarterIn(guidance.period ?? '') !== quarter) return null;
  const [guided, , , , percent, upper] = RANGE.exec(guidance.line.text) ?? [];
  const reported = line.text.slice(line.text.search(WHOLE_REVENUE));
  // "Up $2.1 billion" and "from $30.0 billion" are not the quarter's revenue.
  if (
    !guided ||
    /\b(?:up|down|by|from|increased|decreased|rose|fell|grew) $/i.test(
      reported.slice(0, reported.indexOf('$')),
    )
  )
    return null;
  const [{ value, slack }, middle] = [amountIn(reported), amountIn(guided).value];
  if (Math.max(value / middle, middle / value) > MOST_MISS) return null;
  const band = (middle * Number(percent ?? 0)) / 100;
  const [low, high] = [middle - band, upper ? amountIn(upper).value : middle + band];
  const lean = value - slack > high ? 1 : value + slack < low ? -1 : 0;
  return {
    topic: 'results',
    text: `The quarter's revenue of ${AMOUNT.exec(reported)?.[0]} was ${['below', 'in line with', 'above'][lean + 1]} the company's own outlook of ${guided}.`,
    lines: [line, guidance.line],
    lean,
  };
}

const DATELINE = /^[A-Z][A-Z .]+,.{0,80}? (?:--|–|—) (?:\(.*?\) (?:--|–|—) )?/;
const RISES = /\b(?:up|increase[ds]?|grew|rose|growth)\b/i;
const FALLS = /\b(?:down|decrease[ds]?|fell|decline[ds]?)\b/i;

/** 0 when the words point both ways, or neither. */
export const directionOf = (text: string): Noticed['lean'] =>
  RISES.test(text) === FALLS.test(text) ? 0 : RISES.test(text) ? 1 : -1;

/** The latest revenue in the company's words, and how it stands against what the company had said a quarter before. */
export function resultsOf(latest: OpenedDocument, before: OpenedDocument | undefined): Noticed[] {
  const line = revenueLine(latest);
  if (!line) return [];
  const text = `The latest results: ${inQuotes(line.text.replace(DATELINE, '…'))}`;
  const compared = before && againstOutlook(line, latest, before);
  return [
    ...(compared ? [compared] : []),
    { topic: 'results', text, lines: [line], lean: directionOf(line.text) },
  ];
}
