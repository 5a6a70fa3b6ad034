import type { Problem } from './book';

/** Something that keeps a position out of the plan until it is mended or dismissed. */
export type Mend = {
  /** The same for as long as the trouble is. */
  id: string;
  /** Null for a row that names none. */
  symbol: string | null;
  account: string | null;
  date: string | null;
  message: string;
  dismissed: boolean;
} & (
  | { kind: Problem['kind']; /** The stored row to edit. */ rowId: number | null }
  | { kind: 'row'; text: string }
  | { kind: 'mismatch' | 'two-markets' }
  | { kind: 'same-account'; name: string; sameAs: string }
  | { kind: 'split'; symbol: string; date: string; ratio: number }
  | { kind: 'no-rate'; from: string; to: string; date: string }
);
