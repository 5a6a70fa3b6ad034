import type { BaseRate } from '../../../shared/dossier/base-rate';
import { wholePercent } from '../../../shared/figures';
import { PERIOD_WORD } from './non-claims';
import { anywhere, hideDigits } from './patterns';

/** A whole number or percentage that is no price and no period. */
const NUMBER = new RegExp(
  `(?<![\\d$€£₹₩¥]|\\d[.,])(\\d{1,3}(?:[,.]\\d{3})+|\\d+)(?![.,]?\\d|[- ]?${PERIOD_WORD})( ?(?:%|percent))?`,
  'giu',
);
const OF_THE_PAST = anywhere(
  'cases?|usual(?:ly)?|historical(?:ly)?|history|base rates?|of the time|in the past',
);

/** The figures of a count that a prompt gives: percentages with their sign, and the rest as plain digits. */
function figuresOf({ count }: BaseRate): string[] {
  if (!count) return [];
  const { cases, higher, usual, pool } = count;
  const counts = [cases, ...(pool ? [pool.assets, pool.lastYear, pool.worth] : [])];
  return [wholePercent(higher / cases), wholePercent(usual), ...counts.map(String)];
}

const asFigure = (digits: string, percent: string | undefined): string =>
  `${digits.replace(/\D/g, '')}${percent ? '%' : ''}`;

/**
 * Hides the figures of the base rates that a sentence quotes, since they are true but are not facts. One figure could
 * be a coincidence, so it takes two of the same count, in any language, or one and a word about the past.
 */
export function createRateHider(rates: Record<string, BaseRate> = {}): (sentence: string) => string {
  const counts = Object.values(rates).map(figuresOf);
  return (sentence) => {
    if (counts.length === 0) return sentence;
    const said = [...sentence.matchAll(NUMBER)].map(([, digits = '', percent]) => asFigure(digits, percent));
    const fewest = OF_THE_PAST.test(sentence) ? 1 : 2;
    const quoted = counts
      .filter((figures) => said.filter((one) => figures.includes(one)).length >= fewest)
      .flat();
    return sentence.replace(NUMBER, (whole, digits: string, percent: string | undefined) =>
      quoted.includes(asFigure(digits, percent)) ? hideDigits(whole) : whole,
    );
  };
}
