import type { CheckedText, Mark } from '../../../shared/debate/statement';
import { WITHHELD } from '../../../shared/export/withheld';

/** What the writer of a passage may have been shown: nothing private, a private figure, or the user's own words. */
export type Exposure = 'none' | 'figures' | 'words';

export interface PublicEvidence {
  /** The ids of the facts that are exported. */
  facts: ReadonlySet<string>;
  /** Names with a digit in them, such as `rsi-14` and `bull1a`, in lower case. */
  names: ReadonlySet<string>;
}

/** Digits of any script, with the Latin letters and separators that are joined to them. */
const WITH_DIGITS = String.raw`(?<![a-z])(?:[a-z]+[-./]?)?\p{N}(?:[a-z\p{N}]|[-.,/'’](?=\p{N})|-(?=[a-z]))*`;
const NUMBER_WORD =
  '(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|point|and a half)';
const IN_WORDS = String.raw`\b(?:${NUMBER_WORD}[- ]){1,8}per ?cent\b`;
const FIGURE = new RegExp(`${WITH_DIGITS}|${IN_WORDS}`, 'giu');

const WORST_FIRST = ['contradicted', 'unsupported', 'verified'] as const;

/** A bare number is no name, or a holding of 14% would pass for the 14 of RSI-14. */
export function namesIn(texts: readonly string[]): Set<string> {
  const found = texts.flatMap((text) => text.toLowerCase().match(FIGURE) ?? []);
  return new Set(found.filter((name) => /[a-z]/.test(name)));
}

/** Leaves only the figures that the check matched to a fact which the passage itself cites. */
function withFiguresMasked(passage: CheckedText, { names }: PublicEvidence): CheckedText {
  const masked = (words: string): string =>
    words.replace(FIGURE, (figure) => (names.has(figure.toLowerCase()) ? figure : WITHHELD));
  const marks: Mark[] = [];
  let [text, from] = ['', 0];
  for (const { start, end, status, fact, truth } of passage.marks) {
    const isCited = fact !== null && passage.facts.includes(fact);
    const figure = isCited && status === 'verified' ? passage.text.slice(start, end) : WITHHELD;
    text += masked(passage.text.slice(from, start));
    const place = { start: text.length, end: text.length + figure.length };
    // A fact that the figure only happened to match would tell its size.
    if (isCited) marks.push({ ...place, status, fact, truth });
    text += figure;
    from = end;
  }
  text += masked(passage.text.slice(from));
  const check = WORST_FIRST.find((status) => marks.some((mark) => mark.status === status)) ?? 'no-figure';
  const { facts, badCitations } = passage;
  return { text, check, marks, facts, badCitations: badCitations.length > 0 ? [WITHHELD] : [] };
}

export function publicPassage(
  passage: CheckedText,
  exposure: Exposure,
  evidence: PublicEvidence,
): CheckedText {
  const cited = [...passage.facts, ...passage.marks.flatMap(({ fact }) => fact ?? [])];
  if (exposure !== 'words' && cited.every((id) => evidence.facts.has(id)))
    return exposure === 'none' ? passage : withFiguresMasked(passage, evidence);
  const facts = passage.facts.filter((id) => evidence.facts.has(id));
  return { text: WITHHELD, check: 'no-figure', marks: [], facts, badCitations: [] };
}
