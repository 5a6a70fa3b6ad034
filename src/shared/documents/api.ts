import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { userFileSchema } from '../requests';
import type { Excerpt, LibraryDocument } from './document';

const symbol = z.string().trim().min(1, 'Give the symbol').max(60);
const id = z.string().max(100);

export const addDocumentSchema = z.object({
  file: userFileSchema,
  // A price file's symbol may be any name, so only what is no name at all is refused.
  symbol: symbol.regex(/^[$^]?[\p{L}\p{N}](?!.*\.\.)[^\p{C}\\<>]*$/u, 'Write one such as AAPL or BTC/USDT'),
  /** The day or the time at which it became public. Without one it is known from now. */
  date: z.string().max(40).optional(),
});
export type AddDocument = z.infer<typeof addDocumentSchema>;

const LIMIT = 'The limit must be from 1 to 100';

export const searchRequestSchema = z.object({
  symbol,
  query: z
    .string()
    .trim()
    .min(1, 'Give some words to search for')
    .max(2000, 'A search is at most 2,000 characters'),
  limit: z.int(LIMIT).min(1, LIMIT).max(100, LIMIT).optional(),
});
export type SearchRequest = z.infer<typeof searchRequestSchema>;

/** How far the reading of a document has come. */
export interface DocumentProgress {
  symbol: string;
  name: string;
  stage: 'fetching' | 'reading' | 'indexing';
  /** From 0 to 1; null when it can't be told. */
  share: number | null;
}

export interface SearchHit {
  document: LibraryDocument;
  excerpt: Excerpt;
}

/** A stretch of a document, for reading. */
export interface DocumentPart {
  document: LibraryDocument;
  excerpts: Excerpt[];
  /** How many passages the whole document has. */
  passages: number;
}

export const documentsContract = {
  list: oc.input(z.object({ symbol: symbol.optional() })).output(type<LibraryDocument[]>()),
  add: oc.input(addDocumentSchema).output(type<LibraryDocument>()),
  remove: oc.input(z.object({ id })).output(type<LibraryDocument>()),
  /** The documents that are being fetched or read now. */
  progress: oc.output(type<DocumentProgress[]>()),
  search: oc.input(searchRequestSchema).output(type<SearchHit[]>()),
  /** The excerpts that hold the passages numbered `from` to `to`. Null when the library no longer has the document. */
  read: oc.input(z.object({ id, from: z.int(), to: z.int() })).output(type<DocumentPart | null>()),
};
