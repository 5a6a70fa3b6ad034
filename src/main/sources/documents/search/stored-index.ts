import type { Excerpt } from '../../../../shared/documents/document';
import type { Database } from '../../../store/database';
import type { Block } from '../read/parsed-document';
import type { Outline } from './index-document';

export const NUMBER_OF = '(SELECT number FROM documents WHERE id = ?)';
const LISTED = '(SELECT value FROM json_each(?))';

export interface StoredIndex {
  /** For each term that any of the documents has, the ids of those that have it. */
  holders(ids: string[], terms: string[]): string[][];
  outline(id: string): Outline;
  postings(id: string, terms: string[]): [term: string, postings: number[]][];
  read(id: string, from: number, to: number): Excerpt[];
}

export function storedIndex(database: Database): StoredIndex {
  const blocks = database
    .prepare<[string, number], [number, string]>(
      `SELECT last_passage, block_json FROM document_blocks
       WHERE document = ${NUMBER_OF} AND last_passage >= ? ORDER BY last_passage`,
    )
    .raw();
  return {
    holders: (ids, terms) =>
      database
        .prepare<[string, string], string>(
          `SELECT group_concat(id) FROM documents JOIN document_terms ON document = number
           WHERE id IN ${LISTED} AND term IN ${LISTED} GROUP BY term`,
        )
        .pluck()
        .all(JSON.stringify(ids), JSON.stringify(terms))
        .map((list) => list.split(',')),
    outline: (id) =>
      JSON.parse(
        String(database.prepare('SELECT outline_json FROM documents WHERE id = ?').pluck().get(id)),
      ) as Outline,
    postings: (id, terms) =>
      database
        .prepare<[string, string], [string, string]>(
          `SELECT term, postings_json FROM document_terms WHERE document = ${NUMBER_OF} AND term IN ${LISTED}`,
        )
        .raw()
        .all(id, JSON.stringify(terms))
        .map(([term, json]) => [term, JSON.parse(json) as number[]]),
    read(id, from, to) {
      const excerpts: Excerpt[] = [];
      for (const [last, json] of blocks.iterate(id, from)) {
        const { page, section, heading, passages: texts } = JSON.parse(json) as Block;
        const passages = texts
          .map((text, index) => ({ number: last - texts.length + 1 + index, text }))
          .filter(({ number }) => number >= from && number <= to);
        if (passages.length > 0) excerpts.push({ document: id, page, section, heading, passages });
        if (last >= to) break;
      }
      return excerpts;
    },
  };
}
