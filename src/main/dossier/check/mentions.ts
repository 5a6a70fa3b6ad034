import type { Fact } from '../../../shared/dossier';
import { createLabelMatcher, type LabelMatch } from './labels';
import { overlaps, spanOf, type Span } from './patterns';
import { SUBJECTS, type Naming } from './subjects';

/** A place where a sentence names something. */
export interface Mention extends Span {
  naming: Naming;
  /** What it may mean, and how well the words fit, up to 1. Empty for a thing that the dossier lacks. */
  meanings: { fact: Fact; fit: number }[];
}

/** With less of its label than this, the words only hint at a fact. */
const NAMING_COVERAGE = 0.6;

const certain = (facts: readonly Fact[]): Mention['meanings'] => facts.map((fact) => ({ fact, fit: 1 }));

export const factsOf = (mentions: readonly Mention[]): Fact[] =>
  mentions.flatMap(({ meanings }) => meanings.map(({ fact }) => fact));

/** Ids and whole labels, as prompts and corrections write them. */
function verbatim(text: string, facts: readonly Fact[]): Mention[] {
  const mentions: Mention[] = [];
  for (const name of new Set(facts.flatMap(({ id, label }) => [id, label]))) {
    // A label of plain words, such as "Open interest", may also begin a longer one.
    const start = /\w[._]\w|[(,]/.test(name) ? text.indexOf(name) : -1;
    const end = start + name.length;
    if (start < 0 || /\w/.test(text.charAt(start - 1) + text.charAt(end))) continue;
    const named = facts.filter(({ id, label }) => id === name || label === name);
    mentions.push({ start, end, naming: 'name', meanings: certain(named) });
  }
  return mentions;
}

/** "The 90-day volatility" is not the dossier's 30-day one. */
function hasLength(words: string, { id }: Fact): boolean {
  const length = /^(\d+)[- ]?[^\d% -]/.exec(words)?.[1];
  const own = /\.(\d+)d?$/.exec(id)?.[1];
  return !length || !own || length === own || id.startsWith('change.');
}

function byTable(text: string, facts: readonly Fact[]): Mention[] {
  return SUBJECTS.flatMap(({ words, ids, naming }) =>
    [...text.matchAll(words)].map((match) => ({
      ...spanOf(match),
      naming,
      meanings: certain(facts.filter((fact) => ids.test(fact.id) && hasLength(match[0], fact))),
    })),
  );
}

function byLabel(matches: readonly LabelMatch[]): Mention[] {
  return [...Map.groupBy(matches, ({ start, end }) => `${start} ${end}`).values()].map((rivals) => ({
    start: rivals[0]?.start ?? 0,
    end: rivals[0]?.end ?? 0,
    naming: rivals.some(({ coverage }) => coverage >= NAMING_COVERAGE) ? 'name' : 'hint',
    meanings: rivals.map(({ fact, coverage }) => ({ fact, fit: coverage })),
  }));
}

/** "BTC is at 87,952". */
function byTicker(text: string, ticker: string, facts: readonly Fact[]): Mention[] {
  const meanings = certain(facts.filter(({ id }) => id === 'price.close'));
  return [...text.matchAll(/\b[A-Z]{2,}\b/g)]
    .filter(([word]) => word === ticker)
    .map((match) => ({ ...spanOf(match), naming: 'hint', meanings }));
}

const length = ({ start, end }: Span): number => end - start;

/** Finds where a sentence names facts, in text order. Of two readings that overlap, the longer wins. */
export function createMentionFinder(facts: readonly Fact[], ticker: string): (text: string) => Mention[] {
  const matchLabels = createLabelMatcher(facts.filter(({ id }) => !SUBJECTS.some(({ ids }) => ids.test(id))));

  return (text) => {
    const [labelled, listed] = [byLabel(matchLabels(text)), byTable(text, facts)];
    const inOrderOfTrust = [
      ...verbatim(text, facts),
      ...labelled.filter(({ meanings }) => meanings.some(({ fit }) => fit === 1)),
      ...listed.filter(({ meanings }) => meanings.length > 0),
      ...labelled,
      ...byTicker(text, ticker, facts),
      ...listed.filter(({ naming }) => naming === 'name'),
    ];
    const mentions: Mention[] = [];
    for (const mention of inOrderOfTrust.sort((a, b) => length(b) - length(a))) {
      if (!mentions.some((other) => overlaps(other, mention))) mentions.push(mention);
    }
    // The "daily" of "daily ATR" names no change.
    const qualifies = ({ end, naming }: Mention): boolean =>
      naming === 'period' &&
      text[end] === ' ' &&
      mentions.some((next) => next.start === end + 1 && next.naming === 'name');
    return mentions.filter((mention) => !qualifies(mention)).sort((a, b) => a.start - b.start);
  };
}
