import { Outline, headingText } from './outline';
import type { Block } from './parsed-document';
import { isTable, textOfCells, type Paragraph, type Piece, type Table } from './pieces';
import { cutToLength, sentencesOf } from './sentences';
import { gridsOf, rowText, type Grid } from './tables/grids';
import { BULLET, ITEM, NOTE, isPeriod, isStatementTitle, isTableNote } from './wording';

const LONGEST_CAPTION = 260;
const LONGEST_LABEL = 130;
const LONGEST_ROW = 2000;
/** A heading speaks for a table that stands at most this many paragraphs below it. */
const HEADING_REACH = 3;

const isContents = ({ rows }: Table): boolean =>
  rows.filter((row) => ITEM.test(textOfCells(row)) && /\s\d{1,3}$/.test(textOfCells(row))).length > 2;

/** Turns paragraphs and tables into blocks that each know their section, and tables that know how to be read. */
class BlockWriter {
  readonly blocks: Block[] = [];
  private readonly outline = new Outline();
  /** Headings that nothing has yet been written under. */
  private waiting: Paragraph[] = [];
  /** Units and periods that stand on lines of their own above a table. */
  private notes: Paragraph[] = [];
  private leadIn: string | null = null;
  private paragraphsSinceHeading = 0;
  /** Set while the last thing written is a table, which the next page may carry on. */
  private open: { caption: string[]; heads: string[]; width: number } | null = null;

  paragraph(paragraph: Paragraph, isAboveTable: boolean): void {
    const { text } = paragraph;
    if (isTableNote(text) || (isAboveTable && isPeriod(text))) {
      this.notes.push(paragraph);
      return;
    }
    const before = this.outline.section;
    if (this.outline.enter(paragraph)) {
      this.waiting.push(paragraph);
      this.paragraphsSinceHeading = 0;
      if (before !== this.outline.section) [this.leadIn, this.open] = [null, null];
      return;
    }
    for (const note of this.notes.splice(0)) this.write(note.page, null, [note.text]);
    const sentences = sentencesOf(text.replace(BULLET, ''));
    this.write(paragraph.page, null, sentences);
    this.leadIn = sentences.findLast((sentence) => /:$|\b(?:table|as follows)\b/i.test(sentence)) ?? null;
    this.open = null;
    this.paragraphsSinceHeading++;
  }

  isCarriedOnBy({ heads, width }: Grid): boolean {
    return heads.length === 0 && width > 1 && this.open?.width === width && this.open.heads.length > 0;
  }

  table(grids: readonly Grid[], page: number | null): void {
    const notes = this.notes.splice(0).map(({ text }) => text);
    // A table that has its own introduction needs no heading to say what it is.
    if (this.paragraphsSinceHeading > (this.leadIn ? 1 : HEADING_REACH)) this.outline.leaveSubheadings();
    for (const grid of grids) {
      const titles = grid.captions.filter(
        (text) => isStatementTitle(text) || /^reconciliation of/i.test(text),
      );
      for (const text of titles) this.outline.enter({ text, page, emphasis: Number.MAX_VALUE });
      if (titles.length > 0) this.paragraphsSinceHeading = 0;
      this.write(
        page,
        this.headingOf(grid, notes),
        grid.rows.flatMap((row) => cutToLength(row, LONGEST_ROW)),
      );
    }
  }

  /** Headings and notes at the very end have nothing under them, but are still the document's words. */
  finish(): Block[] {
    for (const { page, text } of [...this.waiting.splice(0), ...this.notes]) this.write(page, null, [text]);
    return this.blocks;
  }

  private headingOf({ captions, heads, width }: Grid, notes: readonly string[]): string {
    const { leadIn } = this;
    const isNear = this.paragraphsSinceHeading <= HEADING_REACH;
    const title = (isNear && this.outline.section?.split(' › ').at(-1)) || '';
    const units = /\([^()]*\)(?=[:.]$)/.exec(leadIn ?? '')?.[0] ?? '';
    const lead = leadIn && leadIn.length <= LONGEST_CAPTION ? [leadIn] : [title, units];
    const own = [...notes, ...captions];
    const before = heads.length === 0 && this.open?.width === width ? this.open : null;
    // A period of its own replaces that of the table which it carries on.
    const kept = before?.caption.filter((text) => !(isPeriod(text) && own.some(isPeriod)));
    const caption = [...new Set([...(kept ?? lead), ...own])].filter(Boolean);
    this.open = { caption, heads: before?.heads ?? heads, width };
    return [caption.join(' '), rowText(this.open.heads)]
      .filter(Boolean)
      .map((line) => line.slice(0, LONGEST_ROW))
      .join('\n');
  }

  private write(page: number | null, heading: string | null, passages: string[]): void {
    if (passages.length === 0) return;
    const { section } = this.outline;
    // A heading that the next one replaced at once would otherwise be lost.
    const lost = this.waiting
      .splice(0)
      .filter(({ text }) => !ITEM.test(text) && !section?.includes(headingText(text)));
    for (const each of lost)
      this.blocks.push({ page: each.page, section, heading: null, passages: [each.text] });
    this.blocks.push({ page, section, heading, passages });
  }
}

/** A row's label at the top of a page looks like a heading, until the rest of its table is met. */
const mayBeLabel = ({ text }: Paragraph): boolean =>
  text.length < LONGEST_LABEL &&
  !/\bfollow|[a-z]{4}\.$/.test(text) &&
  !ITEM.test(text) &&
  !NOTE.test(text) &&
  !isStatementTitle(text) &&
  !isTableNote(text) &&
  !isPeriod(text);

export function blocksOf(pieces: readonly Piece[]): Block[] {
  const writer = new BlockWriter();
  const grids = pieces.map((piece) => (isTable(piece) && !isContents(piece) ? gridsOf(piece) : []));
  for (let at = 0; at < pieces.length; at++) {
    const piece = pieces[at] as Piece;
    if (isTable(piece)) {
      writer.table(grids[at] ?? [], piece.page);
      continue;
    }
    const toTable = pieces.slice(at, at + 4).findIndex(isTable);
    const above = pieces.slice(at, at + Math.max(toTable, 0)) as Paragraph[];
    const next = grids[at + toTable]?.[0];
    if (toTable > 0 && next && writer.isCarriedOnBy(next) && above.every(mayBeLabel)) {
      next.rows.unshift(...above.map(({ text }) => text));
      at += toTable - 1;
    } else {
      // A date above a statement's title, or on the page before, ends a letter and is no period of the table.
      const isOnItsPage = toTable > 0 && piece.page === pieces[at + toTable]?.page;
      writer.paragraph(piece, isOnItsPage && !above.some(({ text }) => isStatementTitle(text)));
    }
  }
  return writer.finish();
}
