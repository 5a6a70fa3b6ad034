import type { Fact } from '../../../shared/dossier';

const QUOTATION = /["“„«「][^"“”„«»「」\n]{8,400}["”“»」]|(?<!\w)['‘][^\n]{8,400}?['’](?!\w)/g;
const FEWEST_WORDS = 3;

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[-+]?\d+(?:[.,]\d+)*|\p{L}+/gu) ?? [];
const spaced = (words: readonly string[]): string => ` ${words.join(' ')} `;

/** Blanks out quotations of a fact's label, such as a headline: its figures are not the speaker's claims. */
export function createQuotationHider(facts: readonly Fact[]): (text: string) => string {
  const labels = facts.map(({ label }) => spaced(wordsIn(label)));
  return (text) =>
    text.replace(QUOTATION, (quotation) => {
      const words = wordsIn(quotation);
      const quoted = spaced(words);
      const repeats = words.length >= FEWEST_WORDS && labels.some((label) => label.includes(quoted));
      // A short label in quotation marks still has to name its fact.
      const isName = labels.includes(quoted) && !/[$%]|\d[.,]\d/.test(quotation) && words.length <= 5;
      return repeats && !isName ? '_'.repeat(quotation.length) : quotation;
    });
}
