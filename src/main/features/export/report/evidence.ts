import type { Session } from '../../../../shared/debate/session';
import type { CheckedText, Mark } from '../../../../shared/debate/statement';
import { BASE_RATE_METHOD, describeBaseRate } from '../../../../shared/dossier/base-rate';
import type { Dossier, Fact } from '../../../../shared/dossier/dossier';
import { citedName, factName, withFactNames } from '../../../../shared/dossier/fact-names';
import { formatValue, plural } from '../../../../shared/figures';
import type { HarvestSession } from '../../../../shared/harvest/session';
import { inReport } from '../../../../shared/message';
import { messageIn } from '../../../../shared/old-sentences';
import type { Roster } from '../../../../shared/roles/role';
import { list, minuteOf, muted, paragraph, strong, type Block, type Line, type Span } from './blocks';

function valueOf(fact: Fact): string {
  const hasUnit =
    (fact.scale === 'price' || fact.scale === 'amount') && /^[A-Z]{2}[A-Za-z]{1,3}$/.test(fact.unit);
  return `${formatValue(fact)}${hasUnit ? ` ${fact.unit}` : ''}`;
}

/** Facts, and the passages that cite them. */
export class Evidence {
  private readonly shown: Map<string, { fact: Fact; anchor: number }>;
  /** The user's own panel, whose roles give their names to points. */
  readonly roster: Roster | undefined;

  /** `firstAnchor` keeps the rows of several dossiers apart. */
  constructor(
    facts: readonly Fact[],
    { firstAnchor = 0, roster }: { firstAnchor?: number; roster?: Roster | undefined } = {},
  ) {
    this.shown = new Map(facts.map((fact, index) => [fact.id, { fact, anchor: firstAnchor + index }]));
    this.roster = roster;
  }

  /** The words with their marks in place. */
  words({ text, marks }: CheckedText): Line {
    const between = (from = 0, to?: number): string =>
      withFactNames(text.slice(from, to), (id) => this.shown.get(id)?.fact);
    return [
      ...marks.flatMap(({ start, end, status, truth }, index): Span[] => [
        between(marks[index - 1]?.end, start),
        { kind: 'figure', text: text.slice(start, end), status, truth },
      ]),
      between(marks.at(-1)?.end),
    ];
  }

  passage(passage: CheckedText): Line {
    const facts = passage.facts
      .flatMap((id) => this.shown.get(id) ?? [])
      .map(({ fact, anchor }) => ({ name: citedName(fact), anchor }));
    const bad = passage.badCitations.flatMap((id): Span[] => [
      ' ',
      { kind: 'flag', text: `${id} does not exist` },
    ]);
    const before = passage.baseRate ? [' ', muted(describeBaseRate(passage.baseRate))] : [];
    return [...this.words(passage), { kind: 'citations', facts }, ...bad, ...before];
  }

  table(): Block[] {
    const rows = [...this.shown.values()].map(({ fact, anchor }) => ({
      anchor,
      cells: [
        [`${factName(fact)}${fact.assumed ? ' (assumed)' : ''}`],
        [valueOf(fact)],
        [fact.source],
        [minuteOf(fact.knownAt)],
      ],
    }));
    const columns = ['Fact', 'Value', 'Source', 'Known at (UTC)'];
    return rows.length > 0 ? [{ kind: 'table', columns, rows, numeric: [1, 3] }] : [];
  }
}

export const assetEvidence = ({ dossier, terms }: Pick<Session, 'dossier' | 'terms'>): Evidence =>
  new Evidence(dossier.facts, { roster: terms.roster });

export type EvidenceOn = (symbol: string | null) => Evidence;

/** Each position of a harvest debate has facts of its own. */
export function harvestEvidence({ dossiers }: HarvestSession): EvidenceOn {
  const mostFacts = Math.max(...dossiers.map(({ facts }) => facts.length));
  const evidence = new Map(
    dossiers.map(({ symbol, facts }, index) => [
      symbol,
      new Evidence(facts, { firstAnchor: index * mostFacts }),
    ]),
  );
  const none = new Evidence([]);
  return (symbol) => (symbol !== null && evidence.get(symbol)) || none;
}

export function missingList(dossier: Pick<Dossier, 'missing' | 'messages'>): Block[] {
  return list(
    [...Map.groupBy(dossier.missing, ({ why }) => inReport(messageIn(dossier, why)))].map(([why, group]) => [
      strong(`${group.map(({ what }) => what).join('; ')}.`),
      ` ${why}`,
    ]),
  );
}

export function baseRateMethod(passages: readonly CheckedText[]): Block[] {
  const isShown = passages.some(({ baseRate }) => baseRate?.count);
  return isShown
    ? [paragraph(muted(`A rule's point ends with what followed it before. ${BASE_RATE_METHOD}`))]
    : [];
}

/** How the figure check went, which also explains its marks. */
export function checkSummary(passages: readonly CheckedText[]): Block[] {
  const marks = passages.flatMap((passage) => passage.marks);
  if (marks.length === 0) return [];
  const count = (status: Mark['status']): number => marks.filter((mark) => mark.status === status).length;
  return [
    paragraph(
      muted(
        `Code checked ${plural(marks.length, 'figure')} against the facts: ${count('verified')} verified, ${count('contradicted')} contradicted, ${count('unsupported')} not in the dossier. A bad figure is marked where it stands, and each point ends with the facts that it cites.`,
      ),
    ),
  ];
}
