import { documentRef, passageId } from '../../../shared/documents/citation';
import { dayOf, type DocumentReading, type Excerpt } from '../../../shared/documents/document';
import { isOutdated } from '../../dossier/documents/latest-reports';
import { quoted } from './prompt-text';

const LONGEST_PASSAGE = 900;

export function documentLines(reading: DocumentReading, asOf: string): string[] {
  return reading.documents.map((document) => {
    const age = isOutdated(document, Date.parse(asOf)) ? ' (over a year old)' : '';
    return `${documentRef(reading, document.id)}: ${quoted(document.title, 120)}, ${document.kind}, public since ${dayOf(document)}${age}`;
  });
}

/** Each excerpt under a line that says where it stands, with an id before each of its passages. */
export function excerptLines(reading: DocumentReading, excerpts: readonly Excerpt[]): string[] {
  return excerpts.flatMap(({ document, page, section, heading, passages }) => [
    [
      `From ${documentRef(reading, document)}`,
      page !== null && `page ${page}`,
      section !== null && quoted(section, 120),
      heading !== null && `a table headed ${quoted(heading, 400)}`,
    ]
      .filter(Boolean)
      .join(', '),
    ...passages.map(
      ({ number, text }) => `${passageId(reading, document, number)}: ${quoted(text, LONGEST_PASSAGE)}`,
    ),
  ]);
}

/** The excerpts, cut down to the passages with these ids. */
export function citedExcerpts(
  reading: DocumentReading,
  excerpts: readonly Excerpt[],
  ids: ReadonlySet<string>,
): Excerpt[] {
  return excerpts.flatMap((excerpt) => {
    const passages = excerpt.passages.filter(({ number }) =>
      ids.has(passageId(reading, excerpt.document, number)),
    );
    return passages.length > 0 ? [{ ...excerpt, passages }] : [];
  });
}
