import { quoteOf } from '../../../shared/documents/citation';
import type { Quote } from '../../../shared/documents/document';
import type { Dossier } from '../../../shared/dossier/dossier';
import { estimateTokens } from '../../models';
import { isCommonFact } from './full-prompt';
import { factLine, quoted } from './prompt-text';

const MOST_FACT_TOKENS = 1150;
const MOST_PASSAGES = 3;
const COMPANY_FACTS = 8;

/** The dossier with as many facts as a small model has room for. The `wanted` ones come before the rest. */
export function compactDossier(dossier: Dossier, wanted: readonly string[]): Dossier {
  const { facts, desks } = dossier;
  const first = new Set([
    ...wanted,
    ...(desks.news?.facts ?? []),
    ...(desks.analyst?.facts.slice(0, COMPANY_FACTS) ?? []),
  ]);
  const ranked = new Set([
    ...facts.filter(isCommonFact),
    ...facts.filter(({ id }) => first.has(id)),
    ...facts,
  ]);
  let room = MOST_FACT_TOKENS;
  const kept = new Set([...ranked].filter((fact) => (room -= estimateTokens(factLine(fact, dossier))) >= 0));
  return { ...dossier, facts: facts.filter((fact) => kept.has(fact)) };
}

/** The leading sentence on each of the first few topics. Small models misread a table's row. */
export function compactPassages({ reading }: Dossier): Quote[] {
  const leading = [...Map.groupBy(reading?.highlights ?? [], ({ topic }) => topic).values()].flatMap(
    (highlights) =>
      highlights
        .flatMap(({ cites }) => cites.flatMap((id) => quoteOf(reading, id) ?? []))
        .find(({ heading }) => heading === null) ?? [],
  );
  return leading.slice(0, MOST_PASSAGES);
}

export function compactPassageLines(dossier: Dossier): string[] {
  const lines = compactPassages(dossier).map(({ id, text }) => `${id}: ${quoted(text, 260)}`);
  return lines.length > 0 ? ['From its documents (list these ids in "facts" too):', ...lines] : [];
}
