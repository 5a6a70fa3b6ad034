import { createHash } from 'node:crypto';
import type { SearchHit } from '../../../shared/documents/api';
import type { Excerpt, LibraryDocument } from '../../../shared/documents/document';
import type { Database } from '../../store/database';
import { librarySymbol } from './library-symbol';
import type { ParsedDocument } from './read/parsed-document';
import { inPieces, indexDocument } from './search/index-document';
import { profileOf, type Profile } from './search/profile';
import { rank } from './search/rank';
import { NUMBER_OF, storedIndex } from './search/stored-index';

export interface DocumentMeta extends Omit<LibraryDocument, 'id' | 'pages'> {
  /** Names it before it is fetched, for `has`. Put the symbol in it: two share classes have the same filings. */
  key?: string;
}

/** The user's last word stands, unless the SEC's copy is here already or shows that their date is too early. */
function isBetterDated(added: LibraryDocument, kept: LibraryDocument): boolean {
  if (kept.origin === 'sec') return false;
  return (
    added.origin === 'user' ||
    (added.origin === 'sec' && Date.parse(added.knownAt) > Date.parse(kept.knownAt))
  );
}

/** The library of every symbol: it keeps documents as numbered passages, and searches them. */
export class DocumentStore {
  constructor(private readonly database: Database) {}

  /**
   * The same content for the same symbol is one document. Indexing a long document takes over 100 ms, so add in a worker.
   */
  add({ key, ...given }: DocumentMeta, parsed: ParsedDocument): LibraryDocument {
    const meta = { ...given, symbol: librarySymbol(given.symbol) };
    const { database } = this;
    const blocks = parsed.blocks.flatMap(inPieces);
    const content = JSON.stringify([meta.symbol, blocks]);
    const id = createHash('sha256').update(content).digest('hex').slice(0, 12);
    const document: LibraryDocument = { ...meta, id, pages: parsed.pages };
    const [json, knownAtMs] = [JSON.stringify(document), Date.parse(meta.knownAt)];
    const { postings, ...outline } = indexDocument(blocks);
    const profile = profileOf(meta.kind, parsed.title, blocks);

    const write = database.transaction(() => {
      const kept = this.get(id);
      const replaces = kept !== null && isBetterDated(document, kept);
      if (replaces) {
        database
          .prepare('UPDATE documents SET known_at = ?, document_json = ? WHERE id = ?')
          .run(knownAtMs, json, id);
      } else if (!kept) {
        const { lastInsertRowid: number } = database
          .prepare('INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?)')
          .run(id, meta.symbol, knownAtMs, json, JSON.stringify(profile), JSON.stringify(outline));
        const addBlock = database.prepare('INSERT INTO document_blocks VALUES (?, ?, ?)');
        let last = 0;
        for (const block of blocks)
          addBlock.run(number, (last += block.passages.length), JSON.stringify(block));
        const addTerm = database.prepare('INSERT INTO document_terms VALUES (?, ?, ?)');
        for (const [term, list] of postings) addTerm.run(number, term, JSON.stringify(list));
      }
      if (key) database.prepare(`INSERT OR REPLACE INTO document_keys VALUES (?, ${NUMBER_OF})`).run(key, id);
      return kept && !replaces ? kept : document;
    });
    return write.immediate();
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
    return storedIndex(this.database).read(id, from, to);
  }

  /** Best first. No other document has any effect on the ranking. */
  search(documentIds: readonly string[], query: string, limit: number): SearchHit[] {
    const { database } = this;
    const profiles = database.prepare<[string], [string, string]>(
      `SELECT document_json, profile_json FROM documents WHERE id IN (SELECT value FROM json_each(?))
       ORDER BY known_at DESC, id`,
    );
    // In one transaction, so that another process can't remove a document halfway.
    const search = database.transaction(() => {
      const library = profiles
        .raw()
        .all(JSON.stringify(documentIds))
        .map(([document, profile]) => ({
          document: JSON.parse(document) as LibraryDocument,
          profile: JSON.parse(profile) as Profile,
        }));
      return rank(library, query, limit, storedIndex(database));
    });
    return search();
  }

  private one(sql: string, id: string): LibraryDocument | null {
    const json = this.database.prepare<[string], string>(sql).pluck().get(id);
    return json === undefined ? null : (JSON.parse(json) as LibraryDocument);
  }
}
