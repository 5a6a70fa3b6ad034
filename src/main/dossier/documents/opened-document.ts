import {
  cellsOf,
  type Excerpt,
  type Highlight,
  type LibraryDocument,
  type Passage,
} from '../../../shared/documents/document';

/** A passage with its place. */
export type Line = Passage & Omit<Excerpt, 'passages'>;

export interface OpenedDocument extends LibraryDocument {
  lines: Line[];
}

/** A highlight before the debate has given its passages their ids. */
export interface Noticed extends Omit<Highlight, 'cites'> {
  lines: Line[];
  facts?: string[];
}

export const linesOf = (excerpts: readonly Excerpt[]): Line[] =>
  excerpts.flatMap(({ passages, ...place }) => passages.map((passage) => ({ ...place, ...passage })));

/** Joins the lines that follow each other in one place. */
export function excerptsOf(lines: readonly Line[]): Excerpt[] {
  const excerpts: Excerpt[] = [];
  for (const { number, text, ...place } of lines) {
    const last = excerpts.at(-1);
    const isSame = (key: keyof typeof place): boolean => last?.[key] === place[key];
    if (last && (['document', 'page', 'section', 'heading'] as const).every(isSame))
      last.passages.push({ number, text });
    else excerpts.push({ ...place, passages: [{ number, text }] });
  }
  return excerpts;
}

export const isProse = ({ heading }: Line): boolean => heading === null;

/** The heads of a row's columns, that of its label included. */
export const headsOf = ({ heading }: Line): string[] => cellsOf(heading?.split('\n').at(-1) ?? '');

export const captionOf = ({ heading }: Line): string => heading?.split('\n').slice(0, -1).join(' ') ?? '';

export const lastHeading = ({ section }: Line): string => section?.split(' › ').at(-1) ?? '';

const LONGEST_QUOTATION = 320;

/** A memo has no room for a longer sentence, and half of one could mislead. */
export const isQuotable = ({ text }: Line): boolean => text.length <= LONGEST_QUOTATION;

export const inQuotes = (text: string): string => `“${text.replace(/["“”]/g, "'")}”`;
