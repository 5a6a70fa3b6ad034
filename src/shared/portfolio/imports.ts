import type { z } from 'zod';
import { userFileSchema } from '../requests';
import { columnMappingSchema, type Remark, type SkippedRow, type UnmappedFile } from './broker-file';
import { accountSchema, type Account, type Entry, type Holding } from './ledger';

export const brokerFileSchema = userFileSchema.extend({
  /** For a layout that Rostrum does not know. An import remembers it. */
  mapping: columnMappingSchema.optional(),
  /** The account of rows that name none. */
  account: accountSchema.shape.name.optional(),
});
export type GivenFile = z.infer<typeof brokerFileSchema>;

/** What a file gives. The lists are cut short in a large file; the counts are not. */
export interface FileRead {
  name: string;
  layout: string;
  accounts: Account[];
  counts: { entries: number; holdings: number; added: number; known: number } & Record<
    SkippedRow['kind'],
    number
  >;
  entries: Entry[];
  holdings: Holding[];
  skipped: SkippedRow[];
  remarks: Remark[];
  /** The remarks' sentences. */
  warnings: string[];
  /** Null in a preview, and when the same rows were imported before. */
  importId: number | null;
}

export type FileOutcome = FileRead | { name: string; unmapped: UnmappedFile };
