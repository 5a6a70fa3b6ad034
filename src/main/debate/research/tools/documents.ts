import { passageId, withExcerpts } from '../../../../shared/documents/citation';
import type { Excerpt, LibraryDocument } from '../../../../shared/documents/document';
import { idsOf, type Dossier } from '../../../../shared/dossier/dossier';
import { sharedTerms, termsOf } from '../../../sources/documents/search/terms';
import type { Tool, ToolContext, ToolResult } from './tool';

const MOST_HITS = 8;
/** How many passages `read` gives before the one that is named, and at most in all. */
const [LEAD_IN, LONGEST_READ] = [2, 60];

const TABLE = { rows: 12, rowsBefore: 5 };

const NO_DOCUMENTS = { note: 'This debate has no documents.' };
const NO_PASSAGE = { note: 'The library holds no such passage.' };

export const hasDocuments = ({ reading }: Dossier): boolean => (reading?.documents.length ?? 0) > 0;

const unseen = ({ seen }: ToolContext, excerpts: readonly Excerpt[]): Excerpt[] =>
  withExcerpts(seen, excerpts).slice(seen.length);

const documentAt = ({ dossier }: ToolContext, place: string): LibraryDocument | undefined =>
  dossier.reading?.documents[Number(place) - 1];

const noSuchDocument = ({ dossier }: ToolContext): ToolResult => ({
  note: `There is no such document. They run from d1 to d${dossier.reading?.documents.length}.`,
});

/** Of a long table, the rows around the one that holds most of the query's words. Its headings stay. */
function focused(excerpt: Excerpt, query: string): Excerpt {
  const { heading, passages } = excerpt;
  if (heading === null || passages.length <= TABLE.rows) return excerpt;
  const wanted = new Set(termsOf(query));
  const shared = passages.map(({ text }) => sharedTerms(text, wanted));
  const most = Math.max(...shared);
  const from = Math.max(0, shared.indexOf(most) - TABLE.rowsBefore);
  return most === 0 ? excerpt : { ...excerpt, passages: passages.slice(from, from + TABLE.rows) };
}

/** Paragraphs that follow each other in one place become one excerpt, which needs one line to say where it is. */
function joined(excerpts: readonly Excerpt[]): Excerpt[] {
  const runs: Excerpt[] = [];
  for (const excerpt of excerpts) {
    const run = runs.at(-1);
    const isProse = run?.heading === null && excerpt.heading === null;
    if (run && isProse && run.page === excerpt.page && run.section === excerpt.section)
      run.passages.push(...excerpt.passages);
    else runs.push({ ...excerpt, passages: [...excerpt.passages] });
  }
  return runs;
}

const ANSWER_PASSAGES = 6;

/** On a call, an analyst's question is worth little without the answer, and the operator's words are worth nothing. */
function withAnswer(excerpt: Excerpt, { services }: ToolContext): Excerpt[] {
  const { document, section, passages } = excerpt;
  if (section === 'Operator') return [];
  const last = passages.at(-1)?.number ?? 0;
  if (!section?.endsWith('Analyst')) return [excerpt];
  const [answer] = joined(services.documents.read(document, last + 1, last + LONGEST_READ)).filter(
    (next) => next.section !== section,
  );
  return answer ? [excerpt, { ...answer, passages: answer.passages.slice(0, ANSWER_PASSAGES) }] : [excerpt];
}

/** The user may have corrected a document's date since the debate began. */
function isStillKnown({ id }: LibraryDocument, { dossier, services }: ToolContext): boolean {
  return Date.parse(services.documents.get(id)?.knownAt ?? '') <= Date.parse(dossier.asOf);
}

export function searchIn(
  documents: readonly LibraryDocument[],
  query: string,
  context: ToolContext,
): ToolResult {
  const { reading } = context.dossier;
  const hits = context.services.documents
    .search(idsOf(documents.filter((one) => isStillKnown(one, context))), query, MOST_HITS)
    .flatMap(({ excerpt }) => withAnswer(focused(excerpt, query), context));
  const [best] = hits;
  const first = best?.passages[0];
  if (!reading || !best || !first) return { note: 'Nothing matches. Try the words that a filing would use.' };
  const isKnown = unseen(context, [best]).length === 0;
  const note = `You have the best match already, from ${passageId(reading, best.document, first.number)} on.`;
  return { excerpts: unseen(context, hits), note: isKnown ? note : null };
}

export const search: Tool = {
  usage:
    'passages of the documents, best first. Input: a few words, such as "gross margin outlook". Start with "d2:" to search that document alone.',
  isOffered: hasDocuments,
  run(input, context) {
    const documents = context.dossier.reading?.documents ?? [];
    if (documents.length === 0) return NO_DOCUMENTS;
    const [, place, query = ''] = /^(?:d(\d+)\b:?)?\s*(.*)$/i.exec(input) ?? [];
    if (query === '') return { note: 'Give the words to search for.' };
    if (place === undefined) return searchIn(documents, query, context);
    const document = documentAt(context, place);
    return document ? searchIn([document], query, context) : noSuchDocument(context);
  },
};

function readFrom({ id }: LibraryDocument, from: number, to: number, context: ToolContext): ToolResult {
  const found = context.services.documents.read(id, from, Math.min(to, from + LONGEST_READ));
  if (found.length === 0) return NO_PASSAGE;
  const excerpts = unseen(context, joined(found));
  return excerpts.length > 0 ? { excerpts } : { note: 'You have those passages already.' };
}

function readSection(document: LibraryDocument, name: string, context: ToolContext): ToolResult {
  const wanted = name.toLowerCase();
  const start = context.services.documents
    .read(document.id, 1, Number.MAX_SAFE_INTEGER)
    .find(({ section }) => section?.toLowerCase().includes(wanted))?.passages[0];
  if (start) return readFrom(document, start.number, Infinity, context);
  const { excerpts } = searchIn([document], name, context);
  return { excerpts: excerpts ?? [], note: 'No section has that name, so the document was searched for it.' };
}

export const read: Tool = {
  usage:
    'a document in order. Input: a passage to read on from ("d2.417"), a run ("d2.417-430"), or a document and a heading or speaker ("d2 Liquidity").',
  isOffered: hasDocuments,
  run(input, context) {
    if (!hasDocuments(context.dossier)) return NO_DOCUMENTS;
    const [, place, first, last, name = ''] =
      /^\[?d(\d+)(?:\.(\d{1,7})(?: ?(?:[-–]|to) ?(?:d\d+\.)?(\d{1,7}))?)?\]?[:,]?\s*(.*)$/i.exec(input) ?? [];
    if (place === undefined) return { note: 'Name a passage, such as d1.40, or a document and a heading.' };
    const document = documentAt(context, place);
    if (!document) return noSuchDocument(context);
    if (!isStillKnown(document, context)) return NO_PASSAGE;
    if (first === undefined)
      return name === '' ? readFrom(document, 1, Infinity, context) : readSection(document, name, context);
    return last === undefined
      ? readFrom(document, Number(first) - LEAD_IN, Infinity, context)
      : readFrom(document, Number(first), Number(last), context);
  },
};
