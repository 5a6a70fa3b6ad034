import type { Fact, FactIndex } from '../../../shared/dossier';
import type { Mark } from '../../../shared/statement';
import { sentenceMentions, tiedMentions } from './attribution';
import type { Figure } from './find-figures';
import { derived, distance, matches, satisfiesBound, stated, type Quantity } from './quantities';
import type { Mention } from './subjects';
import { readWording, type Wording } from './wording';

export interface Passage {
  /** With its non-claims hidden. */
  text: string;
  mentions: Mention[];
  cited: Fact[];
  all: FactIndex;
  /** The whole passage describes what has not happened. */
  hypothetical: boolean;
}

/** The marks on an oscillator's scale, which speakers name without claiming that it reads so. */
const SCALE_MARKS: [RegExp, number[]][] = [
  [/rsi/, [20, 30, 40, 50, 60, 70, 80]],
  [/fear_greed/, [20, 25, 50, 75, 80, 100]],
  [/^(macd|bb\.position|correlation)/, [0, 1]],
];

/** Beyond about this ratio, a figure is more likely about something else than a wrong value of a nearby fact. */
const LIKELY_MEANT = Math.log(1.7);

const factsOf = (mentions: readonly Mention[]): Fact[] => mentions.flatMap(({ facts }) => facts);

function isScaleMark({ written, readings }: Figure, near: readonly Fact[]): boolean {
  const size = readings[0]?.size ?? Number.NaN;
  return (
    written === 'plain' &&
    SCALE_MARKS.some(([ids, marks]) => marks.includes(size) && near.some(({ id }) => ids.test(id)))
  );
}

/** "3 reasons", "5 days ago": a small count that nothing ties to a fact. */
function isIncidental({ written, readings }: Figure): boolean {
  const size = readings[0]?.size ?? Number.NaN;
  return written === 'bars' || (written === 'plain' && Number.isInteger(size) && size <= 12);
}

/** A bound is taken as one only when it is round: "above 181.30" names a level, and the level must exist. */
function isRound({ readings }: Figure): boolean {
  const [reading] = readings;
  return (
    reading !== undefined && (reading.size / reading.step < 100 || (reading.step >= 1 && reading.size < 1000))
  );
}

function nearest(figure: Figure, quantities: readonly Quantity[]): Quantity | undefined {
  return quantities.toSorted((a, b) => distance(figure, a) - distance(figure, b))[0];
}

type Finding = Pick<Mark, 'status' | 'fact' | 'truth'>;

const finding = (status: Mark['status'], { fact, truth }: Quantity): Finding => ({
  status,
  fact: fact.id,
  truth,
});

/** A figure that is tied to a fact's name must be that fact's value, whatever else it happens to equal. */
function judgeTied(figure: Figure, wording: Wording, passage: Passage, tied: Mention[]): Finding | null {
  const own = stated(factsOf(tied), figure);
  const match = own.find((quantity) => matches(figure, wording, quantity));
  if (match) return finding('verified', match);
  const strict = stated(factsOf(tied.filter(({ loose }) => !loose)), figure);
  const meant = nearest(figure, strict);
  if (!meant || wording.bound || wording.proposal) return null;
  // "Support is 4% away" and "closed 2,000 above it" give a distance, not the fact.
  const tail = passage.text.slice(figure.end);
  if (
    /^ ?(?:\w+ )?(?:above|below|under|over|away|higher|lower|from|short|apart|off|beneath)\b(?! (?:the (?:past|last)|#))/i.test(
      tail,
    )
  ) {
    if (figure.written === 'percent' || distance(figure, meant) > LIKELY_MEANT) return null;
  }
  return finding('contradicted', meant);
}

/** The check's finding on one figure; null when the figure claims nothing. */
export function judgeFigure(figure: Figure, passage: Passage): Finding | null {
  const { text, mentions, cited, all } = passage;
  const wording = readWording(text, figure);
  const tied = tiedMentions(text, figure, mentions);
  const tiedFinding = judgeTied(figure, wording, passage, tied);
  if (tiedFinding) return tiedFinding;
  if (wording.proposal) return null;

  const inSentence = sentenceMentions(text, figure, mentions);
  const near = [...new Set([...factsOf(inSentence), ...cited])];
  const close = all.get('price.close');
  const candidates = [...stated(close ? [...near, close] : near, figure), ...derived(near, figure, all)];
  const match = candidates.find((quantity) => matches(figure, wording, quantity));
  const hypothetical = passage.hypothetical || wording.hypothetical;
  if (match) return finding('verified', match);
  if (hypothetical) return null;

  const meant = nearest(figure, candidates);
  const likely = meant && distance(figure, meant) <= LIKELY_MEANT ? meant : undefined;
  if (likely && wording.bound && isRound(figure)) {
    const holding = candidates.find(
      (quantity) => distance(figure, quantity) <= LIKELY_MEANT && satisfiesBound(figure, wording, quantity),
    );
    if (holding && tied.every(({ loose }) => loose)) return finding('verified', holding);
    if (!holding) return finding('contradicted', likely);
  }
  if (isScaleMark(figure, near)) return null;
  const isEvent = figure.written === 'bars' && meant;
  if (isEvent || (likely && likely.fact !== close))
    return finding('contradicted', likely ?? (meant as Quantity));
  if (isIncidental(figure)) return null;

  // With no name or citation to go by, only a precise figure can be told from a coincidence.
  const precise = figure.readings.some(({ size, step }) => size / step >= 20);
  const anywhere = precise ? stated([...all.values()], figure) : [];
  const uncited = anywhere.find((quantity) => matches(figure, { ...wording, hedged: false }, quantity));
  if (uncited) return finding('verified', uncited);
  return likely && near.includes(likely.fact)
    ? finding('contradicted', likely)
    : { status: 'unsupported', fact: null, truth: null };
}
