import type { CheckedText } from '../../../shared/debate/statement';
import { WITHHELD } from '../../../shared/export/withheld';

/**
 * A passage is given whole or not at all, since a secret can be retold in any words and any language. `isExposed`
 * tells whether its writer could have read one.
 */
export function publicPassage(
  passage: CheckedText,
  isExposed: boolean,
  publicFacts: ReadonlySet<string>,
): CheckedText {
  const cited = [...passage.facts, ...passage.marks.flatMap(({ fact }) => fact ?? [])];
  if (!isExposed && cited.every((id) => publicFacts.has(id))) return passage;
  const facts = passage.facts.filter((id) => publicFacts.has(id));
  return { text: WITHHELD, check: 'no-figure', marks: [], facts, badCitations: [] };
}
