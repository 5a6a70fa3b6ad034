import { SPACED, isUnspaced, tokensOf, wordsOf } from '../../../platform/words';

const PARTICLES =
  '에서는 으로는 에서 에게 으로 부터 까지 보다 처럼 에는 은 는 이 가 을 를 의 에 와 과 도 만 로'.split(' ');
/** Few nouns end in these, so even what leaves one syllable is a particle. */
const SURE_PARTICLES = ['는', '를', '을'];
const SHORTEST_PREFIX = 3;

/** Words in a row. `open` lets the last one run on. */
interface Phrase {
  words: string[];
  open: boolean;
}

/** One typed word or quotation, as the phrases that would each satisfy it. */
export type Term = Phrase[];

/** 전자가 is also 전자 alone or with another particle. It is not any word that begins so: 과매도 is not 과매수. */
function withOtherParticles(words: string[]): Phrase[] {
  const [before, last] = [words.slice(0, -1), words.at(-1) ?? ''];
  const particle = PARTICLES.find((ending) => last.endsWith(ending));
  if (!particle) return [];
  const stem = last.slice(0, -particle.length);
  if (stem === '') return before.length > 0 ? [{ words: before, open: false }] : [];
  if (stem.length === 1 && !SURE_PARTICLES.includes(particle)) return [];
  const others = PARTICLES.map((other) => ({ words: [...before, stem + other], open: true }));
  return [{ words: [...before, stem], open: false }, ...others];
}

/** Nothing typed is an operator but a pair of double quotes, which asks for whole words in that order. */
export function termsOf(text: string): Term[] {
  return [...text.matchAll(/["“]([^"“”]*)["”]|[^\s"“”]+/g)].flatMap(([typed, quoted]) => {
    const words = wordsOf(typed);
    const last = words.at(-1);
    if (last === undefined) return [];
    if (quoted !== undefined) return [[{ words, open: isUnspaced(last) }]];
    const open = isUnspaced(last) || (last.length >= SHORTEST_PREFIX && !/\d$/.test(last));
    return [[{ words, open }, ...withOtherParticles(words)]];
  });
}

function phraseQuery({ words, open }: Phrase): string {
  const [tokens, last] = [words.flatMap(tokensOf), words.at(-1) ?? ''];
  const endsInPair = open && tokensOf(last).length > 1;
  // Tokens hold only letters, digits and pictographs, so there is nothing to escape.
  return endsInPair ? `"${tokens.slice(0, -1).join(' ')}"` : `"${tokens.join(' ')}"${open ? '*' : ''}`;
}

/** In FTS5's syntax: every term must be found. */
export function matchQuery(terms: readonly Term[]): string {
  return terms.map((term) => `(${term.map(phraseQuery).join(' OR ')})`).join(' AND ');
}

function phrasePattern({ words, open }: Phrase): string {
  const start = isUnspaced(words[0] ?? '') ? '' : `(?<!${SPACED})`;
  const end = isUnspaced(words.at(-1) ?? '') ? '' : open ? `${SPACED}*` : `(?!${SPACED})`;
  return start + words.join(String.raw`[^\p{L}\p{N}]*`) + end;
}

/** Finds the term in folded text. */
export function patternOf(term: Term): RegExp {
  const longestFirst = term.map(phrasePattern).sort((a, b) => b.length - a.length);
  return new RegExp(longestFirst.join('|'), 'gu');
}
