import type { Mark } from '../../../shared/debate/statement';
import type { Fact } from '../../../shared/dossier/dossier';
import { overallCheck, type Checker } from './check-text';
import { isRoundingOf } from './compare';
import { isLevel } from './fact-kinds';
import { findFigures, type Figure } from './find-figures';
import { hideNonClaims } from './non-claims';
import { plainText } from './sentences';

const figuresIn = (text: string): Figure[] => findFigures(hideNonClaims(plainText(text), []));

const gives = (said: Figure, { written, readings: [given] }: Figure): boolean =>
  given !== undefined &&
  (said.written === 'percent') === (written === 'percent') &&
  said.readings.some((reading) => isRoundingOf(reading, given.size, false));

/** The check with no mark on a figure of these sentences of the verdict, which are true but are not facts. */
export function allowingVerdict(check: Checker, facts: readonly Fact[], sentences: string[]): Checker {
  const stated = sentences.flatMap(figuresIn);
  return (claim) => {
    const checked = check(claim);
    const isQuoted = ({ start, end, status, fact: id }: Mark): boolean => {
      const [said] = findFigures(plainText(claim.text).slice(start, end));
      const fact = facts.find((one) => one.id === id);
      // "RSI is 70" stays wrong where the range happens to end at 70.
      const namesOtherFact =
        status === 'contradicted' && fact && !isLevel(fact) && said?.written !== 'percent';
      return said !== undefined && !namesOtherFact && stated.some((figure) => gives(said, figure));
    };
    const marks = checked.marks.filter((mark) => mark.status === 'verified' || !isQuoted(mark));
    return { ...checked, marks, check: overallCheck(marks, checked.badCitations) };
  };
}
