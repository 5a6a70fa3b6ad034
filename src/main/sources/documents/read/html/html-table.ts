import { textOfCells, type Cell, type Paragraph, type Piece } from '../pieces';
import { isFigure } from '../tables/cells';
import { ITEM, MARKER, NOTE } from '../wording';

interface HtmlCell extends Cell {
  pieces: Piece[];
}

const MOST_SPAN = 200;

const spanOf = (text: string | undefined): number =>
  Math.min(Math.max(Math.trunc(Number(text)) || 1, 1), MOST_SPAN);

/** Lays a table's cells out in columns as they arrive. */
export class HtmlTable {
  private readonly rows: HtmlCell[][] = [];
  /** Cells of earlier rows that reach down, with the last row that each reaches. */
  private tall: { left: number; right: number; lastRow: number }[] = [];
  private column = 0;

  openRow(): void {
    this.tall = this.tall
      .filter(({ lastRow }) => lastRow >= this.rows.length)
      .sort((a, b) => a.left - b.left);
    this.rows.push([]);
    this.column = 0;
  }

  /** Gives the list into which the cell's content goes. */
  openCell(colspan: string | undefined, rowspan: string | undefined): Piece[] {
    if (this.rows.length === 0) this.openRow();
    for (const { left, right } of this.tall)
      if (left <= this.column && this.column < right) this.column = right;
    const cell: HtmlCell = { text: '', left: this.column, right: this.column + spanOf(colspan), pieces: [] };
    if (spanOf(rowspan) > 1 && this.tall.length < MOST_SPAN)
      this.tall.push({ ...cell, lastRow: this.rows.length + spanOf(rowspan) - 2 });
    this.column = cell.right;
    this.rows.at(-1)?.push(cell);
    return cell.pieces;
  }

  /** A table that only lays out bullets, headings or other tables gives what it holds. */
  close(): Piece[] {
    const rows = this.rows
      .map((row) => row.filter(({ pieces }) => pieces.length > 0))
      .filter((row) => row.length > 0);
    const held = rows.flat().flatMap(({ pieces }) => pieces);
    if (held.some((piece) => 'rows' in piece) || rows.every((row) => row.length === 1)) return held;
    for (const cell of rows.flat())
      cell.text = cell.pieces.map((piece) => (piece as Paragraph).text).join(' ');

    const isLed = ([first, second, third]: HtmlCell[]): boolean =>
      !second ||
      (!third &&
        !isFigure(second.text) &&
        (MARKER.test(first?.text ?? '') || /^(?:item|note) ?[\d.]+\w?[.:]?$/i.test(first?.text ?? '')));
    const isLoneLine = rows.length === 1 && !rows[0]?.slice(1).some(({ text }) => isFigure(text));
    if (!isLoneLine && !rows.every(isLed))
      return [
        { rows: rows.map((row) => row.map(({ text, left, right }) => ({ text, left, right }))), page: null },
      ];
    return rows.flatMap((row) => {
      if (row.length === 1) return row[0]?.pieces ?? [];
      const text = textOfCells(row);
      const { emphasis } = (row.at(-1) as HtmlCell).pieces[0] as Paragraph;
      return { text, page: null, emphasis: ITEM.test(text) || NOTE.test(text) ? emphasis || 1 : emphasis };
    });
  }
}
