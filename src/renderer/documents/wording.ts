import { dayOf, type DocumentKind, type LibraryDocument } from '../../shared/documents/document';

export const KIND_NAMES: Record<DocumentKind, string> = {
  'annual-report': 'Annual report',
  'quarterly-report': 'Quarterly report',
  'current-report': 'Filing',
  release: 'Release',
  transcript: 'Call',
  article: 'Article',
  other: 'Document',
};

export const describeDocument = (document: LibraryDocument): string =>
  `${KIND_NAMES[document.kind]} · ${dayOf(document)} · ${document.source}`;

export const describeSpot = ({ page, section }: { page: number | null; section: string | null }): string =>
  [page !== null && `Page ${page}`, section].filter(Boolean).join(' · ');

/** Null when the chosen debate reads a document that is known from that time. */
export function describeLateness(knownAt: string, readsUntil: string | null): string | null {
  if (readsUntil === null || Date.parse(knownAt) <= Date.parse(readsUntil)) return null;
  return `It counts from ${knownAt.slice(0, 16).replace('T', ' ')} UTC, after the as-of time, so it won't be read.`;
}
