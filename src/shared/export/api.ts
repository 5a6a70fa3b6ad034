import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { EXPORT_FORMATS } from '../choices';
import type { ExportedFile } from '../harvest/api';
import { privacyShape } from './withheld';
import { filtersSchema } from '../library/query';
import { userFileSchema } from '../requests';
import type { SessionSummary } from '../debate/session-views';

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface SessionFile extends ExportedFile {
  /** What the user should know before passing it on. */
  notes: string[];
}

export type PdfFile = Omit<SessionFile, 'text'> & { base64: string };

export interface Imported {
  session: SessionSummary;
  /** `known`: it was here already. `renamed`: its id belongs to another session, so it has a new one. */
  result: 'added' | 'known' | 'renamed';
}

export function describeImport({ session: { id }, result }: Imported): string {
  return {
    added: `Imported as session ${id}, unchecked.`,
    known: `Session ${id} was here already. Any new tags and notes of the file were added to yours.`,
    renamed: `Imported as session ${id}, unchecked. The id in the file belongs to another session, which is unchanged.`,
  }[result];
}

const byId = z.object({ id: z.string().max(100) });
const reportSchema = byId.extend(privacyShape);

export const exportContract = {
  summary: oc.input(byId).output(type<SessionSummary>()),
  session: oc.input(reportSchema.extend({ to: z.enum(EXPORT_FORMATS) })).output(type<SessionFile>()),
  /** Only in the desktop app. */
  pdf: oc.input(reportSchema).output(type<PdfFile>()),
  /** Every session that matches, as CSV. */
  list: oc.input(filtersSchema.extend(privacyShape)).output(type<SessionFile>()),
  /** An exported session, or a harvest debate's audit file. */
  import: oc.input(userFileSchema).output(type<Imported>()),
};
