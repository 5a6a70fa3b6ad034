import type { Quote } from '../../../shared/documents/document';
import type { Fact } from '../../../shared/dossier/dossier';
import { findFigures, type Figure, type Written } from './find-figures';
import { hideNonClaims } from './non-claims';
import type { Quantity } from './quantities';
import { plainText } from './sentences';
import { readWording } from './wording';

/** A number as a document writes it, in one of the units that a speaker may give it. */
export type PassageFigure = Quantity & {
  written: Written;
  /** The head of its column, where the heading lines up with the row. */
  head?: string;
  /** What it is a figure of: its row's label, or the words before it. */
  label: string;
};

const TABLE_UNIT = /\b(?:(thousands|000s)|(millions?)|(billions?))\b/i;
const ACCOUNTING_NEGATIVE = /(?<=(?:^|\|) ?[$€£]? ?)\( ?[$€£]?([\d,.]+ ?%?) ?\)/g;

/** How a speaker's unit may be written in a document. Tables put a currency or a percent sign on their first row only. */
const WRITTEN_AS: Record<Written, Written[]> = {
  plain: ['plain', 'money', 'multiple'],
  money: ['money', 'plain'],
  percent: ['percent', 'points'],
  points: ['points', 'percent'],
  multiple: ['multiple', 'plain'],
  atrs: [],
  bars: [],
};

/** What a table's sums are counted in, if its heading says. */
function unitOf({ heading, section }: Quote): number | undefined {
  const [said, thousands, millions] = TABLE_UNIT.exec(`${heading} ${section}`) ?? [];
  return said ? (thousands ? 1e3 : millions ? 1e6 : 1e9) : undefined;
}

export const headsOf = ({ heading }: Quote): string[] => heading?.split('\n').at(-1)?.split('|') ?? [];

function readPassage(quote: Quote): PassageFigure[] {
  const isRow = quote.heading !== null || quote.text.includes(' | ');
  const written = isRow ? quote.text.replace(ACCOUNTING_NEGATIVE, '-$1') : quote.text;
  const cells = written.split('|');
  const heads = headsOf(quote).length === cells.length ? headsOf(quote) : [];
  // A column's head may hold a figure too, such as the growth that its sums stand for.
  const rates = quote.heading?.match(/[-\d.]+%/g) ?? [];
  const text = hideNonClaims(plainText([written, ...rates].join(' | ')), []);
  const unit = unitOf(quote);
  return findFigures(text).flatMap((figure) => {
    const { size = 0, step = 1 } = figure.readings[0] ?? {};
    const { direction, lead } = readWording(text, figure);
    const sign = figure.sign || direction;
    const isRate = /percent|points/.test(figure.written);
    const own: PassageFigure = {
      quote,
      value: size * (sign || 1),
      sense: sign || (isRow && isRate) ? 'change' : 'size',
      written: figure.written,
      head: heads[text.slice(0, figure.start).split('|').length - 1],
      label: isRow ? (cells[0] ?? '') : lead,
    };
    if (!isRow || !WRITTEN_AS.money.includes(own.written)) return [own];
    const isPerShare = /per (?:\w+ )?share|\bEPS\b/i.test(text) && step < 1;
    const isSpelt = /\p{L}$/u.test(text.slice(figure.start, figure.end));
    const sums = unit && !isPerShare && !isSpelt ? [{ ...own, value: own.value * unit }] : [];
    const mayBePercent =
      own.written === 'plain' && size < 1000 && (step < 1 || /%|percent/i.test(`${quote.heading} ${text}`));
    return [
      own,
      ...sums,
      ...(mayBePercent ? [{ ...own, written: 'percent', sense: 'change' } as const] : []),
    ];
  });
}

const read = new WeakMap<Quote, PassageFigure[]>();

export function figuresOf(quote: Quote): PassageFigure[] {
  const figures = read.get(quote) ?? readPassage(quote);
  read.set(quote, figures);
  return figures;
}

/** The numbers of these passages that the figure's unit can express. */
export function quoted(quotes: readonly Quote[], { written }: Figure): PassageFigure[] {
  return [...new Set(quotes)].flatMap(figuresOf).filter((own) => WRITTEN_AS[written].includes(own.written));
}

/** The numbers in these facts' own words, such as a headline's. */
export function labelled(facts: readonly Fact[], { written }: Figure): Quantity[] {
  return facts.flatMap((fact) => {
    const truth = (): string => `${fact.quoted ? 'The headline' : 'The fact'} reads “${fact.label}”`;
    const text = hideNonClaims(plainText(fact.label), []);
    return findFigures(text)
      .filter((own) => WRITTEN_AS[written].includes(own.written))
      .map((own): Quantity => {
        const sign = fact.quoted ? own.sign || readWording(text, own).direction : 0;
        return {
          fact,
          value: (own.readings[0]?.size ?? 0) * (sign || 1),
          sense: sign ? 'change' : 'size',
          truth,
        };
      });
  });
}
