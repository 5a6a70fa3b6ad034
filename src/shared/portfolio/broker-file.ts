import { z } from 'zod';
import type { FileAccount } from './accounts';
import type { Entry, Holding, Security } from './ledger';

export const skippedRowSchema = z.object({
  line: z.number(),
  /** `irrelevant`: cash, interest, totals. `not-handled`: options and bonds. `to-mend`: it may change a holding, and was not understood. */
  kind: z.enum(['irrelevant', 'not-handled', 'to-mend']),
  why: z.string(),
  symbol: z.string().nullable(),
  account: z.string().nullable(),
  /** The row as it was written. */
  text: z.string(),
});
export type SkippedRow = z.infer<typeof skippedRowSchema>;

export const MAPPED_FIELDS = [
  'date',
  'type',
  'symbol',
  'quantity',
  'price',
  'amount',
  'fee',
  'account',
  'currency',
  'ratio',
] as const;

/** How to read a layout that Rostrum does not know. */
export const columnMappingSchema = z.object({
  /** The heading of each field's column. */
  columns: z.partialRecord(z.enum(MAPPED_FIELDS), z.string()),
  /** What each word in the type column means. */
  types: z.record(z.string(), z.enum(['buy', 'sell', 'reinvest', 'split', 'bonus', 'ignore'])),
});
export type ColumnMapping = z.infer<typeof columnMappingSchema>;

/** In the order in which a preview shows them. */
export const REMARK_GROUPS = ['money', 'missing', 'other'] as const;

/** A whole sentence about a file. `money`: a cost, a gain or a quantity may be wrong. `missing`: another file may have it. */
export interface Remark {
  group: (typeof REMARK_GROUPS)[number];
  text: string;
}

export interface BrokerFile {
  /** `Schwab transactions`. */
  layout: string;
  accounts: FileAccount[];
  securities: Security[];
  /** Oldest first. `written` gives the row as it stands in the file. */
  entries: { line: number; entry: Entry; written(): string }[];
  holdings: { line: number; holding: Holding }[];
  /** Every row that gave no entry and no holding. */
  skipped: SkippedRow[];
  /** Each names its symbols. */
  remarks: Remark[];
}

/** A table in no known layout, with what the mapping step needs. */
export interface UnmappedFile {
  /** The same for every file of this layout, so that its mapping can be remembered. */
  signature: string;
  headings: string[];
  sampleRows: string[][];
  /** The distinct values of each column that has few, by heading. */
  words: Record<string, string[]>;
  suggested: ColumnMapping;
}
