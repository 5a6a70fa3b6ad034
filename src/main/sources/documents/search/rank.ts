import type { SearchHit } from '../../../../shared/documents/api';
import { excerptText } from '../../../../shared/documents/document';
import { bestExcerpt, matcherOf, type Form, type Sought } from './best-excerpt';
import type { Outline } from './index-document';
import { preferences, type Profiled } from './preference';
import { readQuery, type Query, type Want } from './query';
import type { StoredIndex } from './stored-index';
import { termsOf } from './terms';

interface Preferred extends Profiled {
  preference: number;
}

interface Opened extends Preferred, Outline {
  /** For each want, how often each place has all the terms of one of its phrases. */
  counts: Map<number, number>[];
}

interface Candidate {
  source: Opened;
  place: number;
}

interface Judged extends SearchHit {
  place: number;
  score: number;
}

/** With these two, a search's work stops growing with the library. */
const MOST_DOCUMENTS = 10;
const SPARE_PLACES = 20;
/** Okapi BM25's constants. */
const [K1, B] = [1.2, 0.5];
const USUAL_TERMS = 300;
const EXCERPT_SHARE = 1;
/** These tell what may happen and how it would be counted, in the words of what did happen. */
const GENERAL_SECTION = /risk factors|accounting (policies|estimates|pronouncements)/i;
const GENERAL_WORTH = 0.75;
/** A release has only condensed statements. */
const FULL_STATEMENTS_WORTH = 1.1;
const REPEATED_SECTION_WORTH = 0.88;
/** Where the statements stand when words answer the question better. */
const HITS_BEFORE_STATEMENTS = 2;
const FIRST_HITS = 5;

const byScore = (a: { score: number }, b: { score: number }): number => b.score - a.score;
const rarity = (having: number, all: number): number => Math.log(1 + (all - having + 0.5) / (having + 0.5));
const saturated = (uses: number, terms: number): number =>
  (uses * (K1 + 1)) / (uses + K1 * (1 - B + (B * terms) / USUAL_TERMS));

/** The documents that are most likely meant, and any other that alone has a word of the query. */
function shortlist(library: Preferred[], { wants }: Query, index: StoredIndex): Preferred[] {
  if (library.length <= MOST_DOCUMENTS) return library;
  const terms = wants.flatMap(({ phrases, isMinor }) => (isMinor ? [] : (phrases[0] ?? [])));
  const matches = new Map<string, number>();
  const ids = library.map(({ document }) => document.id);
  for (const holders of index.holders(ids, terms)) {
    for (const id of holders) matches.set(id, (matches.get(id) ?? 0) + rarity(holders.length, ids.length));
  }
  const worth = ({ document, preference }: Preferred): number =>
    preference * (1 + (matches.get(document.id) ?? 0));
  return library.toSorted((a, b) => worth(b) - worth(a)).slice(0, MOST_DOCUMENTS);
}

function open(source: Preferred, wants: readonly Want[], index: StoredIndex): Opened {
  const { id } = source.document;
  const outline = index.outline(id);
  const uses = new Map<string, Map<number, number>>();
  for (const [term, list] of index.postings(id, [
    ...new Set(wants.flatMap(({ phrases }) => phrases.flat())),
  ])) {
    const byPlace = new Map<number, number>();
    for (let at = 0; at < list.length; at += 2) byPlace.set(list[at] ?? 0, list[at + 1] ?? 0);
    uses.set(term, byPlace);
  }
  const counts = wants.map(({ phrases }) => {
    const byPlace = new Map<number, number>();
    for (const [first = '', ...others] of phrases) {
      for (const [place, count] of uses.get(first) ?? []) {
        const least = others.reduce(
          (fewest, term) => Math.min(fewest, uses.get(term)?.get(place) ?? 0),
          count,
        );
        // Terms on one page are often not side by side.
        const likely = others.length > 0 ? least / 2 : least;
        if (likely > (byPlace.get(place) ?? 0)) byPlace.set(place, likely);
      }
    }
    return byPlace;
  });
  return { ...source, ...outline, counts };
}

/** By BM25 on the index, which knows nothing of the order of words. */
function likelyPlaces(
  sources: readonly Opened[],
  wants: readonly Want[],
  sought: readonly Sought[],
): Candidate[] {
  const scored = sources.flatMap((source) =>
    source.places.flatMap(([, , terms, worth], place) => {
      let [score, answered, isHit] = [0, 0, false];
      source.counts.forEach((byPlace, want) => {
        const uses = byPlace.get(place);
        if (!uses) return;
        score += (sought[want]?.worth ?? 0) * saturated(uses, terms);
        if (sought[want]?.isAsked) answered++;
        isHit ||= !wants[want]?.isMinor;
      });
      return isHit ? [{ source, place, score: score * (2 + answered) * worth * source.preference }] : [];
    }),
  );
  return scored.sort(byScore);
}

/** Each statement that the query needs, from the likeliest document that has it. */
function statementPlaces(sources: readonly Opened[], { statements }: Query): Candidate[][] {
  const worth = ({ document, preference }: Opened): number =>
    preference * (/^(annual|quarterly)/.test(document.kind) ? FULL_STATEMENTS_WORTH : 1);
  const likeliest = sources.toSorted((a, b) => worth(b) - worth(a));
  return statements.map((statement) => {
    const source = likeliest.find((other) => other.statements[statement]);
    return source?.statements[statement]?.map((place) => ({ source, place })) ?? [];
  });
}

/** Best first, with each further hit of one section counted for less, so that the first few tell different things. */
function varied(hits: readonly Judged[]): Judged[] {
  const earlier = new Map<string | null, number>();
  return hits
    .toSorted(byScore)
    .map((hit) => {
      const repeats = earlier.get(hit.excerpt.section) ?? 0;
      earlier.set(hit.excerpt.section, repeats + 1);
      return { ...hit, score: hit.score * REPEATED_SECTION_WORTH ** Math.min(repeats, 2) };
    })
    .sort(byScore);
}

function formOf({ asksReasons, asksFuture, compares, statements }: Query): Form {
  if (asksReasons) return 'prose';
  if (asksFuture) return 'figures';
  return compares || statements.length > 0 ? 'table' : 'any';
}

export function rank(
  library: readonly Profiled[],
  text: string,
  limit: number,
  index: StoredIndex,
): SearchHit[] {
  const company = new Set(library.flatMap(({ profile }) => profile.company));
  for (const symbol of new Set(library.map(({ document }) => document.symbol)))
    company.add(termsOf(symbol).join(' '));
  const query = readQuery(text, company);
  const { wants } = query;
  const liked = preferences(library, query);
  const preferred = library.map((entry, at) => ({ ...entry, preference: liked[at] ?? 0 }));
  const sources = shortlist(preferred, query, index).map((source) => open(source, wants, index));

  const allPlaces = sources.reduce((sum, { places }) => sum + places.length, 0);
  const sought = wants.map(({ phrases, weight }, want): Sought => {
    const having = sources.reduce((sum, { counts }) => sum + (counts[want]?.size ?? 0), 0);
    return {
      phrases,
      worth: weight * (0.5 + rarity(having, allPlaces)),
      isAsked: weight === 1,
    };
  });

  const asksFacts =
    (query.asksReasons || query.asksFuture || query.statements.length > 0) &&
    !/\b(risk|accounting|polic|recogni)/i.test(text);
  const matcher = matcherOf(sought);
  const judge = ({ source, place }: Candidate, form: Form): Judged[] => {
    const { document, preference, places } = source;
    const [from, to, terms, worth] = places[place] ?? [0, 0, 0, 0];
    const reading = bestExcerpt(index.read(document.id, from, to), matcher, form);
    if (
      !reading ||
      !(form === 'statement' || reading.uses.some((uses, want) => uses > 0 && !wants[want]?.isMinor))
    )
      return [];
    const whole = reading.uses.reduce(
      (sum, uses, want) => sum + (sought[want]?.worth ?? 0) * saturated(uses, terms),
      0,
    );
    const isOffTopic = asksFacts && GENERAL_SECTION.test(reading.excerpt.section ?? '');
    const score =
      (whole + EXCERPT_SHARE * reading.score) * worth * preference * (isOffTopic ? GENERAL_WORTH : 1);
    return [{ document, excerpt: reading.excerpt, place, score }];
  };

  const pages = statementPlaces(sources, query).map((places) =>
    places.flatMap((candidate) => judge(candidate, 'statement')).sort(byScore),
  );
  const statements = [
    ...pages.flatMap((own) => own.slice(0, 1)),
    ...(query.asksFigures ? pages.flatMap((own) => own.slice(1)) : []),
  ];
  const form = formOf(query);
  const likely = likelyPlaces(sources, wants, sought).slice(0, limit + SPARE_PLACES);
  const found = varied(likely.flatMap((candidate) => judge(candidate, form)));

  const lead = query.asksFigures ? 0 : Math.max(HITS_BEFORE_STATEMENTS, FIRST_HITS - statements.length);
  const seen = new Set<string>();
  return [...found.slice(0, lead), ...statements, ...found.slice(lead)]
    .filter(({ document, excerpt, place }) => {
      // A report repeats much of the one before it, word for word.
      const marks = [`${document.id} ${excerpt.page ?? place}`, excerptText(excerpt)];
      const isNew = !marks.some((mark) => seen.has(mark));
      for (const mark of marks) seen.add(mark);
      return isNew;
    })
    .slice(0, limit)
    .map(({ document, excerpt }) => ({ document, excerpt }));
}
