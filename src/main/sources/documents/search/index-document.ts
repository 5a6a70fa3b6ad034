import type { Block } from '../read/parsed-document';
import { termsOf } from './terms';

/** For each term, the first and last passage of each block that has it, and how often. */
export function indexDocument(blocks: readonly Block[]): Map<string, number[]> {
  const postings = new Map<string, number[]>();
  let last = 0;
  for (const { section, heading, passages } of blocks) {
    const first = last + 1;
    last += passages.length;
    for (const [term, uses] of Map.groupBy(termsOf([section, heading, ...passages].join(' ')), (t) => t)) {
      const list = postings.get(term) ?? [];
      list.push(first, last, uses.length);
      postings.set(term, list);
    }
  }
  return postings;
}
