import type { DocumentKind, LibraryDocument } from '../../shared/documents/document';

export const KIND_NAMES: Record<DocumentKind, string> = {
  'annual-report': 'Annual report',
  'quarterly-report': 'Quarterly report',
  'current-report': 'Filing',
  release: 'Release',
  transcript: 'Call',
  article: 'Article',
  other: 'Document',
};

const dayKnown = ({ knownAt }: Pick<LibraryDocument, 'knownAt'>): string => knownAt.slice(0, 10);

export const describeDocument = (document: Pick<LibraryDocument, 'kind' | 'knownAt' | 'source'>): string =>
  `${KIND_NAMES[document.kind]} · public since ${dayKnown(document)} · ${document.source}`;

export const describeSpot = ({ page, section }: { page: number | null; section: string | null }): string =>
  [page !== null && `Page ${page}`, section].filter(Boolean).join(' · ');

/** Null when the chosen debate reads a document that is known from that time. */
export function describeLateness(knownAt: string, readsUntil: string | null): string | null {
  if (readsUntil === null || Date.parse(knownAt) <= Date.parse(readsUntil)) return null;
  return `Later than the debate's as-of time, ${readsUntil.slice(0, 16).replace('T', ' ')} UTC, so it won't be read.`;
}
