import { isTable, type Piece } from './pieces';
import { sentencesOf } from './sentences';
import { BULLET, endsSentence } from './wording';

const LONGEST_PARAGRAPH = 20_000;

/** Joins the pages. A sentence that a page break cut in two is mended, and stays on the page where it starts. */
export function joinPages(pages: readonly Piece[][]): Piece[] {
  const pieces: Piece[] = [];
  for (const page of pages) {
    const [last, first] = [pieces.at(-1), page[0]];
    let isJoined = false;
    if (
      last &&
      first &&
      !isTable(last) &&
      !isTable(first) &&
      last.text.length < LONGEST_PARAGRAPH &&
      !endsSentence(last.text) &&
      !BULLET.test(first.text)
    ) {
      isJoined = /^\p{Ll}/u.test(first.text) || (last.text.length > 100 && last.emphasis === first.emphasis);
      if (isJoined) {
        const [end = '', ...rest] = first.page === null ? [first.text] : sentencesOf(first.text);
        last.text += ` ${end}`;
        if (rest.length > 0) pieces.push({ ...first, text: rest.join(' ') });
      }
    }
    for (const piece of page.slice(isJoined ? 1 : 0)) pieces.push(piece);
  }
  return pieces;
}
