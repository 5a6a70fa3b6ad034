import type { Lookup, Researcher, ToolCall } from '../../../shared/debate/research';
import { documentRef, passageId, quoteOf } from '../../../shared/documents/citation';
import type { DocumentKind } from '../../../shared/documents/document';
import { indexFacts, type Dossier, type Fact } from '../../../shared/dossier/dossier';
import { formatValue } from '../../../shared/figures';
import type { Claim } from '../../dossier/check/check-text';
import { sharedTerms, termsOf } from '../../sources/documents/search/terms';
import { toolsOffered } from './tools';

const SPOKEN: DocumentKind[] = ['transcript', 'release', 'quarterly-report', 'annual-report'];
const FILED: DocumentKind[] = ['quarterly-report', 'annual-report'];

/** Each is made in the newest document of these kinds alone, so that an old outlook is never quoted as the present one. */
const SEARCHES: Record<Researcher, [DocumentKind[], string][]> = {
  'researcher-outlook': [
    [SPOKEN, 'expect revenue growth next quarter'],
    [SPOKEN, 'expect gross margin'],
    [SPOKEN, 'demand from customers'],
  ],
  'researcher-risks': [
    [FILED, 'customers represented percent of total revenue'],
    [FILED, 'restrictions tariffs reduced sales'],
    [FILED, 'purchase obligations commitments'],
  ],
  'researcher-price': [[SPOKEN, 'share repurchases dividends returned']],
};

/** In percent. A smaller move is not worth counting the history of. */
const LEAST = { move: 3, drawdown: 10 };

function conditionCalls(researcher: Researcher, dossier: Dossier): ToolCall[] {
  const facts = indexFacts(dossier.facts);
  const valueOf = (id: string): number => facts.get(id)?.value ?? Number.NaN;
  const count = (input: string): ToolCall[] => [{ tool: 'base_rates', input }];
  if (researcher === 'researcher-risks') {
    const drawdown = Math.floor((1 - valueOf('price.close') / valueOf('year.high')) * 20) * 5;
    return drawdown >= LEAST.drawdown ? count(`drawdown ${drawdown}%`) : [];
  }
  if (researcher !== 'researcher-price') return [];
  const move = Math.trunc(valueOf('change.1d'));
  return [
    { tool: 'prices', input: '' },
    ...(Math.abs(move) >= LEAST.move ? count(`move ${move}%`) : []),
    ...(toolsOffered(dossier).includes('peers') ? [{ tool: 'peers', input: '' }] : []),
  ];
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

export function callsByRules(researcher: Researcher, dossier: Dossier): ToolCall[] {
  const { reading, question } = dossier;
  const searches = SEARCHES[researcher].flatMap(([kinds, words]) => {
    const newest = reading?.documents.find(({ kind }) => kinds.includes(kind));
    return reading && newest ? [`${documentRef(reading, newest.id)}: ${words}`] : [];
  });
  const asked = researcher === 'researcher-outlook' && reading && question ? [oneLine(question)] : [];
  return [
    ...conditionCalls(researcher, dossier),
    ...[...asked, ...searches].map((input) => ({ tool: 'search', input })),
  ];
}

/** In characters. A shorter passage says too little alone, and a longer one is a list. */
const QUOTABLE = { least: 50, most: 450 };
const FEWEST_SHARED_WORDS = 2;
/** A question, or a sentence whose subject is named in the one before. */
const CANNOT_STAND_ALONE = /\?$|^(?:[^,]*, )?(?:it|this|these|they|such)\b/i;

/** The sentences of a search that hold most of its words. Nothing is read into them. */
export function quotationsIn({ input, excerpts }: Lookup, { reading }: Dossier): Claim[] {
  if (!reading) return [];
  const wanted = new Set(termsOf(input));
  const fewest = Math.min(FEWEST_SHARED_WORDS, Math.ceil(wanted.size / 2) || 1);
  return excerpts
    .filter(({ heading }) => heading === null)
    .flatMap(({ document, passages }) =>
      passages.map((passage) => ({
        ...passage,
        document,
        shared: sharedTerms(passage.text, wanted),
      })),
    )
    .filter(
      ({ text, shared }) =>
        shared >= fewest &&
        text.length >= QUOTABLE.least &&
        text.length <= QUOTABLE.most &&
        !CANNOT_STAND_ALONE.test(text),
    )
    .toSorted((one, other) => other.shared - one.shared)
    .map(({ document, number, text }) => ({
      text: `“${text}”`,
      facts: [passageId(reading, document, number)],
    }));
}

const MOST_FIGURES = 4;
/** A sentence with no figure is seldom more than boilerplate. */
const FIGURE = /\d ?(?:%|percent|[bm]illion)|\p{Sc} ?\d/u;

const cited = (fact: Fact): string => `${formatValue(fact)} [${fact.id}]`;

function describeFigures({ tool, facts, note }: Lookup): string {
  const [cases, higher, usual] = facts;
  const sentences =
    tool === 'base_rates' && cases && higher && usual
      ? [
          `${cases.label}: ${cited(cases)}. One horizon later the price was higher in ${cited(higher)}, against ${cited(usual)} of all days.`,
        ]
      : facts.slice(0, MOST_FIGURES).map((fact) => `${fact.label}: ${cited(fact)}.`);
  return [...sentences, note ?? ''].join(' ').trim();
}

export function findingsByRules(lookups: readonly Lookup[], dossier: Dossier): Claim[] {
  // The rule agents quote the highlights themselves.
  const quoted = new Set(dossier.reading?.highlights.flatMap(({ cites }) => cites));
  const lastYear = Number(dossier.asOf.slice(0, 4)) - 1;
  const hasRecentFigure = (id: string): boolean => {
    const text = quoteOf(dossier.reading, id)?.text ?? '';
    const years = (text.match(/\b20\d\d\b/g) ?? []).map(Number);
    return FIGURE.test(text) && (years.length === 0 || Math.max(...years) >= lastYear);
  };
  return lookups.flatMap((lookup) => {
    if (lookup.facts.length > 0) return [{ text: describeFigures(lookup) }];
    const isOnQuestion = lookup.input === oneLine(dossier.question ?? '');
    return quotationsIn(lookup, dossier)
      .filter(({ facts: [id = ''] = [] }) => !quoted.has(id) && (isOnQuestion || hasRecentFigure(id)))
      .slice(0, isOnQuestion ? 2 : 1);
  });
}
