import type { Paragraph, Piece } from '../pieces';
import { ITEM, NOTE, endsSentence, isStatementTitle, isTableNote } from '../wording';
import type { Line } from './lines';
import { tablesOf } from './page-tables';

export interface PrintedPage {
  number: number;
  width: number;
  lines: Line[];
}

/** How the document sets its ordinary text. pdf.js names no weights, so any other font counts as emphasis. */
export interface BodyType {
  fonts: Set<string>;
  size: number;
}

export function bodyTypeOf(lines: readonly Line[]): BodyType {
  const prose = lines.filter(({ cells, text }) => cells.length === 1 && text.length > 60);
  const sample = prose.length > 3 ? prose : lines;
  const byFont = [...Map.groupBy(sample, ({ fonts }) => fonts.at(-1) ?? '')].sort(
    (a, b) => b[1].length - a[1].length,
  );
  const common = byFont.filter(([, set], at) => at === 0 || set.length > sample.length * 0.2);
  const sizes = sample.map(({ size }) => size).sort((a, b) => a - b);
  return { fonts: new Set(common.map(([font]) => font)), size: sizes[sizes.length >> 1] ?? 0 };
}

function emphasisOf({ fonts, size, text, left, right }: Line, body: BodyType, pageWidth: number): number {
  const isCentred = left > pageWidth * 0.15 && Math.abs(left + right - pageWidth) < pageWidth * 0.05;
  const standsOut =
    size > body.size * 1.15 ||
    (fonts.length > 0 && !fonts.some((font) => body.fonts.has(font))) ||
    ((isCentred || NOTE.test(text)) && !/\p{Ll}/u.test(text));
  return standsOut ? Math.round(size) * 10 : 0;
}

function paragraphsOf(lines: readonly Line[], page: PrintedPage, body: BodyType): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  const gaps = lines
    .slice(1)
    .map(({ y }, at) => y - (lines[at]?.y ?? 0))
    .filter((gap) => gap > body.size * 0.8);
  const leading = Math.min(...gaps, body.size * 1.6);
  lines.forEach((line, at) => {
    const [above, last] = [lines[at - 1], paragraphs.at(-1)];
    const emphasis = emphasisOf(line, body, page.width);
    if (above && last && !line.isListed && !isTableNote(line.text) && !isTableNote(last.text)) {
      const gap = line.y - above.y;
      const margin = Math.max(
        ...lines
          .slice(Math.max(0, at - 4), at + 3)
          .filter(({ left }) => left < above.right)
          .map(({ right }) => right),
      );
      // The line above was full if this line's first word would not have fitted on it.
      const wasFull =
        above.right + (line.text.search(/ |$/) + 4) * line.size * 0.6 > margin &&
        above.right - above.left > page.width * 0.25;
      const isClose = gap < Math.max(leading * 1.25, line.size * 1.4);
      const isMidSentence = /^\p{Ll}/u.test(line.text) && !endsSentence(above.text) && gap < line.size * 2.6;
      const isTitle =
        emphasis > 0 && (ITEM.test(line.text) || isStatementTitle(line.text) || isStatementTitle(last.text));
      const isAlike =
        emphasis === last.emphasis ||
        (!endsSentence(above.text) && above.right - above.left > page.width * 0.7 && !ITEM.test(last.text));
      if (isMidSentence || (isClose && wasFull && isAlike && !isTitle)) {
        last.text += (/\p{L}-$/u.test(last.text.slice(-2)) ? '' : ' ') + line.text;
        last.emphasis = Math.min(last.emphasis, emphasis);
        return;
      }
    }
    paragraphs.push({ text: line.text, page: page.number, emphasis });
  });
  return paragraphs;
}

export function piecesOfPage(page: PrintedPage, documentBody: BodyType): Piece[] {
  const { lines } = page;
  // A PDF that was put together from several has other fonts in each part.
  const isAlike = lines.some(({ fonts }) => fonts.some((font) => documentBody.fonts.has(font)));
  const body = isAlike ? documentBody : bodyTypeOf(lines);
  const pieces: Piece[] = [];
  let done = 0;
  for (const { from, to, rows } of tablesOf(lines, page.width)) {
    const isLoneLine = to - from === 1 && !/\d/.test(lines[from]?.cells.at(-1)?.text ?? '');
    if (isLoneLine) continue;
    pieces.push(...paragraphsOf(lines.slice(done, from), page, body), { rows, page: page.number });
    done = to;
  }
  return [...pieces, ...paragraphsOf(lines.slice(done), page, body)];
}
