import type { Comparison, SubjectComparison } from './compare';
import { FACT_GROUPS, factCells } from './facts';
import { differs, VOTE_CHANGES } from './rows';

/** A part of a comparison as text, for a screen, a terminal or a report. The first cell of a row names it. */
export interface ComparisonTable {
  title: string;
  heading: string[];
  rows: string[][];
  /** What is left out for being the same. */
  note: string | null;
  /** The columns that hold figures. */
  figures: number[];
}

const plain = { note: null, figures: [] };

export const verdictTable = ({ verdicts }: Comparison): ComparisonTable => ({
  ...plain,
  title: 'Verdicts',
  heading: ['What', 'A', 'B', 'Differs'],
  rows: verdicts.map((row) => [row.name, row.a ?? 'none', row.b ?? 'none', differs(row) ? 'yes' : '']),
});

export const termTable = ({ terms, sessions }: Comparison): ComparisonTable => ({
  ...plain,
  title: 'Terms that differ',
  heading: ['Term', 'A', 'B'],
  rows: terms.map(({ name, a, b }) => [name, a ?? 'none', b ?? 'none']),
  note: sessions.some(({ format }) => format === 'imported')
    ? 'An audit file records no terms.'
    : `${terms.length > 0 ? 'The other terms' : 'All terms'} that both have are the same.`,
});

export function describeSubject({ symbol, decision }: SubjectComparison): string {
  if (!decision) return symbol;
  const { a, b } = decision;
  return a === b
    ? `${symbol}: ${a} in both`
    : `${symbol}: ${a ?? 'not debated'} in A, ${b ?? 'not debated'} in B`;
}

const sameCount = (count: number): string | null =>
  count > 0 ? `${count} ${count === 1 ? 'is' : 'are'} the same in both.` : null;

export function subjectTables({ votes, facts }: SubjectComparison): ComparisonTable[] {
  const tables: ComparisonTable[] = [];
  if (votes) {
    tables.push({
      ...plain,
      title: 'Votes that differ',
      heading: ['Seat', 'A, with conviction', 'B, with conviction', 'Difference'],
      rows: votes.differing.map(({ name, a, b, change }) => [
        name,
        a ?? 'not heard',
        b ?? 'not heard',
        VOTE_CHANGES[change],
      ]),
      note: sameCount(votes.same),
    });
  }
  for (const group of ['changed', 'missing', 'incomparable'] as const) {
    if (!facts || (group !== 'changed' && facts[group].length === 0)) continue;
    const hasFourth = group !== 'missing';
    const kept = <Cell>(cells: Cell[]): Cell[] => (hasFourth ? cells : cells.toSpliced(3, 1));
    tables.push({
      title: FACT_GROUPS[group],
      heading: kept(['Fact', 'A', 'B', group === 'changed' ? 'B less A' : 'Why', 'Cited']),
      rows: facts[group].map((entry) => kept(factCells(entry))),
      note: group === 'changed' ? sameCount(facts.same) : null,
      figures: [1, 2, 3, 4],
    });
  }
  return tables;
}
