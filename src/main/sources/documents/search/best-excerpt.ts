import type { Excerpt, Passage } from '../../../../shared/documents/document';
import { landmarkTerms, sectionTerms } from './landmarks';
import type { Want } from './query';
import { termsOf } from './terms';

/** A want, with its weight times its rarity. */
export interface Sought extends Want {
  worth: number;
  isAsked: boolean;
}

export interface Matcher {
  sought: readonly Sought[];
  /** The indexes of the wants that have a phrase among these terms. */
  match(terms: readonly string[]): number[];
}

export function matcherOf(sought: readonly Sought[]): Matcher {
  const all = sought.flatMap(({ phrases }, want) => phrases.map((phrase) => ({ phrase, want })));
  const byFirstTerm = Map.groupBy(all, ({ phrase }) => phrase[0]);
  return {
    sought,
    match(terms) {
      const found = new Set<number>();
      terms.forEach((term, at) => {
        for (const { phrase, want } of byFirstTerm.get(term) ?? []) {
          if (phrase.every((next, offset) => terms[at + offset] === next)) found.add(want);
        }
      });
      return [...found];
    },
  };
}

export interface Reading {
  excerpt: Excerpt;
  score: number;
  /** How many passages and headings of the whole place have each want. */
  uses: number[];
}

const CHARACTERS = { least: 150, prose: 900, table: 1500 };
const MOST_STRETCHES = 12;
const IN_HEADING = 0.7;
const IN_SECTION_BONUS = 0.4;
const TOGETHER_BONUS = 0.8;
const LEADING_BONUS = 0.1;
const FAVOURED_BONUS = 1.25;
const WITHOUT_FIGURES = 0.75;
const FIGURE = /[$€£|] ?\(?\d|\d ?(?:%|percent|[mb]illion|basis)/;

interface Line {
  passage: Passage;
  /** The indexes of the wants that it has. */
  found: number[];
  score: number;
}

const lengthOf = (lines: readonly Line[]): number =>
  lines.reduce((sum, { passage }) => sum + passage.text.length + 1, 0);

const worthOf = (found: readonly number[], sought: readonly Sought[]): number =>
  [...new Set(found)].reduce((sum, want) => sum + (sought[want]?.worth ?? 0), 0);

/** Paragraphs of one section are read as one text, and so are the parts of a table. */
function joined(blocks: readonly Excerpt[]): Excerpt[] {
  const runs: Excerpt[] = [];
  for (const [index, whole] of blocks.entries()) {
    // The sentence that leads into a table is in the table's heading.
    const heading = whole.heading === null ? blocks[index + 1]?.heading : null;
    const block = { ...whole, passages: whole.passages.filter(({ text }) => !heading?.includes(text)) };
    if (block.passages.length === 0) continue;
    const last = runs.at(-1);
    if (last?.section === block.section && last.heading === block.heading)
      last.passages.push(...block.passages);
    else runs.push(block);
  }
  return runs;
}

/**
 * The whole of a short table. Of a long one, the rows that match, and then those nearest to the best. Each keeps the
 * subheading above it, since `Products` under `Net sales:` is not `Products` under `Cost of sales:`.
 */
function bestRows(rows: readonly Line[], room: number): Line[] {
  let subheading: Line[] = [];
  const groups = rows.map((row) => {
    if (!row.passage.text.includes(' | ')) subheading = [row];
    return { row, lines: [...new Set([...subheading, row])] };
  });
  const best = rows.reduce((a, b) => (b.score > a.score ? b : a));
  const distance = ({ passage }: Line): number => Math.abs(passage.number - best.passage.number);
  const kept = new Set<Line>();
  let left = room;
  for (const { lines } of groups.sort(
    (a, b) => b.row.score - a.row.score || distance(a.row) - distance(b.row),
  )) {
    left -= lengthOf(lines.filter((line) => !kept.has(line)));
    if (left < 0 && kept.size > 0) break;
    for (const line of lines) kept.add(line);
  }
  return rows.filter((row) => kept.has(row));
}

/** A stretch of sentences from each of the best matches. One that meets the end of the text begins earlier. */
function stretches(sentences: readonly Line[]): Line[][] {
  const scoreAt = (at: number): number => sentences[at]?.score ?? 0;
  const lengthAt = (at: number): number => (sentences[at]?.passage.text.length ?? Infinity) + 1;
  const starts = [...sentences.keys()].sort((a, b) => scoreAt(b) - scoreAt(a)).slice(0, MOST_STRETCHES);
  return starts
    .filter((start, order) => order === 0 || scoreAt(start) > 0)
    .map((start) => {
      let [from, to, room] = [start, start + 1, CHARACTERS.prose - lengthAt(start)];
      while (lengthAt(to) <= room) room -= lengthAt(to++);
      while (lengthAt(from - 1) <= room) room -= lengthAt(--from);
      return sentences.slice(from, to);
    });
}

/** What answers best. All but `any` look for figures, and `statement` takes prose only from a place with no table. */
export type Form = 'statement' | 'table' | 'prose' | 'figures' | 'any';

/** The wants that stand over a paragraph or a table. */
interface Above {
  section: number[];
  landmarks: number[];
  /** Null for prose. */
  heading: number[] | null;
}

function scoreOf(lines: readonly Line[], above: Above, sought: readonly Sought[], form: Form): number {
  const isTable = above.heading !== null;
  const over = [...above.section, ...(above.heading ?? [])];
  const askedIn = (found: readonly number[]): number =>
    new Set(found.filter((want) => sought[want]?.isAsked)).size;
  const share = (found: readonly number[]): number =>
    (1 + askedIn(found)) / (1 + askedIn([...sought.keys()]));

  const within = lines.flatMap(({ found }) => found);
  const best = lines.reduce((a, b) => (b.score > a.score ? b : a));
  const worth =
    worthOf(within, sought) +
    IN_HEADING *
      worthOf(
        over.filter((want) => !within.includes(want)),
        sought,
      ) +
    IN_SECTION_BONUS * worthOf(above.section, sought) +
    worthOf(above.landmarks, sought) +
    // A row is read with its heading.
    TOGETHER_BONUS * (isTable ? worthOf([...best.found, ...over], sought) : best.score) +
    (best === lines[0] && !isTable ? LEADING_BONUS * best.score : 0);
  const answered = (share([...within, ...over]) + share([...best.found, ...over])) / 2;
  const hasFigures = lines.some(({ passage, score }) => (isTable || score > 0) && FIGURE.test(passage.text));
  return (
    worth *
    answered *
    (form === (isTable ? 'table' : 'prose') ? FAVOURED_BONUS : 1) *
    (form === 'any' || hasFigures ? 1 : WITHOUT_FIGURES) *
    Math.min(1, 0.5 + (0.5 * lengthOf(lines)) / CHARACTERS.least)
  );
}

/** The part of a place that best answers the query. */
export function bestExcerpt(
  blocks: readonly Excerpt[],
  { sought, match }: Matcher,
  form: Form,
): Reading | null {
  const uses = sought.map(() => 0);
  const find = (terms: readonly string[]): number[] => {
    const found = match(terms);
    for (const want of found) uses[want] = (uses[want] ?? 0) + 1;
    return found;
  };

  const runs = joined(blocks);
  const tables = runs.filter(({ heading, passages }) => heading !== null && passages.length > 2);
  const sections = new Map(
    [...new Set(runs.map(({ section }) => section))].map((section) => [section, find(sectionTerms(section))]),
  );
  let best: Omit<Reading, 'uses'> | null = null;
  for (const run of form === 'statement' && tables.length > 0 ? tables : runs) {
    const { section, heading, passages } = run;
    const above: Above = {
      section: sections.get(section) ?? [],
      landmarks: find(landmarkTerms({ section, heading, passages: passages.map(({ text }) => text) })),
      heading: heading === null ? null : find(termsOf(heading)),
    };
    const lines = passages.map((passage): Line => {
      const found = find(termsOf(passage.text));
      return { passage, found, score: worthOf(found, sought) };
    });
    const room = Math.max(CHARACTERS.prose, CHARACTERS.table - (heading?.length ?? 0));
    for (const choice of heading === null ? stretches(lines) : [bestRows(lines, room)]) {
      const score = scoreOf(choice, above, sought, form);
      if (!best || score > best.score)
        best = { excerpt: { ...run, passages: choice.map(({ passage }) => passage) }, score };
    }
  }
  return best && { ...best, uses };
}
