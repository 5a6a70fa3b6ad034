import type { DocumentKind } from '../../../../shared/documents/document';
import { QUARTER, YEAR, daysIn, quartersIn, yearsIn } from './profile';
import { landmarkTerm } from './landmarks';
import type { Statement } from './statements';
import { termsOf } from './terms';
import type { Concept } from './vocabulary/concept';
import { LINE_ITEMS } from './vocabulary/line-items';
import { RATIOS } from './vocabulary/ratios';
import { CHANGES, TOPICS } from './vocabulary/topics';

/** One thing to look for, as the phrases that would each be it. */
export interface Want {
  phrases: string[][];
  /** 1 for what was asked, and less for what only points to it. */
  weight: number;
  /** A place that has none but minor wants is no hit. */
  isMinor: boolean;
}

export interface Query {
  wants: Want[];
  /** The statements that hold its figures. */
  statements: Statement[];
  /** Whether they alone answer it. */
  asksFigures: boolean;
  asksReasons: boolean;
  asksFuture: boolean;
  /** Whether it asks which is the most, which a table answers. */
  compares: boolean;
  /** The latest that it names, since a report also shows the periods before its own. */
  year: number | null;
  quarter: number | null;
  days: number[];
  namedKinds: DocumentKind[];
  likelyKinds: DocumentKind[];
}

const WEIGHTS = {
  asked: 1,
  landmark: 0.6,
  part: 0.4,
  hint: 0.3,
  pair: 0.5,
  change: 0.35,
  futureYear: 0.7,
  period: 0.35,
  inName: 0.15,
  filler: 0.05,
};
const LONGEST_QUERY = 2000;
const MOST_WANTS = 60;
const LONGEST_NAME = 6;

const KIND_NAMES: [RegExp, DocumentKind][] = [
  [/\b(10-?k|20-?f|annual report)\b/i, 'annual-report'],
  [/\b(10-?q|quarterly report)\b/i, 'quarterly-report'],
  [/\b([68]-?k|current report)\b/i, 'current-report'],
  [/\b(earnings|press) release\b/i, 'release'],
  [/\b(transcript|(earnings|conference|the) call)\b/i, 'transcript'],
  [/\b(news|articles?)\b/i, 'article'],
];

/** Words that say how to answer. */
const INSTRUCTIONS = new Set(
  termsOf(`answer question respond response please calculate compute calculation extract round decimal place units usd
    assume approach standpoint perspective analyst judgment rely information shown provided primarily using define
    definition formula state explain give help base according reference referencing utilize consider`),
);
const FILLER = new Set(
  termsOf(`amount million billion thousand dollars percent company business fiscal fy year end period quarter data figure
    number value metric ratio rate total net average level much many between versus vs compared change trend profile healthy
    reasonably good bad high low key major main most any only just like tell show find know want need following details
    within clearly one two three last latest recent current next new now currently historically consistent positive negative
    generate report make take get say said mention look happen going over out per off formerly known inc corp corporation
    financial statement line item filing dated unadjusted divided less plus minus cagr 1 2 3 10k 10q 8k
    buy sell trim hold add position size big roughly times able largest biggest smallest highest lowest best worst least
    perform performance among came come brought lost materially important ongoing meaningful relevant useful subject
    nature kind type stable maintain`),
);
/** `If it is not a useful measure, say so and explain why.` */
const ESCAPE_CLAUSE =
  /\bif\b[^.?]{0,200}\bnot (an? )?(useful|relevant|meaningful|something|applicable|appropriate)\b[^.?]{0,200}\b(state|explain|say)\b[^.?]*/gi;

const SUPERLATIVE = /\b(largest|biggest|smallest|highest|lowest|best|worst|fastest|most|least)\b/i;

const phrasesOf = (list = ''): string[][] =>
  list
    .split(',')
    .map(termsOf)
    .filter((terms) => terms.length > 0);

let byName: Map<string, Concept> | undefined;

function conceptNamed(terms: readonly string[]): Concept | undefined {
  byName ??= new Map(
    [...CHANGES, ...TOPICS, ...RATIOS, ...LINE_ITEMS].flatMap((concept) =>
      phrasesOf(concept.names).map((name) => [name.join(' '), concept] as const),
    ),
  );
  return byName.get(terms.join(' '));
}

/** Cuts a sentence into the longest names that are known, and single terms. */
function* namesIn(terms: readonly string[]): Generator<{ name: string[]; concept: Concept | undefined }> {
  for (let at = 0; at < terms.length;) {
    let name = terms.slice(at, at + LONGEST_NAME);
    while (name.length > 1 && !conceptNamed(name)) name = name.slice(0, -1);
    yield { name, concept: conceptNamed(name) };
    at += name.length;
  }
}

const partsOf = ({ from }: Concept): Concept[] => phrasesOf(from).flatMap((name) => conceptNamed(name) ?? []);

function periodOf(text: string): Pick<Query, 'year' | 'quarter' | 'days'> {
  const [years, quarters] = [yearsIn(text), quartersIn(text)];
  const year = years.length > 0 ? Math.max(...years) : null;
  const paired = quarters.filter((_, index) => years.length !== quarters.length || years[index] === year);
  return { year, quarter: paired.length > 0 ? Math.max(...paired) : null, days: daysIn(text) };
}

/** `company` holds the terms of the company's name, which every page has and no page is about. */
export function readQuery(typed: string, company: ReadonlySet<string>): Query {
  const text = typed
    .slice(0, LONGEST_QUERY)
    .replace(ESCAPE_CLAUSE, ' ')
    .replace(/(?<=q[1-4])(?=20\d\d)/gi, ' ');
  const period = periodOf(text);
  const wants = new Map<string, Want>();
  const want = (phrases: string[][], weight: number, isMinor = true): void => {
    const key = phrases.join('|');
    const known = wants.get(key) ?? { weight, isMinor };
    wants.set(key, { phrases, weight: Math.max(weight, known.weight), isMinor: isMinor && known.isMinor });
  };

  const concepts = new Set<Concept>();
  let ownWords = 0;
  const asksWhy = /\bwhy\b/i.test(text);
  const sentences = text
    .replace(QUARTER, ' ')
    .replace(YEAR, ' ')
    .replace(/\bwhy\b/gi, 'reason')
    .split(/(?<=[a-z)]{2}\.|[?:])\s/);
  for (const sentence of sentences) {
    const terms = termsOf(sentence);
    const instructs =
      sentences.length > 1 &&
      !sentence.endsWith('?') &&
      terms.filter((term) => INSTRUCTIONS.has(term)).length >= 2;
    let before: string | undefined;
    for (const { name, concept } of namesIn(terms)) {
      const [term = ''] = name;
      const isFiller = instructs || company.has(term) || INSTRUCTIONS.has(term) || FILLER.has(term);
      const isSubject = concept ? !CHANGES.includes(concept) : !isFiller;
      if (concept && isSubject) {
        concepts.add(concept);
        for (const own of name)
          want([[own]], WEIGHTS.inName, Boolean(concept.statement ?? concept.from ?? concept.asks));
      } else if (concept) want(phrasesOf(concept.names), asksWhy ? WEIGHTS.asked : WEIGHTS.change);
      else want([name], isFiller ? WEIGHTS.filler : WEIGHTS.asked, isFiller);
      if (isSubject && !concept) ownWords++;
      if (before && (isSubject || ownWords > 0) && !instructs && !company.has(term))
        want([[before, term]], isSubject ? WEIGHTS.pair : WEIGHTS.inName);
      before = instructs || company.has(term) ? undefined : name.at(-1);
    }
  }

  const all = [...concepts];
  const asks = (what: Concept['asks']): boolean => all.some((concept) => concept.asks === what);
  for (const concept of all) {
    const isReason = concept.asks === 'reasons';
    want(phrasesOf(concept.names), isReason ? WEIGHTS.pair : WEIGHTS.asked, isReason);
    if (concept.landmark) want([[landmarkTerm(concept.landmark)]], WEIGHTS.landmark, false);
    for (const hint of phrasesOf(concept.hints)) want([hint], WEIGHTS.hint);
    for (const part of partsOf(concept))
      want(phrasesOf(part.names), asks('reasons') ? WEIGHTS.inName : WEIGHTS.part, false);
  }
  for (const year of yearsIn(text))
    want([[String(year)]], asks('future') ? WEIGHTS.futureYear : WEIGHTS.period);
  for (const quarter of quartersIn(text)) {
    want(
      phrasesOf(`q${quarter}, ${['first', 'second', 'third', 'fourth'][quarter - 1]} quarter`),
      WEIGHTS.period,
    );
  }

  const named = all.filter((concept) => concept.asks === 'statement');
  const rows = asks('future') ? [] : all.flatMap((concept) => [concept, ...partsOf(concept)]);
  const isOnlyFigures = ownWords === 0 && all.every(({ statement, from }) => statement ?? from);
  const heaviest = [...wants.values()].sort((a, b) => b.weight - a.weight).slice(0, MOST_WANTS);
  const hasSubject = heaviest.some(({ isMinor }) => !isMinor);
  return {
    ...period,
    wants: hasSubject ? heaviest : heaviest.map((minor) => ({ ...minor, isMinor: false })),
    statements: [...new Set([...named, ...rows].flatMap(({ statement }) => statement ?? []))],
    asksFigures: !asks('reasons') && (named.length > 0 || isOnlyFigures),
    asksReasons: asks('reasons'),
    asksFuture: asks('future'),
    compares: SUPERLATIVE.test(text),
    namedKinds: KIND_NAMES.filter(([name]) => name.test(text)).map(([, kind]) => kind),
    likelyKinds: all.flatMap(({ kinds }) => kinds ?? []),
  };
}
