import type { DocumentReading, Excerpt, Quote } from './document';

type Documents = Pick<DocumentReading, 'documents'>;

const PASSAGE_ID = /^d(\d+)\.(\d+)$/;

export const isPassageId = (id: string): boolean => PASSAGE_ID.test(id);

/** A document's short name in one debate: `d2` is the second of its list. */
export const documentRef = ({ documents }: Documents, document: string): string =>
  `d${documents.findIndex(({ id }) => id === document) + 1}`;

export const passageId = (reading: Documents, document: string, number: number): string =>
  `${documentRef(reading, document)}.${number}`;

/** Null unless the debate has read that passage. */
export function quoteOf(reading: DocumentReading | undefined, id: string): Quote | null {
  const [, place, wanted] = PASSAGE_ID.exec(id) ?? [];
  const source = reading?.documents[Number(place) - 1];
  if (!reading || !source) return null;
  for (const { document, passages, ...where } of reading.excerpts) {
    const passage = document === source.id && passages.find(({ number }) => number === Number(wanted));
    if (passage) return { id, document, title: source.title, ...where, ...passage };
  }
  return null;
}

/** Adds the passages that the list lacks. */
export function withExcerpts(known: readonly Excerpt[], added: readonly Excerpt[]): Excerpt[] {
  const seen = new Set(
    known.flatMap(({ document, passages }) => passages.map(({ number }) => `${document} ${number}`)),
  );
  const fresh = added.flatMap((excerpt) => {
    const passages = excerpt.passages.filter(({ number }) => !seen.has(`${excerpt.document} ${number}`));
    for (const { number } of passages) seen.add(`${excerpt.document} ${number}`);
    return passages.length > 0 ? [{ ...excerpt, passages }] : [];
  });
  return [...known, ...fresh];
}

/** `NVIDIA 10-K, page 38, Gross Profit`. */
export function describePlace({ title, page, section }: Pick<Quote, 'title' | 'page' | 'section'>): string {
  return [title, page !== null && `page ${page}`, section].filter(Boolean).join(', ');
}
