import type { Lookup } from '../../../shared/debate/research';
import { documentRef, passageId } from '../../../shared/documents/citation';
import { dayOf, type DocumentReading, type Excerpt } from '../../../shared/documents/document';
import { idsOf, type Dossier } from '../../../shared/dossier/dossier';
import { estimateTokens } from '../../models';
import { excerptLines } from '../prompt/documents-text';
import { factLine, quoted } from '../prompt/prompt-text';

/** Last quarter's outlook reads just like this quarter's. */
function supersededLines(reading: DocumentReading, excerpts: readonly Excerpt[]): string[] {
  return reading.documents.flatMap((source) => {
    const { id, kind, knownAt } = source;
    const newest = reading.documents.find((other) => other.kind === kind && other.knownAt > knownAt);
    const isShown = excerpts.some(({ document }) => document === id);
    return newest && isShown && kind !== 'article' && kind !== 'other'
      ? `${documentRef(reading, id)} is from ${dayOf(source)}, and ${documentRef(reading, newest.id)} is newer.`
      : [];
  });
}

/** A call and its result, as a model is told them. */
export function lookupLines({ tool, input, excerpts, facts, note }: Lookup, dossier: Dossier): string[] {
  return [
    `You asked ${quoted(tool)} for ${quoted(input)}:`,
    ...facts.map((fact) => factLine(fact, dossier)),
    ...(dossier.reading
      ? [...excerptLines(dossier.reading, excerpts), ...supersededLines(dossier.reading, excerpts)]
      : []),
    ...(note === null ? [] : [note]),
  ];
}

/** The ids of the facts and passages that these gave. */
export function citableIds(lookups: readonly Lookup[], { reading }: Dossier): string[] {
  return lookups.flatMap(({ facts, excerpts }) => [
    ...idsOf(facts),
    ...excerpts.flatMap(({ document, passages }) =>
      reading ? passages.map(({ number }) => passageId(reading, document, number)) : [],
    ),
  ]);
}

export const lookupTokens = (lookup: Lookup, dossier: Dossier): number =>
  estimateTokens(lookupLines(lookup, dossier).join('\n'));

/** As much of its start as fits, in whole facts and passages, and at least one. */
export function cutLookup(lookup: Lookup, dossier: Dossier, tokens: number): Lookup {
  const items = lookup.facts.length + lookup.excerpts.flatMap(({ passages }) => passages).length;
  const firstOf = (count: number): Lookup => {
    const facts = lookup.facts.slice(0, count);
    let left = count - facts.length;
    const excerpts = lookup.excerpts.flatMap((excerpt) => {
      const passages = excerpt.passages.slice(0, left);
      left -= passages.length;
      return passages.length > 0 ? [{ ...excerpt, passages }] : [];
    });
    return { ...lookup, facts, excerpts };
  };
  let kept = 1;
  while (kept < items && lookupTokens(firstOf(kept + 1), dossier) <= tokens) kept++;
  return firstOf(kept);
}
