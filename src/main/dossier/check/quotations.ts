import type { Fact } from '../../../shared/dossier';

const QUOTATION = /["“„«「][^"“”„«»「」\n]{8,400}["”“»」]|(?<!\w)['‘][^\n]{8,400}?['’](?!\w)/g;
const FEWEST_WORDS = 3;

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[-+]?\d+(?:[.,]\d+)*|\p{L}+/gu) ?? [];
const spaced = (words: readonly string[]): string => ` ${words.join(' ')} `;

interface Unquoted {
  text: string;
  /** The facts whose labels were quoted, which is as good as citing them. */
  quoted: Fact[];
}

/** Blanks out quotations of a fact's label, such as a headline: its figures are not the speaker's claims. */
export function createQuotationHider(facts: readonly Fact[]): (text: string) => Unquoted {
  let labels: string[] | undefined;
  return (passage) => {
    const quoted: Fact[] = [];
    const text = passage.replace(QUOTATION, (quotation) => {
      const known = (labels ??= facts.map(({ label }) => spaced(wordsIn(label))));
      const words = wordsIn(quotation);
      const said = spaced(words);
      const sources = facts.filter((_, index) => known[index]?.includes(said));
      // A short label in quotation marks still has to name its fact.
      const isName = known.includes(said) && !/[$%]|\d[.,]\d/.test(quotation) && words.length <= 5;
      if (words.length < FEWEST_WORDS || sources.length === 0 || isName) return quotation;
      quoted.push(...sources);
      return '_'.repeat(quotation.length);
    });
    return { text, quoted };
  };
}
