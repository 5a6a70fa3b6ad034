import type { CheckedText, Mark } from '../../../../shared/debate/statement';
import { BASE_RATE_METHOD, describeBaseRate } from '../../../../shared/dossier/base-rate';
import type { Dossier, Fact } from '../../../../shared/dossier/dossier';
import { formatValue, plural } from '../../../../shared/figures';
import { inReport } from '../../../../shared/message';
import { messageIn } from '../../../../shared/old-sentences';
import { list, minuteOf, muted, paragraph, strong, type Block, type Line, type Span } from './blocks';

function valueOf(fact: Fact): string {
  const hasUnit =
    (fact.scale === 'price' || fact.scale === 'amount') && /^[A-Z]{2}[A-Za-z]{1,3}$/.test(fact.unit);
  return `${formatValue(fact)}${hasUnit ? ` ${fact.unit}` : ''}`;
}

/** Facts, and the passages that cite them. */
export class Evidence {
  private readonly shown: Map<string, { fact: Fact; anchor: number }>;
  private readonly hasTable: boolean;

  /** `firstAnchor` keeps the rows of several dossiers apart. */
  constructor(facts: readonly Fact[] | null, firstAnchor = 0) {
    this.shown = new Map(facts?.map((fact, index) => [fact.id, { fact, anchor: firstAnchor + index }]));
    this.hasTable = facts !== null;
  }

  /** The words with their marks in place. */
  words({ text, marks }: CheckedText): Line {
    return [
      ...marks.flatMap(({ start, end, status, truth }, index): Span[] => [
        text.slice(marks[index - 1]?.end ?? 0, start),
        { kind: 'figure', text: text.slice(start, end), status, truth },
      ]),
      text.slice(marks.at(-1)?.end ?? 0),
    ];
  }

  passage(passage: CheckedText): Line {
    const facts = passage.facts
      .filter((id) => !this.hasTable || this.shown.has(id))
      .map((id) => ({ id, anchor: this.shown.get(id)?.anchor ?? 0 }));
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
        [fact.quoted ? `“${fact.label}”` : fact.label, fact.assumed ? ' (assumed) ' : ' ', muted(fact.id)],
        [valueOf(fact)],
        [fact.source],
        [minuteOf(fact.knownAt)],
      ],
    }));
    const columns = ['Fact', 'Value', 'Source', 'Known at (UTC)'];
    return rows.length > 0 ? [{ kind: 'table', columns, rows, numeric: [1, 3] }] : [];
  }
}

/** For the terminal, which prints no table of facts with a debate, and so cites every id without a link. */
export const UNLINKED = new Evidence(null);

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
        `Code checked ${plural(marks.length, 'figure')} against the facts: ${count('verified')} verified, ${count('contradicted')} contradicted, ${count('unsupported')} not in the dossier. A bad figure is marked where it stands, and each point ends with the ids of the facts that it cites.`,
      ),
    ),
  ];
}
