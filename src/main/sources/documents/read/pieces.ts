import { stripVTControlCharacters } from 'node:util';

/** In points in a PDF, and in columns in HTML. */
export interface Span {
  left: number;
  right: number;
}

export interface Cell extends Span {
  text: string;
  /** In a PDF, the line that is drawn under this head alone. */
  rule?: Span;
}

export interface Paragraph {
  text: string;
  page: number | null;
  /** 0 for plain text. Of two headings, the one that stands out more has more. */
  emphasis: number;
}

export interface Table {
  rows: Cell[][];
  page: number | null;
}

/** What a format's reader finds, before sections and sentences are worked out. */
export type Piece = Paragraph | Table;

export const isTable = (piece: Piece): piece is Table => 'rows' in piece;

export const textOfCells = (cells: readonly Cell[]): string => cells.map(({ text }) => text).join(' ');

/** Drops what can't be seen, so that a document can't steer a terminal or hide words from its reader. */
export function tidy(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[\uf000-\uf8ff]/g, '•')
    .replace(/(?!\s|\u200c|\u200d)[\p{Cc}\p{Cf}]|\ufeff/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
}
