import type { Fact } from '../../../shared/dossier/dossier';
import { JOINERS, isDistinctive, namesOf, weightOf, wordsOf, type Word } from './label-words';
import type { Span } from './patterns';

/** Some words of one fact's label, standing together in a sentence. */
export interface LabelMatch extends Span {
  fact: Fact;
  /** The share of the label that these words supply, from 0 to 1. */
  coverage: number;
}

/** A longer label is a sentence, such as a headline, and its single words don't name it. */
const MOST_WORDS = 8;

/** The stretches of the sentence that are made of these stems, with only joining words between them. */
function runsOf(text: string, words: readonly Word[], stems: ReadonlySet<string>): Word[][] {
  const runs: Word[][] = [];
  for (const word of words.filter(({ stem }) => stems.has(stem))) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    const gap = last ? text.slice(last.end, word.start) : '';
    // A number joins a name only by touching it: in "the Fibonacci level at 61.8" it is a claim.
    const joins = (part: string): boolean => JOINERS.has(part) && part !== 'and' && !/^\d+$/.test(word.stem);
    const joined = gap
      .toLowerCase()
      .split(/[\s/%-]+/)
      .every((part) => !part || joins(part));
    if (run && joined) run.push(word);
    else runs.push([word]);
  }
  return runs;
}

/** Finds the facts in a sentence by the words of their own labels and ids. */
export function createLabelMatcher(facts: readonly Fact[]): (text: string) => LabelMatch[] {
  const known = facts
    .map((fact) => ({ fact, names: namesOf(fact) }))
    .filter(({ names }) => names.every(({ length }) => length > 0 && length <= MOST_WORDS))
    .map((entry) => ({ ...entry, stems: new Set(entry.names.flat()) }));
  const byStem = new Map<string, typeof known>();
  for (const entry of known)
    for (const stem of entry.stems) byStem.set(stem, [...(byStem.get(stem) ?? []), entry]);

  return (text) => {
    const words = wordsOf(text);
    const touched = new Set(words.flatMap(({ stem }) => byStem.get(stem) ?? []));
    return known
      .filter((entry) => touched.has(entry))
      .flatMap(({ fact, names, stems }) =>
        runsOf(text, words, stems).flatMap((run) => {
          const said = run.map(({ stem }) => stem);
          const isWhole = names.some((name) => name.every((stem) => said.includes(stem)));
          const span = { start: run[0]?.start ?? 0, end: run.at(-1)?.end ?? 0 };
          if (!isWhole && !said.some(isDistinctive)) return [];
          // "20 bars ago" is a figure, and no part of the name "trend over 20 bars".
          if (/^\d+ bars ago/.test(text.slice(span.start))) return [];
          const shares = names.map(
            (name) => weightOf(name.filter((stem) => said.includes(stem))) / weightOf(name),
          );
          return [{ ...span, fact, coverage: Math.max(...shares) }];
        }),
      );
  };
}
