import type { SnippetPart } from '../../../../shared/library/views';
import { fold } from '../../../platform/words';

/** In characters: what is shown before the first match, and in all. */
const [LEAD, LENGTH] = [40, 180];

/** For each character, whether a pattern covers it. Folding may change lengths, so each is folded alone. */
function matched(characters: readonly string[], patterns: readonly RegExp[]): boolean[] {
  const folded = characters.map(fold);
  const owners = folded.flatMap((text, at) => Array.from({ length: text.length }, () => at));
  const [text, marks] = [folded.join(''), characters.map(() => false)];
  for (const found of patterns.flatMap((pattern) => [...text.matchAll(pattern)])) {
    marks.fill(true, owners[found.index], (owners[found.index + found[0].length - 1] ?? -1) + 1);
  }
  return marks;
}

/** The first line that holds the most of the terms. */
function bestLine(lines: readonly string[], patterns: readonly RegExp[]): string {
  let best = { line: '', found: 0 };
  for (const line of lines) {
    const folded = fold(line);
    const found = patterns.filter((pattern) => folded.search(pattern) >= 0).length;
    if (found > best.found) best = { line, found };
    if (found === patterns.length) break;
  }
  return best.line;
}

export function snippetOf(text: string, patterns: readonly RegExp[]): SnippetPart[] {
  const characters = [...bestLine(text.split('\n'), patterns)];
  const marks = matched(characters, patterns);
  const first = marks.indexOf(true);
  const space = characters.indexOf(' ', first - LEAD);
  const from = first <= LEAD ? 0 : space >= 0 && space < first ? space + 1 : first - LEAD;
  const parts: SnippetPart[] = from > 0 ? [{ text: '…', match: false }] : [];
  characters.slice(from, from + LENGTH).forEach((character, at) => {
    const [last, match] = [parts.at(-1), marks[from + at] ?? false];
    if (last?.match === match) last.text += character;
    else parts.push({ text: character, match });
  });
  return from + LENGTH < characters.length ? [...parts, { text: '…', match: false }] : parts;
}
