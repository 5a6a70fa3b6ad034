import type { Quotation } from '../../../../shared/debate/memo-layout';
import type { Session } from '../../../../shared/debate/session';
import type { CheckedText, Mark } from '../../../../shared/debate/statement';
import { describePlace } from '../../../../shared/documents/citation';
import { BASE_RATE_METHOD, briefFinding, describeBaseRate } from '../../../../shared/dossier/base-rate';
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

interface EvidenceOptions {
  /** It keeps the rows of several dossiers apart. */
  firstAnchor?: number;
  roster?: Roster | undefined;
  /** Those that the page lists, by their ids. Any other is named by its document and page. */
  quotations?: ReadonlyMap<string, Quotation> | undefined;
}

/** Facts, and the passages that cite them. */
export class Evidence {
  private readonly shown: Map<string, { fact: Fact; anchor: number }>;
  /** The user's own panel, whose roles give their names to points. */
  readonly roster: Roster | undefined;
  private readonly quotations: EvidenceOptions['quotations'];

  constructor(facts: readonly Fact[], { firstAnchor = 0, roster, quotations }: EvidenceOptions = {}) {
    this.shown = new Map(facts.map((fact, index) => [fact.id, { fact, anchor: firstAnchor + index }]));
    this.roster = roster;
    this.quotations = quotations;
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

  private sources({ quotes = [] }: CheckedText): Line {
    const listed = quotes.flatMap(({ id }) => this.quotations?.get(id) ?? []);
    const places = quotes
      .filter(({ id }) => !this.quotations?.has(id))
      .map((quote) => describePlace({ ...quote, section: null }));
    return [
      { kind: 'footnotes', quotations: listed },
      ...(places.length > 0 ? [' ', muted(`[${[...new Set(places)].join('; ')}]`)] : []),
    ];
  }

  /** `isBrief` gives a base rate's finding without its counts. */
  passage(passage: CheckedText, isBrief = false): Line {
    const facts = passage.facts
      .flatMap((id) => this.shown.get(id) ?? [])
      .map(({ fact, anchor }) => ({ name: citedName(fact), anchor }));
    const bad = passage.badCitations.flatMap((id): Span[] => [
      ' ',
      { kind: 'flag', text: `${id} does not exist` },
    ]);
    const { baseRate } = passage;
    const before = baseRate
      ? [' ', muted(isBrief ? briefFinding(baseRate) : describeBaseRate(baseRate))]
      : [];
    return [
      ...this.words(passage),
      ...this.sources(passage),
      { kind: 'citations', facts },
      ...bad,
      ...before,
    ];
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

export const assetEvidence = (
  { dossier, terms }: Pick<Session, 'dossier' | 'terms'>,
  quotations?: EvidenceOptions['quotations'],
): Evidence => new Evidence(dossier.facts, { roster: terms.roster, quotations });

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
        `Code checked ${plural(marks.length, 'figure')} against the facts${passages.some(({ quotes }) => quotes) ? ' and the documents' : ''}: ${count('verified')} verified, ${count('contradicted')} contradicted, ${count('unsupported')} not in the dossier. A bad figure is marked where it stands, and each point ends with the facts that it cites.`,
      ),
    ),
  ];
}

/** Each derived figure once, with how code worked it out. */
export function formulaList(passages: readonly CheckedText[]): Block[] {
  const worked = passages.flatMap(({ text, marks }) =>
    marks.flatMap(({ start, end, formula }) => (formula ? `${text.slice(start, end)}: ${formula}` : [])),
  );
  return list([...new Set(worked)]);
}
