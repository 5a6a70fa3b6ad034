import type { DocumentKind, Excerpt } from '../../../../shared/documents/document';

/** A paragraph or a table, on one page. A row reads `Gross margin | 73.0% | 74.6%`. */
export interface Block extends Pick<Excerpt, 'page' | 'section' | 'heading'> {
  /** Its sentences, or its rows. */
  passages: string[];
}

export interface ParsedDocument {
  title: string | null;
  kind: DocumentKind;
  pages: number | null;
  blocks: Block[];
}
