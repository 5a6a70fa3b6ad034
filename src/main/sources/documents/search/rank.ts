import type { SearchHit } from '../../../../shared/documents/api';
import { excerptText } from '../../../../shared/documents/document';
import { bestExcerpt, matcherOf, type Form, type Matcher, type Sought } from './best-excerpt';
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

interface Judging {
  index: StoredIndex;
  matcher: Matcher;
  avoidsGeneral: boolean;
}

/** With these two, a search's work stops growing with the library. */
const MOST_DOCUMENTS = 10;
const SPARE_PLACES = 20;
/** Okapi BM25's constants. */
const [K1, B] = [1.2, 0.5];
const USUAL_TERMS = 300;
/** These tell what may happen and how it would be counted, in the words of what did happen. */
const GENERAL_SECTION = /risk factors|accounting (policies|estimates|pronouncements)/i;
const ASKS_GENERAL = /\b(risk|accounting|polic|recogni)/i;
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
function likelyPlaces(sources: readonly Opened[], sought: readonly Sought[]): Candidate[] {
  const scored = sources.flatMap((source) =>
    source.places.flatMap(([, , terms, worth], place) => {
      let [score, answered, isHit] = [0, 0, false];
      source.counts.forEach((byPlace, want) => {
        const uses = byPlace.get(place);
        if (!uses) return;
        score += (sought[want]?.worth ?? 0) * saturated(uses, terms);
        if (sought[want]?.isAsked) answered++;
        isHit ||= !sought[want]?.isMinor;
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

/** Rare wants count for more, by how rare they are in these documents. */
function soughtIn(sources: readonly Opened[], wants: readonly Want[]): Sought[] {
  const all = sources.reduce((sum, { places }) => sum + places.length, 0);
  return wants.map((want, at) => {
    const having = sources.reduce((sum, { counts }) => sum + (counts[at]?.size ?? 0), 0);
    return { ...want, worth: want.weight * (0.5 + rarity(having, all)), isAsked: want.weight === 1 };
  });
}

/** Reads a place, which shows its phrases and which words stand together. Gives nothing if it is no hit after all. */
function judge(
  { source, place }: Candidate,
  form: Form,
  { index, matcher, avoidsGeneral }: Judging,
): Judged[] {
  const { document, preference, places } = source;
  const [from, to, terms, worth] = places[place] ?? [0, 0, 0, 0];
  const reading = bestExcerpt(index.read(document.id, from, to), matcher, form);
  if (!reading) return [];
  const { excerpt, uses } = reading;
  const { sought } = matcher;
  if (form !== 'statement' && !sought.some(({ isMinor }, want) => !isMinor && uses[want])) return [];
  const whole = sought.reduce((sum, want, at) => sum + want.worth * saturated(uses[at] ?? 0, terms), 0);
  const bySection = avoidsGeneral && GENERAL_SECTION.test(excerpt.section ?? '') ? GENERAL_WORTH : 1;
  return [{ document, excerpt, place, score: (whole + reading.score) * worth * preference * bySection }];
}

/** One hit for each page or place, and none that a report repeats word for word from another. */
function distinct(hits: readonly Judged[]): SearchHit[] {
  const seen = new Set<string>();
  return hits.flatMap(({ document, excerpt, place }) => {
    const marks = [`${document.id} ${excerpt.page ?? place}`, excerptText(excerpt)];
    const isNew = !marks.some((mark) => seen.has(mark));
    for (const mark of marks) seen.add(mark);
    return isNew ? { document, excerpt } : [];
  });
}

export function rank(
  library: readonly Profiled[],
  text: string,
  limit: number,
  index: StoredIndex,
): SearchHit[] {
  const symbols = new Set(library.map(({ document }) => document.symbol));
  const company = [...library.flatMap(({ profile }) => profile.company), ...[...symbols].flatMap(termsOf)];
  const query = readQuery(text, new Set(company));
  const liked = preferences(library, query);
  const preferred = library.map((entry, at) => ({ ...entry, preference: liked[at] ?? 0 }));
  const sources = shortlist(preferred, query, index).map((source) => open(source, query.wants, index));
  const sought = soughtIn(sources, query.wants);
  const form = formOf(query);
  const judging = {
    index,
    matcher: matcherOf(sought),
    avoidsGeneral: form !== 'any' && !ASKS_GENERAL.test(text),
  };

  const likely = likelyPlaces(sources, sought).slice(0, limit + SPARE_PLACES);
  const found = varied(likely.flatMap((candidate) => judge(candidate, form, judging)));
  const pages = statementPlaces(sources, query).map((places) =>
    places.flatMap((candidate) => judge(candidate, 'statement', judging)).sort(byScore),
  );
  const statements = [
    ...pages.flatMap((own) => own.slice(0, 1)),
    ...(query.asksFigures ? pages.flatMap((own) => own.slice(1)) : []),
  ];
  const lead = query.asksFigures ? 0 : Math.max(HITS_BEFORE_STATEMENTS, FIRST_HITS - statements.length);
  return distinct([...found.slice(0, lead), ...statements, ...found.slice(lead)]).slice(0, limit);
}
