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

/** The columns of a hand-typed table, the commonest first. A mapping can name any of them. */
export const MAPPED_FIELDS = [
  'date',
  'type',
  'symbol',
  'quantity',
  'price',
  'amount',
  'fee',
  'currency',
  'status',
  'account',
  'filled',
  'time',
  'commission',
  'duty',
  'ratio',
  'toSymbol',
  'toQuantity',
  'cash',
  'toValue',
  'taxed',
  'parent',
  'costPercent',
  'right',
  'strike',
  'expiry',
  'multiplier',
  'lotDate',
  'fmv2018',
  'accountKind',
  'owner',
  'asset',
  'name',
  'description',
  'isin',
  'market',
] as const;
export type MappedField = (typeof MAPPED_FIELDS)[number];

/** Stored imports go by these names of layouts. */
export const OWN_TABLE = 'Hand-typed table';
export const MAPPED_TABLE = 'Mapped columns';

/** What a word in the type column can mean. */
export const MEANINGS = [
  'buy',
  'sell',
  'reinvest',
  'reward',
  'short',
  'cover',
  'split',
  'forward-split',
  'reverse-split',
  'split-shares',
  'bonus',
  'transfer-in',
  'transfer-out',
  'transfer',
  'rename',
  'merger',
  'cash-merger',
  'spin-off',
  'return-of-capital',
  'cash-in-lieu',
  'buy-to-open',
  'sell-to-close',
  'sell-to-open',
  'buy-to-close',
  'expired',
  'assigned',
  'exercised',
  'ignore',
] as const;

/** A `cancelled` order counts only for what the column of filled quantities gives. */
export const ORDER_STATES = ['filled', 'cancelled'] as const;

/** How to read a table. It comes before any layout that Rostrum recognises. */
export const columnMappingSchema = z.object({
  /** The heading of each field's column, or an empty one for none. `currency` may instead be the code of the whole file. */
  columns: z.partialRecord(z.enum(MAPPED_FIELDS), z.string()),
  /** What each word in the type column means. */
  types: z.record(z.string(), z.enum(MEANINGS)),
  /** What each word in the status column means. */
  statuses: z.record(z.string(), z.enum(ORDER_STATES)).optional(),
});
export type ColumnMapping = z.infer<typeof columnMappingSchema>;

/** A mapping that says nothing asks for the file's columns, even where its layout is known. */
export const NO_MAPPING: ColumnMapping = { columns: {}, types: {} };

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
  /** The mapping that it was read with, and the signature to remember it by. */
  mapped?: { signature: string; mapping: ColumnMapping };
}

/** A table to be mapped, with what the mapping step needs. */
export interface UnmappedFile {
  /** The same for every file of this layout, so that its mapping can be remembered. */
  signature: string;
  headings: string[];
  sampleRows: string[][];
  /** The distinct values of each column that has few, by heading. */
  words: Record<string, string[]>;
  suggested: ColumnMapping;
  /** The mapping that files like it are read with. */
  remembered?: ColumnMapping;
  /** The broker's layout that it was recognised as, which reads whatever a mapping leaves unsaid. */
  layout?: string;
}
