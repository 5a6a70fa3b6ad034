import type { Dossier } from '../../../shared/dossier/dossier';
import { sharedTerms, termsOf } from '../../sources/documents/search/terms';
import { inQuotes, isProse, isQuotable, type Line, type Noticed } from './opened-document';

/** These words are about the trade, and a filing uses them in other senses. */
const OF_THE_TRADE = `should shall buy buying sell selling trim add hold keep wait exit reduce position share shares stock
  price profit profits take earnings results report before after ahead now today time good worth still more dip cost
  bought sold own worried worry about matter much big bad think risk`;

/** The words of the question that the documents might speak of. */
export function subjectOf({ question = '', symbol, instrument }: Dossier): string[] {
  const ignored = new Set(termsOf(`${OF_THE_TRADE} ${symbol} ${instrument.name ?? ''}`));
  const words = question.match(/\p{L}[\p{L}\p{N}&-]*/gu) ?? [];
  return words.filter((word) => termsOf(word).some((term) => !ignored.has(term)));
}

const MOST_SHOWN = 2;

/** The sentence of each hit that has most of the subject's words, if it has over half of them. */
export function answersIn(hits: readonly Line[][], subject: readonly string[]): Noticed[] {
  const wanted = new Set(termsOf(subject.join(' ')));
  const shared = (text: string): number => sharedTerms(text, wanted);
  return hits
    .flatMap((hit) =>
      hit
        .filter(
          (line) =>
            isProse(line) &&
            isQuotable(line) &&
            !line.text.includes('?') &&
            shared(line.text) * 2 > wanted.size,
        )
        .sort((a, b) => shared(b.text) - shared(a.text))
        .slice(0, 1),
    )
    .sort((a, b) => shared(b.text) - shared(a.text))
    .slice(0, MOST_SHOWN)
    .map((line) => ({
      topic: 'question',
      text: `On your question: ${inQuotes(line.text)}`,
      lines: [line],
      lean: 0,
    }));
}
