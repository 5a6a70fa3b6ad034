import type { DocumentKind } from '../../../../../shared/documents/document';
import type { Landmark } from '../landmarks';
import type { Statement } from '../statements';

/** Something that can be asked about. Each list of phrases is one text, with commas between them. */
export interface Concept {
  /** The ways to say it. Any in a query finds any in a document. */
  names: string;
  /** What a document says near the answer. */
  hints?: string;
  /** The statement that has it as a row. */
  statement?: Statement;
  landmark?: Landmark;
  /** The line items that it is worked out from, each by one of its names. */
  from?: string;
  /** The documents that usually tell of it. */
  kinds?: DocumentKind[];
  /** `reasons` and `future` are never answered by a statement; `statement` names one outright. */
  asks?: 'reasons' | 'future' | 'statement';
}
