import type { CheckedText } from '../../../shared/debate/statement';
import { passageId } from '../../../shared/documents/citation';
import type { DocumentReading, Quote } from '../../../shared/documents/document';
import type { BaseRate } from '../../../shared/dossier/base-rate';
import { wholePercent } from '../../../shared/figures';
import { isRoundingOf } from './compare';
import { findFigures, type Figure } from './find-figures';
import { hideNonClaims } from './non-claims';
import type { ParsedSentence } from './parsed-sentence';
import { anywhere, overlaps } from './patterns';
import type { Quantity } from './quantities';
import { plainText } from './sentences';

/** Every passage that the debate has read. */
export function passagesIn(reading: DocumentReading | undefined): Quote[] {
  return (reading?.excerpts ?? []).flatMap(({ document, passages, ...place }) => {
    const source = reading?.documents.find(({ id }) => id === document);
    if (!reading || !source) return [];
    return passages.map((passage) => ({
      id: passageId(reading, document, passage.number),
      document,
      title: source.title,
      ...place,
      ...passage,
    }));
  });
}

export const figuresIn = (text: string): Figure[] => findFigures(hideNonClaims(plainText(text), []));

export const soundFiguresOf = ({ text, marks }: CheckedText): Figure[] =>
  figuresIn(text).filter(
    (figure) => !marks.some((mark) => mark.status === 'contradicted' && overlaps(mark, figure)),
  );

/** Whether the figure repeats one of these, rounded or not. */
export const repeats = (said: Figure, given: readonly Figure[]): boolean =>
  given.some(
    ({ written, readings: [own] }) =>
      own !== undefined &&
      (said.written === 'percent') === (written === 'percent') &&
      said.readings.some((reading) => isRoundingOf(reading, own.size, false)),
  );

const OF_THE_PAST = anywhere(
  'cases?|usual(?:ly)?|historical(?:ly)?|history|base rates?|of the time|in the past',
);

/** The base rates' figures that this one may be. One match could be chance, so it takes two of a count, or a word about the past. */
export function baseRatesFor(
  rates: readonly BaseRate[],
  { text, figures }: ParsedSentence,
  { written }: Figure,
): Quantity[] {
  return rates.flatMap(({ count }) => {
    if (!count) return [];
    const { cases, higher, usual, pool } = count;
    const shares = [(higher / cases) * 100, usual * 100];
    const counts = [cases, higher, ...(pool ? [pool.assets, pool.worth] : [])];
    const valuesIn = (unit: Figure['written']): number[] =>
      unit === 'percent' ? shares : unit === 'plain' ? counts : [];
    const said = figures.filter((figure) =>
      valuesIn(figure.written).some((value) => Math.round(value) === figure.readings[0]?.size),
    );
    if (said.length < (OF_THE_PAST.test(text) ? 1 : 2)) return [];
    const truth = (): string =>
      `The price was higher in ${wholePercent(higher / cases)} of ${cases} cases; usually ${wholePercent(usual)}`;
    return valuesIn(written).map((value) => ({ value, sense: 'size' as const, truth }));
  });
}
