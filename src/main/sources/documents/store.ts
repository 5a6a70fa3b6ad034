import { createHash } from 'node:crypto';
import type { SearchHit } from '../../../shared/documents/api';
import type { Excerpt, LibraryDocument } from '../../../shared/documents/document';
import type { Database } from '../../store/database';
import { librarySymbol } from './library-symbol';
import type { Block, ParsedDocument } from './read/parsed-document';
import { indexDocument } from './search/index-document';
import { termsOf } from './search/terms';

export interface DocumentMeta extends Omit<LibraryDocument, 'id' | 'pages'> {
  /** Names it before it is fetched, for `has`. Put the symbol in it: two share classes have the same filings. */
  key?: string;
}

const NUMBER_OF = '(SELECT number FROM documents WHERE id = ?)';

/** The library of every symbol: it keeps documents as numbered passages, and searches them. */
export class DocumentStore {
  constructor(private readonly database: Database) {}

  /**
   * The same content for the same symbol is one document, which takes the date and title given last. Indexing a long
   * document takes over 100 ms, so add in a worker.
   */
  add({ key, ...meta }: DocumentMeta, parsed: ParsedDocument): LibraryDocument {
    const { database } = this;
    const blocks = parsed.blocks.filter(({ passages }) => passages.length > 0);
    const content = JSON.stringify([meta.symbol, blocks]);
    const id = createHash('sha256').update(content).digest('hex').slice(0, 12);
    const document: LibraryDocument = { ...meta, id, pages: parsed.pages };
    const [json, knownAtMs] = [JSON.stringify(document), Date.parse(meta.knownAt)];
    const postings = indexDocument(blocks);

    const write = database.transaction(() => {
      const { changes } = database
        .prepare('UPDATE documents SET known_at = ?, document_json = ? WHERE id = ?')
        .run(knownAtMs, json, id);
      if (changes === 0) {
        const { lastInsertRowid: number } = database
          .prepare('INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?)')
          .run(id, meta.symbol, knownAtMs, json, '{}');
        const addBlock = database.prepare('INSERT INTO document_blocks VALUES (?, ?, ?)');
        let last = 0;
        for (const block of blocks)
          addBlock.run(number, (last += block.passages.length), JSON.stringify(block));
        const addTerm = database.prepare('INSERT INTO document_terms VALUES (?, ?, ?, ?)');
        for (const [term, list] of postings) addTerm.run(number, term, list.length / 3, JSON.stringify(list));
      }
      if (key) database.prepare(`INSERT OR REPLACE INTO document_keys VALUES (?, ${NUMBER_OF})`).run(key, id);
    });
    write.immediate();
    return document;
  }

  has(key: string): boolean {
    return this.database.prepare('SELECT 1 FROM document_keys WHERE key = ?').get(key) !== undefined;
  }

  /** Newest first, however the symbol is spelled. With `asOfMs`, only those that were public by then. */
  list(symbol?: string, asOfMs = Infinity): LibraryDocument[] {
    return this.database
      .prepare<[{ symbol?: string; asOfMs: number }], string>(
        `SELECT document_json FROM documents
         WHERE ${symbol === undefined ? '' : 'symbol = :symbol AND'} known_at <= :asOfMs
         ORDER BY known_at DESC, number DESC`,
      )
      .pluck()
      .all({ symbol: symbol && librarySymbol(symbol), asOfMs })
      .map((json) => JSON.parse(json) as LibraryDocument);
  }

  get(id: string): LibraryDocument | null {
    return this.one('SELECT document_json FROM documents WHERE id = ?', id);
  }

  /** Returns what was removed, or null if there was no such document. */
  remove(id: string): LibraryDocument | null {
    return this.one('DELETE FROM documents WHERE id = ? RETURNING document_json', id);
  }

  passageCount(id: string): number {
    const last = this.database
      .prepare<[string], number | null>(
        `SELECT max(last_passage) FROM document_blocks WHERE document = ${NUMBER_OF}`,
      )
      .pluck()
      .get(id);
    return last ?? 0;
  }

  /** The passages numbered `from` to `to`, both included, as an excerpt for each paragraph or table. */
  read(id: string, from: number, to: number): Excerpt[] {
    const rows = this.database
      .prepare<[string, number], [number, string]>(
        `SELECT last_passage, block_json FROM document_blocks
         WHERE document = ${NUMBER_OF} AND last_passage >= ? ORDER BY last_passage`,
      )
      .raw();
    const excerpts: Excerpt[] = [];
    for (const [last, json] of rows.iterate(id, from)) {
      const { page, section, heading, passages: texts } = JSON.parse(json) as Block;
      const passages = texts
        .map((text, index) => ({ number: last - texts.length + 1 + index, text }))
        .filter(({ number }) => number >= from && number <= to);
      if (passages.length > 0) excerpts.push({ document: id, page, section, heading, passages });
      if (last >= to) break;
    }
    return excerpts;
  }

  /** Best first. No other document has any effect on the ranking. */
  search(documentIds: readonly string[], query: string, limit: number): SearchHit[] {
    const rows = this.database
      .prepare<[string, string], [string, number, string]>(
        `SELECT id, chunks, postings_json FROM documents JOIN document_terms ON document = number
         WHERE id IN (SELECT value FROM json_each(?)) AND term IN (SELECT value FROM json_each(?))`,
      )
      .raw()
      .all(JSON.stringify(documentIds), JSON.stringify(termsOf(query)));
    const found = new Map<string, { id: string; from: number; to: number; score: number }>();
    for (const [id, chunks, json] of rows) {
      const list = JSON.parse(json) as number[];
      for (let at = 0; at < list.length; at += 3) {
        const [from = 0, to = 0, uses = 0] = list.slice(at, at + 3);
        const place = found.get(`${id} ${from}`) ?? { id, from, to, score: 0 };
        place.score += (Math.log(1 + 500 / chunks) * uses) / (uses + 1);
        found.set(`${id} ${from}`, place);
      }
    }
    return [...found.values()]
      .sort((a, b) => b.score - a.score)
      .slice(0, limit)
      .flatMap(({ id, from, to }) => {
        const document = this.get(id);
        return document ? this.read(id, from, to).map((excerpt) => ({ document, excerpt })) : [];
      });
  }

  private one(sql: string, id: string): LibraryDocument | null {
    const json = this.database.prepare<[string], string>(sql).pluck().get(id);
    return json === undefined ? null : (JSON.parse(json) as LibraryDocument);
  }
}
