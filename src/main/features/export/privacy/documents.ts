import { isPassageId, passageId, quoteOf } from '../../../../shared/documents/citation';
import {
  pickedExcerpts,
  type DocumentReading,
  type Excerpt,
  type LibraryDocument,
  type Quote,
} from '../../../../shared/documents/document';
import type { Dossier } from '../../../../shared/dossier/dossier';
import { WITHHELD } from '../../../../shared/export/withheld';
import { publicPart, shown, type Fields } from './policy';

// The SEC's filings are public record. An article is its publisher's, so only short quotations of it are passed on.
// The user's own documents are private, with their names.

const LONGEST_ARTICLE_QUOTATION = 300;

const PLACE = shown('document', 'page', 'section', 'heading');
const EXCERPT: Fields<Excerpt> = { ...PLACE, lookedUp: true, passages: shown('number', 'text') };
const QUOTE: Fields<Quote> = { ...PLACE, ...shown('id', 'title', 'number', 'text') };

type Read = Pick<Dossier, 'reading'>;

/** A document that the list lacks is taken to be the user's. */
const originOf = ({ reading }: Read, document: string): LibraryDocument['origin'] =>
  reading?.documents.find(({ id }) => id === document)?.origin ?? 'user';

export const isPrivateQuote = (dossier: Read, { document }: Quote): boolean =>
  originOf(dossier, document) === 'user';

function wordsFrom(origin: LibraryDocument['origin'], text: string): string {
  const isCut = origin === 'web' && text.length > LONGEST_ARTICLE_QUOTATION;
  return isCut ? `${text.slice(0, LONGEST_ARTICLE_QUOTATION - 1).toWellFormed()}…` : text;
}

export const publicQuotes = (dossier: Read, quotes: readonly Quote[]): Quote[] =>
  quotes.map((quote) =>
    publicPart({ ...quote, text: wordsFrom(originOf(dossier, quote.document), quote.text) }, QUOTE),
  );

/** Only for the lookups of a researcher who knew no secret. */
export const publicExcerpts = (dossier: Read, excerpts: readonly Excerpt[]): Excerpt[] =>
  excerpts
    .filter(({ document }) => originOf(dossier, document) === 'sec')
    .map((excerpt) => publicPart(excerpt, EXCERPT));

/** A private document keeps its place in the list, because a citation names a document by its place. */
function publicEntry(document: LibraryDocument, place: number, asOf: string): LibraryDocument {
  const { symbol, origin } = document;
  if (origin === 'user') {
    const hidden = { title: WITHHELD, source: WITHHELD, url: null, knownAt: asOf, pages: null };
    return { id: `private-${place + 1}`, symbol, kind: 'other', origin, ...hidden };
  }
  return publicPart(document, {
    ...shown('id', 'symbol', 'title', 'kind', 'origin', 'source', 'knownAt', 'day', 'pages'),
    // A link from the user's own feed may name them in its query.
    url: (url) => url.replace(/[?#].*/s, ''),
  });
}

export function publicReading(
  reading: DocumentReading,
  dossier: Pick<Dossier, 'reading' | 'question' | 'asOf'>,
): DocumentReading {
  const isPublic = (id: string): boolean => {
    const quote = quoteOf(reading, id);
    return !isPassageId(id) || (quote !== null && !isPrivateQuote(dossier, quote));
  };
  const highlights = reading.highlights.filter(
    ({ topic, cites }) => topic !== 'question' && cites.every(isPublic),
  );
  const cited = new Set(highlights.flatMap(({ cites }) => cites));
  const excerpts = pickedExcerpts(reading).flatMap((excerpt) => {
    const origin = originOf(dossier, excerpt.document);
    // Some were picked for the question, and would give it away.
    const isWhole = origin === 'sec' && dossier.question === undefined;
    const passages = excerpt.passages
      .filter(({ number }) => isWhole || cited.has(passageId(reading, excerpt.document, number)))
      .map(({ number, text }) => ({ number, text: wordsFrom(origin, text) }));
    return passages.length > 0 ? { ...excerpt, passages } : [];
  });
  return publicPart(
    { ...reading, excerpts, highlights },
    {
      documents: (all) => all.map((document, place) => publicEntry(document, place, dossier.asOf)),
      excerpts: EXCERPT,
      highlights: shown('topic', 'text', 'cites', 'lean'),
    },
  );
}
