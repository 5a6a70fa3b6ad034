import type { Fact } from '../../../shared/dossier/dossier';
import { DESK_SUBJECTS, SUBJECTS, type Naming, type Subject } from './subjects';
import { isClose, isEarlierReading } from './fact-kinds';
import { createLabelMatcher, type LabelMatch } from './labels';
import { overlaps, spanOf, type Span } from './patterns';

/** A place where a sentence names something. */
export interface Mention extends Span {
  naming: Naming;
  /** What it may mean, and how well the words fit, up to 1. Empty for a thing that the dossier lacks. */
  meanings: { fact: Fact; fit: number }[];
  /** It picks among another name's facts, as "a week ago" does. */
  qualifier?: boolean;
}

/** With less of its label than this, the words only hint at a fact. */
const NAMING_COVERAGE = 0.6;

const certain = (facts: readonly Fact[]): Mention['meanings'] => facts.map((fact) => ({ fact, fit: 1 }));

export const factsOf = (mentions: readonly Mention[]): Fact[] =>
  mentions.flatMap(({ meanings }) => meanings.map(({ fact }) => fact));

/** Ids and whole labels, as prompts and corrections write them. Prompts leave the timeframe out. */
function createVerbatimFinder(facts: readonly Fact[]): (text: string) => Mention[] {
  const spellings = facts.flatMap((fact) => {
    if (fact.quoted) return [{ name: fact.id, fact }];
    // A short label of plain words, such as "Open interest", may also begin a longer one.
    const whole = [fact.id, fact.label].filter((name) => /\w[._]\w|[(,:]|(?: \S+){3}/.test(name));
    const untimed = /^(\S+(?: \S+){2,}) \(\d+[hdw]\)$/.exec(fact.label)?.slice(1) ?? [];
    return [...whole, ...untimed].map((name) => ({ name, fact }));
  });
  const names = [...Map.groupBy(spellings, ({ name }) => name)];
  return (text) =>
    names.flatMap(([name, named]): Mention[] => {
      const start = text.indexOf(name);
      const end = start + name.length;
      if (start < 0 || /\w/.test(text.charAt(start - 1) + text.charAt(end))) return [];
      return [{ start, end, naming: 'name', meanings: certain(named.map(({ fact }) => fact)) }];
    });
}

/** "The 90-day volatility" is not the dossier's 30-day one. */
function hasLength(words: string, { id }: Fact): boolean {
  const length = /^(\d+)[- ]?[^\d% -]/.exec(words)?.[1];
  const own = /\.(\d+)d?$/.exec(id)?.[1];
  return !length || !own || length === own || id.startsWith('change.');
}

/** A subject, with the dossier's facts of that name. */
interface Known {
  subject: Subject;
  facts: Fact[];
}

/** A backtest has thousands of dossiers, all with the same few ids. */
const subjectsById = new Map<string, Subject[]>();

function subjectsOf(id: string): Subject[] {
  const subjects = subjectsById.get(id) ?? [...SUBJECTS, ...DESK_SUBJECTS].filter(({ ids }) => ids.test(id));
  subjectsById.set(id, subjects);
  return subjects;
}

function byTable(text: string, subjects: readonly Known[]): Mention[] {
  return subjects
    .filter(({ subject: { topic } }) => topic?.test(text) ?? true)
    .flatMap(({ subject: { find, naming, topic }, facts }) =>
      find(text).map(({ start, end }) => ({
        start,
        end,
        naming,
        qualifier: topic !== undefined,
        meanings: certain(facts.filter((fact) => hasLength(text.slice(start, end), fact))),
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
  const meanings = certain(facts.filter((fact) => isClose(fact) && fact.id.startsWith('price.')));
  return [...text.matchAll(/\b[A-Z]{2,}\b/g)]
    .filter(([word]) => word === ticker)
    .map((match) => ({ ...spanOf(match), naming: 'hint', meanings }));
}

const length = ({ start, end }: Span): number => end - start;

/** Finds where a sentence names facts, in text order. Of two readings that overlap, the longer wins. */
export function createMentionFinder(facts: readonly Fact[], ticker: string): (text: string) => Mention[] {
  const pairs = facts.flatMap((fact) => subjectsOf(fact.id).map((subject) => ({ fact, subject })));
  const bySubject = Map.groupBy(pairs, ({ subject }) => subject);
  const withFacts = (subject: Subject): Known => ({
    subject,
    facts: bySubject.get(subject)?.map(({ fact }) => fact) ?? [],
  });
  const common = SUBJECTS.map(withFacts);
  const ofDesks = DESK_SUBJECTS.map(withFacts).filter((known) => known.facts.length > 0);
  const inTable = new Set(common.flatMap((known) => known.facts));
  const matchLabels = createLabelMatcher(
    facts.filter((fact) => !inTable.has(fact) && !fact.quoted && !isEarlierReading(fact)),
  );
  const verbatim = createVerbatimFinder(facts);

  return (text) => {
    const [labelled, listed] = [byLabel(matchLabels(text)), byTable(text, common)];
    const inOrderOfTrust = [
      ...verbatim(text),
      ...byTable(text, ofDesks),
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
