import type { Excerpt, Passage } from '../../../../shared/documents/document';
import { phraseOf, termsOf } from './terms';

/** A want with its phrases as `phraseOf` writes them, and its weight times its rarity. */
export interface Sought {
  phrases: string[];
  worth: number;
  isAsked: boolean;
}

export interface Reading {
  excerpt: Excerpt;
  score: number;
  /** How many passages and headings of the whole place have each want. */
  uses: number[];
}

const CHARACTERS = { least: 150, prose: 900, table: 1500 };
const IN_HEADING = 0.7;
const IN_SECTION_BONUS = 0.4;
const TOGETHER_BONUS = 0.8;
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

/** The whole of a short table. Of a long one, the rows that match, and then those nearest to the best. */
function bestRows(rows: readonly Line[], room: number): Line[] {
  const best = rows.reduce((a, b) => (b.score > a.score ? b : a));
  const distance = ({ passage }: Line): number => Math.abs(passage.number - best.passage.number);
  const kept = new Set<Line>();
  let left = room;
  for (const row of rows.toSorted((a, b) => b.score - a.score || distance(a) - distance(b))) {
    left -= lengthOf([row]);
    if (left < 0 && kept.size > 0) break;
    kept.add(row);
  }
  return rows.filter((row) => kept.has(row));
}

/** Each stretch of sentences that begins at a match. One that meets the end of the text begins earlier. */
function stretches(sentences: readonly Line[]): Line[][] {
  const starts = [...sentences.keys()].filter((index) => sentences[index]?.score);
  return (starts.length > 0 ? starts : [0]).map((start) => {
    let [from, to] = [start, start + 1];
    const fits = (a: number, b: number): boolean => lengthOf(sentences.slice(a, b)) <= CHARACTERS.prose;
    while (to < sentences.length && fits(from, to + 1)) to++;
    while (from > 0 && fits(from - 1, to)) from--;
    return sentences.slice(from, to);
  });
}

/** What answers best. All but `any` look for figures, and `statement` takes prose only from a place with no table. */
export type Form = 'statement' | 'table' | 'prose' | 'figures' | 'any';

/** The part of a place that best answers the query. */
export function bestExcerpt(
  blocks: readonly Excerpt[],
  sought: readonly Sought[],
  form: Form,
): Reading | null {
  const uses = sought.map(() => 0);
  const worthOf = (found: Iterable<number>): number =>
    [...found].reduce((sum, index) => sum + (sought[index]?.worth ?? 0), 0);
  const find = (text: string | null): number[] => {
    const terms = phraseOf(termsOf(text ?? ''));
    const found: number[] = [];
    sought.forEach(({ phrases }, index) => {
      if (!phrases.some((phrase) => terms.includes(phrase))) return;
      found.push(index);
      uses[index] = (uses[index] ?? 0) + 1;
    });
    return found;
  };

  const asked = [...sought.keys()].filter((index) => sought[index]?.isAsked);
  const runs = joined(blocks);
  const tables = runs.filter(({ heading, passages }) => heading !== null && passages.length > 2);
  const sections = new Map(
    [...new Set(runs.map(({ section }) => section))].map((section) => [section, find(section)]),
  );
  let best: Omit<Reading, 'uses'> | null = null;
  for (const run of form === 'statement' && tables.length > 0 ? tables : runs) {
    const inSection = sections.get(run.section) ?? [];
    const above = [...inSection, ...find(run.heading)];
    const lines = run.passages.map((passage): Line => {
      const found = find(passage.text);
      return { passage, found, score: worthOf(found) };
    });
    // A row is read with its heading.
    const together = ({ found, score }: Line): number =>
      run.heading === null || score === 0 ? score : worthOf(new Set([...found, ...above]));
    const choices =
      run.heading === null ? stretches(lines) : [bestRows(lines, CHARACTERS.table - run.heading.length)];
    for (const choice of choices) {
      const within = new Set(choice.flatMap(({ found }) => found));
      const onlyAbove = new Set(above.filter((index) => !within.has(index)));
      const answered = asked.filter((index) => within.has(index) || onlyAbove.has(index));
      const score =
        ((1 + answered.length) / (1 + asked.length)) *
        (form === (run.heading === null ? 'prose' : 'table') ? FAVOURED_BONUS : 1) *
        (worthOf(within) +
          IN_HEADING * worthOf(onlyAbove) +
          IN_SECTION_BONUS * worthOf(inSection) +
          TOGETHER_BONUS * Math.max(...choice.map(together))) *
        (form === 'any' || choice.some(({ passage, score }) => score > 0 && FIGURE.test(passage.text))
          ? 1
          : WITHOUT_FIGURES) *
        Math.min(1, 0.5 + (0.5 * lengthOf(choice)) / CHARACTERS.least);
      if (!best || score > best.score)
        best = { excerpt: { ...run, passages: choice.map(({ passage }) => passage) }, score };
    }
  }
  return best && { ...best, uses };
}
