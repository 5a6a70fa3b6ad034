import { inQuotes, isProse, type Line, type Noticed, type OpenedDocument } from './opened-document';
import { guidanceOn, HAS_FIGURE, MEASURES, outlookLines, states } from './outlook';
import { quarterIn } from './periods';
import { directionOf, wholeCompanyWords } from './whole-company';

const AMOUNT = /[$€£](\d+(?:,\d{3})*(?:\.(\d+))?) (billion|million)\b/i;
const RANGE = new RegExp(
  String.raw`${AMOUNT.source}(?:,? plus or minus (\d+(?:\.\d+)?)%| (?:to|and|[–-]) (${AMOUNT.source}))?`,
  'i',
);

const ANOTHER_PERIOD = /\b(?:expect\w*|guidance|outlook|will|six|nine|half|prior|previous|last|ago)\b/i;

/** A release and a call both open with the revenue. */
const OPENING_LINES = 45;

function openingLines(document: OpenedDocument): Line[] {
  const forecasts = new Set(outlookLines(document));
  return document.lines.slice(0, OPENING_LINES).filter((line) => !forecasts.has(line));
}

export function revenueLine(document: OpenedDocument): Line | undefined {
  const stated = openingLines(document).filter((line) => {
    const words = wholeCompanyWords(line, document);
    return (
      isProse(line) &&
      AMOUNT.test(words) &&
      !ANOTHER_PERIOD.test(words.split(AMOUNT)[0] ?? '') &&
      states(MEASURES.revenue, line, document)
    );
  });
  // A headline's bullet says less than the sentence that repeats it. Another amount may be a segment's.
  const amountOf = (line: Line | undefined): string | undefined => AMOUNT.exec(line?.text ?? '')?.[0];
  return (
    stated.find((line) => line.text.endsWith('.') && amountOf(line) === amountOf(stated[0])) ?? stated[0]
  );
}

/** Results that can't be quoted still overtake those of the quarter before. */
export const givesResults = (document: OpenedDocument): boolean =>
  document.kind === 'release'
    ? openingLines(document).some(
        ({ text }) =>
          /\b(?:revenues?|sales|net (?:income|loss|profit|earnings))\b/i.test(text) && HAS_FIGURE.test(text),
      )
    : document.kind === 'transcript' || revenueLine(document) !== undefined;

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
  const reported = wholeCompanyWords(line, latest);
  const [lead = ''] = reported.split(AMOUNT);
  const rest = guidance.line.text.replace(guided ?? '', '');
  // "Up $2.1 billion" is not the quarter's revenue, and a figure left over may be a bound that was not understood.
  if (
    !guided ||
    /\b(?:up|down|by|from|increased|decreased|rose|fell|grew|declined|(?:crease|growth) of) $/i.test(lead) ||
    /[$€£%±]|\b(?:from|by|adjusted|non-GAAP)\b/i.test(rest)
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

/** The latest revenue in the company's words, and how it stands against what the company had said a quarter before. */
export function resultsOf(latest: OpenedDocument, before: OpenedDocument | undefined): Noticed[] {
  const line = revenueLine(latest);
  if (!line) return [];
  const text = `The latest results: ${inQuotes(line.text.replace(DATELINE, '…'))}`;
  const compared = before && againstOutlook(line, latest, before);
  return [
    ...(compared ? [compared] : []),
    { topic: 'results', text, lines: [line], lean: directionOf(line, latest) },
  ];
}
