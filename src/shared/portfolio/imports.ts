import { z } from 'zod';
import { userFileSchema } from '../requests';
import type { AccountView } from './accounts';
import { columnMappingSchema, type Remark, type SkippedRow, type UnmappedFile } from './broker-file';
import { accountSchema, type Entry, type Holding } from './ledger';

export const brokerFileSchema = userFileSchema.extend({
  /** It wins over any layout that Rostrum knows. An import remembers it. */
  mapping: columnMappingSchema.optional(),
  /** The account of rows that name none. */
  account: accountSchema.shape.name.optional(),
  /** It is another account than any that has the same trades or holdings. */
  separate: z.boolean().optional(),
  /** What the user says of the file's accounts: the kind of each by its name in the preview, or of its only one. */
  kind: z
    .union([accountSchema.shape.kind, z.array(accountSchema.pick({ name: true, kind: true }))])
    .optional(),
});
export type GivenFile = z.infer<typeof brokerFileSchema>;

/** An account that a file's rows go to. */
export interface AccountRead extends AccountView {
  isNew: boolean;
  /** The file or its name gives its number. */
  isNumbered: boolean;
  /** The file goes there only because it repeats the account's rows. */
  isRepeated: boolean;
}

/** What a file gives. The lists are cut short in a large file; the counts are not. */
export interface FileRead {
  name: string;
  layout: string;
  accounts: AccountRead[];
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

export type FilePreview = FileRead | { name: string; unmapped: UnmappedFile };
