import type { Quote } from '../../../shared/documents/document';
import type { FigureContext } from './parsed-sentence';
import { figuresOf, headsOf, quoted, type PassageFigure } from './passage-figures';
import { anywhere, closing, oneOf } from './patterns';
import { FALL, HEDGE, RISE } from './vocabulary';

const [UP, DOWN] = [
  `${RISE}|increas(?:es|ing)|improved|expanded|widened|higher`,
  `${FALL}|narrowed|compressed|lower`,
];
const [RISES, FALLS] = [anywhere(UP), anywhere(DOWN)];
const arrived = (words: string): RegExp =>
  closing(`${oneOf(words)}(?: \\p{L}+ly| from \\S+(?: [mb]illion)?)? to(?: ${oneOf(HEDGE)})?`);
const [ROSE_TO, FELL_TO] = [arrived(UP), arrived(DOWN)];

/** "Rose to 73%" needs a passage that tells of a rise, or a row with a lower value. One that is silent has no objection. */
function goesSameWay(quote: Quote, own: PassageFigure, { wording }: FigureContext): boolean {
  const arrival = Number(ROSE_TO.test(wording.lead)) - Number(FELL_TO.test(wording.lead));
  const way = arrival || (own.sense === 'size' && /percent|points/.test(own.written) ? wording.direction : 0);
  if (way === 0 || (arrival && own.value < 0)) return true;
  const isRow = quote.text.includes('|');
  const words = isRow ? quote.text.slice(own.label.length) : quote.text;
  const [rises, falls] = [RISES.test(words), FALLS.test(words)];
  if (rises || falls) return way > 0 ? rises : falls;
  const others = (isRow ? figuresOf(quote) : []).filter(
    ({ value, written }) =>
      written === own.written && value !== own.value && Math.abs(Math.log10(Math.abs(value / own.value))) < 2,
  );
  return others.length === 0 || others.some(({ value }) => (own.value - value) * way > 0);
}

const LOSS = anywhere('loss(?:es)?|lost|deficit|outflows?|burn(?:ed|t)?|negative|used');
const GAIN = anywhere(
  'income|profits?|gain(?:s|ed)?|earn(?:ed|ings)|EPS|surplus|inflows?|generated|positive|cash flow',
);
const COST = anywhere('expenses?|costs?|tax(?:es)?|charges?');

/** 1 for the words of a gain, and -1 for those of a loss. "Income (loss)" is a gain until its figure has a minus. */
function sideOf(words: string): number {
  const plain = words.replace(/\(.*?\)/g, '');
  return LOSS.test(plain) ? -1 : Number(GAIN.test(plain) && !COST.test(plain));
}

/** A loss is not a profit of the same size. */
function isSameSide(own: PassageFigure, said: string, { figure }: FigureContext): boolean {
  if (/percent|points/.test(figure.written)) return true;
  return (figure.sign || sideOf(said)) * (own.value < 0 ? -1 : sideOf(own.label)) >= 0;
}

const ORDINALS = ['first', 'second', 'third', 'fourth'];

/** The ways in which columns differ, each with how to read it from a head or a clause. */
const PERIODS: ((words: string) => string | undefined)[] = [
  (words) => {
    const [, digit, ordinal = ''] =
      /\bQ([1-4])\b|\b(first|second|third|fourth)[- ]quarter/i.exec(words) ?? [];
    return digit ?? (ordinal ? String(ORDINALS.indexOf(ordinal.toLowerCase()) + 1) : undefined);
  },
  (words) => /\b(?:FY ?(?:20)?|20)(\d\d)\b/i.exec(words)?.[1],
  (words) =>
    /\by\/?o?y\b|\b(?:on|over)[- ](?:the )?year\b/i.test(words)
      ? 'year'
      : /\bq\/?o?q\b|\b(?:on|over)[- ](?:the )?quarter\b|sequential/i.test(words)
        ? 'quarter'
        : undefined,
];
const COMPARED = anywhere('from|than|against|versus|vs|since|after|before|compared|above|below|and');

/** Whether the words name the period of another column than the figure's. */
const isOtherColumn = (quote: Quote, { head = '' }: PassageFigure, said: string): boolean =>
  PERIODS.some((periodIn) => {
    const [meant, own] = [periodIn(said), periodIn(head)];
    return meant && own && meant !== own && headsOf(quote).some((other) => periodIn(other) === meant);
  });

/** The words about this figure alone: its clause, as far as a comparison or another figure on either side. */
function wordsAbout({ parsed, figure, wording }: FigureContext): string {
  const { written, figures } = parsed;
  const place = figures.indexOf(figure);
  const start = Math.max(figure.start - wording.lead.length, figures[place - 1]?.end ?? 0);
  const end = Math.min(figure.end + wording.tail.length, figures[place + 1]?.start ?? Infinity);
  const [before = '', ...compared] = written.slice(start, figure.start).split(COMPARED).toReversed();
  const [after = ''] = written.slice(figure.end, end).split(COMPARED);
  // In "fell from Q3 to 73%" the period is the other figure's.
  return `${compared.length > 0 && /\bto\b/.test(before) ? '' : before} ${after.split(/\b(?:to|as|with)\b/)[0]}`;
}

/** The numbers of these passages that the figure may be, given what its words say of direction, gain and period. */
export function vouching(quotes: readonly Quote[], context: FigureContext): PassageFigure[] {
  if (quotes.length === 0) return [];
  const said = wordsAbout(context);
  return quotes.flatMap((quote) =>
    quoted([quote], context.figure).filter(
      (own) =>
        goesSameWay(quote, own, context) &&
        isSameSide(own, said, context) &&
        !isOtherColumn(quote, own, said),
    ),
  );
}
