import type { SessionSummary } from '../debate/session-views';
import type { ListedResult } from './query';

export const BIN_DAYS = 30;

export const WHAT_OUTLIVES = 'Spending and the scored record outlive a deleted session.';

/** A stretch of a snippet. */
export interface SnippetPart {
  text: string;
  match: boolean;
}

export interface LibraryItem extends SessionSummary {
  tags: string[];
  /** Null when the session made no call that is scored. */
  outcome: ListedResult | null;
  /** The passage that matched; only in the results of a search. */
  snippet?: SnippetPart[];
  /** Only in the bin. */
  deletedAt?: string;
}

export interface LibraryPage {
  items: LibraryItem[];
  /** The `before` of the next page; null on the last. */
  next: number | null;
  /** How many sessions this search could not look through, because they are still being indexed. */
  unindexed: number;
}

/** What the filters can offer. */
export interface Facets {
  models: string[];
  tags: string[];
  inBin: number;
}

export function countSessions(count: number): string {
  return `${count.toLocaleString('en-US')} session${count === 1 ? '' : 's'}`;
}
