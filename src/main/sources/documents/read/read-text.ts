import { blocksOf } from './blocks';
import type { Block } from './parsed-document';
import { tidy, type Piece } from './pieces';
import { endsSentence } from './wording';

const HEADING = /^(#{1,6}) +(.*)$/;
const LISTED = /^(?:[-*•]|\d+\.) /;

/** The lines of a text, with those that were wrapped at a fixed width joined again. */
export function unwrappedLines(text: string): string[] {
  const lines: string[] = [];
  let above = '';
  for (const line of text.split(/\r\n?|[\n\f]/).map(tidy)) {
    const isFull =
      above.length > 55 &&
      above.length < 135 &&
      !/^[#|]/.test(above) &&
      !/^[#|]/.test(line) &&
      !LISTED.test(line);
    const goesOn = /^\p{Ll}/u.test(line) || /(?:,|\s\p{Ll}+)$/u.test(above);
    if (line !== '' && isFull && goesOn && !endsSentence(above)) lines[lines.length - 1] += ` ${line}`;
    else if (line !== '') lines.push(line);
    above = line;
  }
  return lines;
}

export const withoutMarkdown = (line: string): string =>
  line.replace(/^#{1,6} +|\*\*|__/g, '').replace(/!?\[([^[\]]*)\]\([^()]*\)/g, '$1');

/** Plain text or Markdown that is no transcript. */
export function blocksOfText(lines: readonly string[]): Block[] {
  const pieces: Piece[] = [];
  lines.forEach((line, at) => {
    const text = withoutMarkdown(line);
    if (/^[-=*_|: ]*$/.test(text)) return;
    if (text.startsWith('|')) {
      const cells = text.split('|').map((cell, left) => ({ text: cell.trim(), left, right: left + 1 }));
      const [row, last] = [cells.filter((cell) => cell.text !== ''), pieces.at(-1)];
      if (last && 'rows' in last) last.rows.push(row);
      else pieces.push({ rows: [row], page: null });
      return;
    }
    const level = HEADING.exec(line)?.[1]?.length;
    const standsAlone =
      /^\*\*[^*]+\*\*$/.test(line) ||
      (text.length < 50 && !/\d/.test(text) && !LISTED.test(text) && (lines[at + 1]?.length ?? 0) > 80);
    pieces.push({
      text: text.replace(/^[-*] /, '• '),
      page: null,
      emphasis: level ? 100 - 10 * level : standsAlone ? 10 : 0,
    });
  });
  return blocksOf(pieces);
}
