import { oneOf } from './patterns';

interface Sentence {
  text: string;
  /** Where it starts in the passage. */
  offset: number;
}

const ABBREVIATION = oneOf('vs|rs|mio|mrd|approx|ca|avg|no|e\\.g|i\\.e|jan|feb|apr|aug|sept?|oct|nov|dec');
const SENTENCE_END = new RegExp(`(?:\\.(?<!${ABBREVIATION}\\.)|[!?])(?=\\s)|[。！？।\\n]`, 'iu');

/** A longer sentence is read in pieces, which keeps the work in proportion to the text's length. */
const LONGEST = 500;

const CLAUSE_BREAK = new RegExp(
  `[,;] |[;，；、—]| [-–] |${oneOf(
    'but|while|whereas|because|so|though|although|yet|despite|given|that|which|aber|während|pero|mientras',
    'and (?=it|we|i|there)',
  )}|이고|이며|지만`,
  'iu',
);

export function splitSentences(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  for (let offset = 0; offset < text.length;) {
    const piece = text.slice(offset, offset + LONGEST);
    const stop = piece.search(SENTENCE_END) + 1;
    const lastSpace = piece.length === LONGEST ? piece.lastIndexOf(' ') + 1 : 0;
    const length = stop || lastSpace || piece.length;
    sentences.push({ text: piece.slice(0, length), offset });
    offset += length;
  }
  return sentences;
}

export const breaksClause = (text: string): boolean => CLAUSE_BREAK.test(text);
export const firstClause = (text: string): string => text.split(CLAUSE_BREAK)[0] ?? '';
export const lastClause = (text: string): string => text.split(CLAUSE_BREAK).at(-1) ?? '';

/** A part of the text, with single spaces. */
export function excerpt(text: string, start: number, end: number): string {
  return text.slice(Math.max(0, start), end).replace(/\s+/g, ' ');
}

/** Markdown's emphasis becomes spaces and full-width characters become ASCII. Every position is kept. */
export function plainText(text: string): string {
  return text
    .replace(/[*`]/g, ' ')
    .replace(/[０-９Ａ-Ｚａ-ｚ（）：％＋－．]/g, (wide) => wide.normalize('NFKC'));
}
