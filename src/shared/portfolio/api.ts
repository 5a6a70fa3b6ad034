import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { accountSchema, daySchema, entrySchema, holdingSchema } from './ledger';
import { noteSchema } from './notes';
import type { Realised, TaxForm } from './realised';
import type { LossWindow, PastImport, PortfolioView, StoredRow } from './views';
import { brokerFileSchema, type FilePreview, type FileRead } from './imports';

const files = oc.input(z.object({ files: z.array(brokerFileSchema).min(1).max(100) }));
const id = z.int().positive();

const edited = {
  id: id.nullable(),
  /** What the user confirmed of the row's account. It is saved with the row. */
  describes: accountSchema.omit({ name: true }).optional(),
};
const rowEditSchema = z.discriminatedUnion('kind', [
  z.object({ ...edited, kind: z.literal('entry'), item: entrySchema }),
  z.object({ ...edited, kind: z.literal('holding'), item: holdingSchema }),
]);
/** A null id adds a trade. */
export type RowEdit = z.infer<typeof rowEditSchema>;

export const ROWS_PER_PAGE = 1000;

export const portfolioContract = {
  /** Without `live`, prices, rates and splits come from the cache alone. */
  view: oc.input(z.object({ live: z.boolean() })).output(type<PortfolioView>()),
  /** The windows in which a purchase on that day falls. */
  doNotBuy: oc.input(z.object({ date: daySchema })).output(type<LossWindow[]>()),
  realised: oc.input(z.object({ year: z.int().optional() })).output(type<Realised>()),
  /** A year's sales in the columns of the country's tax form. */
  realisedCsv: oc.input(z.object({ year: z.int() })).output(type<TaxForm>()),
  /** What the longest-running work is doing, if there is any. */
  progress: oc.output(type<string | null>()),
  preview: files.output(type<FilePreview[]>()),
  import: files.output(type<FileRead[]>()),
  undo: oc.input(z.object({ id })).output(type<PastImport>()),
  /** Newest first. */
  rows: oc
    .input(z.object({ symbol: z.string().max(120), page: z.int().min(0) }))
    .output(type<{ rows: StoredRow[]; total: number }>()),
  row: oc.input(z.object({ id })).output(type<StoredRow>()),
  saveRow: oc.input(rowEditSchema).output(type<StoredRow>()),
  removeRow: oc.input(z.object({ id })).output(type<void>()),
  /** Puts an imported row back as its file had it. */
  restoreRow: oc.input(z.object({ id })).output(type<void>()),
  note: oc.input(noteSchema).output(type<void>()),
  forget: oc.input(z.object({ key: z.string().max(400) })).output(type<void>()),
};
