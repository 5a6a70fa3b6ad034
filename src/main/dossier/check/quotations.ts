import type { Quote } from '../../../shared/documents/document';
import type { Fact } from '../../../shared/dossier/dossier';
import { anywhere, spanOf, type Span } from './patterns';
import { plainText } from './sentences';

const QUOTATION = /["“„«「][^"“”„«»「」\n]{1,600}["”“»」]|(?<!\w)['‘][^\n]{8,400}?['’](?!\w)/g;
const FEWEST_WORDS = 3;
const WORD = /[-+]?\d+(?:[.,]\d+)*|\p{L}+/gu;
const OMISSION = /…|\.\.\.|\[[^\]]*\]/;

const OF_A_DOCUMENT = anywhere(
  'sa(?:id|ys?)|wr(?:ote|ites)|state[sd]|warn(?:s|ed)|call(?:s|ed)|told|according|quot\\w+|headlines?|filing|release|management|c[ef]o|10-[kq]',
);
const OF_THE_DEBATE = anywhere('bull|bear|opponent|specialist|analyst|trader|question|you|your|panel|devil');

const wordsIn = (text: string): string[] => (text.match(WORD) ?? []).map((word) => word.toLowerCase());
const spaced = (text: string): string => ` ${wordsIn(plainText(text)).join(' ')}`;
const blank = (text: string, { start, end }: Span): string =>
  text.slice(0, start) + '_'.repeat(end - start) + text.slice(end);

export interface Quotations {
  /** Without the words of headlines and of invented quotations, whose figures are not the speaker's. */
  text: string;
  /** What was quoted, which is as good as citing it. */
  facts: Fact[];
  quotes: Quote[];
  /** Words that are given as a document's, and that nothing which was read holds. */
  invented: Span[];
}

/** Where the text repeats a whole headline. Speakers change its inner quotation marks, so only words count. */
function repetitionsOf(
  headlines: readonly { fact: Fact; words: string[] }[],
  text: string,
): (Span & { fact: Fact })[] {
  const said = headlines.length > 0 ? [...text.matchAll(WORD)] : [];
  return headlines.flatMap(({ fact, words }) =>
    said.flatMap((first, at) => {
      const last = said[at + words.length - 1];
      const isWhole = words.every((word, index) => said[at + index]?.[0].toLowerCase() === word);
      return last && isWhole ? [{ fact, start: first.index, end: spanOf(last).end }] : [];
    }),
  );
}

/** Looks up each quotation in the facts' labels and the passages. `others` may be quoted too, such as titles, other headlines and the question. */
export function createQuotationReader(
  facts: readonly Fact[],
  passages: readonly Quote[],
  others: readonly string[],
): (text: string, cited: readonly Quote[]) => Quotations {
  const headlines = facts
    .filter(({ quoted }) => quoted)
    .map((fact) => ({ fact, words: wordsIn(plainText(fact.label)) }))
    .filter(({ words }) => words.length >= FEWEST_WORDS);
  const spellings = new Map<string, string>();
  const holds = (source: string, parts: readonly string[]): boolean => {
    const words = spellings.get(source) ?? spaced(source);
    spellings.set(source, words);
    return parts.every((part) => words.includes(part));
  };

  return (written, cited) => {
    const repeated = repetitionsOf(headlines, written);
    const found: Quotations = {
      text: repeated.reduce(blank, written),
      facts: repeated.map(({ fact }) => fact),
      quotes: [],
      invented: [],
    };
    for (const match of found.text.matchAll(QUOTATION)) {
      const [span, count] = [spanOf(match), wordsIn(match[0]).length];
      if (count < FEWEST_WORDS) continue;
      // A quotation may run over the end of a passage, and leave words out.
      const parts = match[0]
        .split(OMISSION)
        .flatMap((part) => part.split(/(?<=[.!?]) /))
        .map(spaced);
      const sources = parts.map((part) => [...cited, ...passages].find(({ text }) => holds(text, [part])));
      const labels = facts.filter(({ label }) => holds(label, parts));
      if (sources.every((source) => source !== undefined))
        found.quotes.push(...sources.filter((_, at) => parts[at]?.trim()));
      else if (labels.length > 0) {
        found.facts.push(...labels);
        // A short label in quotation marks still has to name its fact.
        if (count > 5 || labels.some(({ quoted }) => quoted)) found.text = blank(found.text, span);
      } else if (others.some((other) => holds(other, parts))) found.text = blank(found.text, span);
      else {
        const lead =
          written
            .slice(Math.max(0, span.start - 80), span.start)
            .split(/[.!?] /)
            .at(-1) ?? '';
        if ((cited.length === 0 && !OF_A_DOCUMENT.test(lead)) || OF_THE_DEBATE.test(lead)) continue;
        found.invented.push(span);
        found.text = blank(found.text, span);
      }
    }
    return found;
  };
}
