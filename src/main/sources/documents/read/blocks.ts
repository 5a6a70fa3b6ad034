import { Outline, headingText } from './outline';
import type { Block } from './parsed-document';
import { isTable, textOfCells, type Paragraph, type Piece, type Table } from './pieces';
import { cutToLength, sentencesOf } from './sentences';
import { gridsOf, rowText, type Grid } from './tables/grids';
import { BULLET, ITEM, UNITS, isPeriod, isStatementTitle, isTableNote } from './wording';

const LONGEST_CAPTION = 260;
const LONGEST_HEADING = 1500;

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
  /** Set while the last thing written is a table, which the next page may carry on. */
  private open: { heading: string | null; width: number; units: string[] } | null = null;

  paragraph(paragraph: Paragraph, isAboveTable: boolean): void {
    const { text } = paragraph;
    if (isTableNote(text) || (isAboveTable && isPeriod(text))) {
      this.notes.push(paragraph);
      return;
    }
    const before = this.outline.section;
    if (this.outline.enter(paragraph)) {
      this.waiting.push(paragraph);
      if (before !== this.outline.section) [this.leadIn, this.open] = [null, null];
      return;
    }
    for (const note of this.notes.splice(0)) this.write(note.page, null, [note.text]);
    const sentences = sentencesOf(text.replace(BULLET, ''));
    this.write(paragraph.page, null, sentences);
    this.leadIn = sentences.findLast((sentence) => /:$|\b(?:table|as follows)\b/i.test(sentence)) ?? null;
    this.open = null;
  }

  table(table: Table): void {
    if (isContents(table)) return;
    const notes = this.notes.splice(0).map(({ text }) => text);
    for (const grid of gridsOf(table)) {
      for (const text of grid.captions.filter(
        (each) => isStatementTitle(each) || /^reconciliation of/i.test(each),
      ))
        this.outline.enter({ text, page: table.page, emphasis: Number.MAX_VALUE });
      this.write(
        table.page,
        this.headingOf(grid, notes),
        grid.rows.flatMap((row) => cutToLength(row, LONGEST_HEADING)),
      );
    }
  }

  /** Headings and notes at the very end have nothing under them, but are still the document's words. */
  finish(): Block[] {
    for (const { page, text } of [...this.waiting.splice(0), ...this.notes]) this.write(page, null, [text]);
    return this.blocks;
  }

  private headingOf({ captions, heads, width }: Grid, notes: readonly string[]): string {
    const { open, leadIn } = this;
    if (heads.length === 0 && open?.heading && open.width === width) return open.heading;
    const title = this.outline.section?.split(' › ').at(-1) ?? '';
    const units = /\([^()]*\)(?=[:.]$)/.exec(leadIn ?? '')?.[0] ?? '';
    const lead = leadIn && leadIn.length <= LONGEST_CAPTION ? [leadIn] : [title, units];
    const own = [...lead, ...notes, ...captions];
    const hasUnits = [...own, ...heads].some((text) => UNITS.test(text));
    const caption = [...new Set([...own, ...(hasUnits ? [] : (open?.units ?? []))])].filter(Boolean);
    const heading = [
      caption.join(' ').slice(0, LONGEST_HEADING),
      rowText(heads).slice(0, 2 * LONGEST_HEADING),
    ]
      .filter(Boolean)
      .join('\n');
    this.open = { heading, width, units: [...caption, heads[0] ?? ''].filter(isTableNote) };
    return heading;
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

export function blocksOf(pieces: readonly Piece[]): Block[] {
  const writer = new BlockWriter();
  pieces.forEach((piece, at) => {
    if (isTable(piece)) writer.table(piece);
    else writer.paragraph(piece, pieces.slice(at + 1, at + 4).some(isTable));
  });
  return writer.finish();
}
