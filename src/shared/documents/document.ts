import { z } from 'zod';

export const DOCUMENT_KINDS = [
  'annual-report',
  'quarterly-report',
  'current-report',
  'release',
  'transcript',
  'article',
  'other',
] as const;
export type DocumentKind = (typeof DOCUMENT_KINDS)[number];

/** One document of a symbol's library. Its title and source are someone else's text. */
export const documentSchema = z.object({
  id: z.string(),
  symbol: z.string(),
  title: z.string(),
  kind: z.enum(DOCUMENT_KINDS),
  origin: z.enum(['sec', 'web', 'user']),
  /** The file's name, the publisher, or the SEC's form. */
  source: z.string(),
  url: z.string().nullable(),
  /** When it became public. No debate as of an earlier time sees it. */
  knownAt: z.iso.datetime(),
  /** The day on which it was published, where that is not the day of `knownAt` in UTC. Show `dayOf`. */
  day: z.iso.date().optional(),
  /** Null unless it is a PDF. */
  pages: z.number().nullable(),
});
export type LibraryDocument = z.infer<typeof documentSchema>;

export const dayOf = ({ day, knownAt }: Pick<LibraryDocument, 'day' | 'knownAt'>): string =>
  day ?? knownAt.slice(0, 10);

/** A user knows their own document by its file's name. */
export const nameOf = ({ origin, source, title }: LibraryDocument): string =>
  origin === 'user' ? source : title;

const placeShape = {
  /** Counted from 1 in the PDF; null in other documents. */
  page: z.number().nullable(),
  /** The heading above it, or the speaker in a transcript. */
  section: z.string().nullable(),
  /** For a table's rows, its units and column heads; null for prose. */
  heading: z.string().nullable(),
};

/** A sentence or a table's row, which is the least that can be cited. Numbers run from 1 through the document. */
export const passageSchema = z.object({ number: z.number(), text: z.string() });
export type Passage = z.infer<typeof passageSchema>;

/** Passages that stand together in one place of a document, such as a paragraph or a table. */
export const excerptSchema = z.object({
  /** The document's id. */
  document: z.string(),
  ...placeShape,
  passages: z.array(passageSchema),
  /** A researcher's tool gave it, and code had not picked it. */
  lookedUp: z.boolean().optional(),
});
export type Excerpt = z.infer<typeof excerptSchema>;

/** A cited passage. Code copies its words from the document, so a speaker can't invent or change them. */
export const quoteSchema = z.object({
  /** As it was cited: `d2.417`. */
  id: z.string(),
  document: z.string(),
  title: z.string(),
  number: z.number(),
  ...placeShape,
  text: z.string(),
});
export type Quote = z.infer<typeof quoteSchema>;

export const HIGHLIGHT_TOPICS = ['outlook', 'results', 'margins', 'new-risk', 'move', 'question'] as const;

/** Something that code found in the documents, for rule agents to quote and for models to start from. */
export const highlightSchema = z.object({
  topic: z.enum(HIGHLIGHT_TOPICS),
  /** Code's own sentence. Its figures are in what it cites. */
  text: z.string(),
  /** The ids of passages and facts. */
  cites: z.array(z.string()),
  /** 1 is good for the price, and -1 is bad. */
  lean: z.union([z.literal(-1), z.literal(0), z.literal(1)]),
});
export type Highlight = z.infer<typeof highlightSchema>;

/** What a debate has of the library. It holds its own words, so a stored session needs no library. */
export const readingSchema = z.object({
  /** All that were public at the as-of time, newest first. No tool sees any other. */
  documents: z.array(documentSchema),
  /** What code picked before the debate, and then what its researchers read. */
  excerpts: z.array(excerptSchema),
  highlights: z.array(highlightSchema),
});
export type DocumentReading = z.infer<typeof readingSchema>;

export const hasOwnDocuments = ({ reading }: { reading?: DocumentReading | undefined }): boolean =>
  reading?.documents.some(({ origin }) => origin === 'user') ?? false;

/** What code picked, which every full prompt shows. */
export const pickedExcerpts = (reading: DocumentReading | undefined): Excerpt[] =>
  reading?.excerpts.filter(({ lookedUp }) => !lookedUp) ?? [];

/** The cells of a table's row, or of its line of heads. */
export const cellsOf = (row: string): string[] => row.split('|').map((cell) => cell.trim());

export function excerptText({ heading, passages }: Pick<Excerpt, 'heading' | 'passages'>): string {
  const texts = passages.map(({ text }) => text);
  return heading === null ? texts.join(' ') : [heading, ...texts].join('\n');
}
