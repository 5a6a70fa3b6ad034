// A fact's id is for code, prompts and flags. A reader is given its name.

import type { Fact } from './dossier';

const LONGEST_QUOTATION = 32;

/** Someone else's words stand in quotation marks. */
export const factName = ({ label, quoted }: Fact): string => (quoted ? `“${label}”` : label);

/** The name after a sentence that rests on the fact, where a headline needs only its first words. */
export function citedName(fact: Fact): string {
  const letters = Array.from(fact.label);
  if (!fact.quoted || letters.length <= LONGEST_QUOTATION) return factName(fact);
  const start = letters.slice(0, LONGEST_QUOTATION + 1).join('');
  return `“${start.replace(/\s+\S*$/, '')}…”`;
}

/** Only ids with a dot or an underscore, since `horizon` and `held` are words too. */
const WRITTEN_ID = /\b[a-z][a-z\d]*(?:[._][A-Za-z\d]+)+/g;

/** A model sees facts by id, and may write one in its sentence. */
export function withFactNames(text: string, factOf: (id: string) => Fact | undefined): string {
  return text.replace(WRITTEN_ID, (id) => {
    const fact = factOf(id);
    return fact ? citedName(fact) : id;
  });
}
