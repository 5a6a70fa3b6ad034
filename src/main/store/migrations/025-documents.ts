/**
 * Each document has an index of its own, where one FTS5 table would have a search read every symbol's words, and rank
 * by documents that were not yet public.
 */
export const DOCUMENTS = `
  CREATE TABLE documents (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    symbol TEXT NOT NULL,
    known_at INTEGER NOT NULL,
    document_json TEXT NOT NULL,
    profile_json TEXT NOT NULL,
    outline_json TEXT NOT NULL
  ) STRICT;
  CREATE INDEX documents_by_symbol ON documents (symbol, known_at);

  CREATE TABLE document_keys (
    key TEXT PRIMARY KEY,
    -- Null once the user has removed the document, so that it is not fetched again.
    document INTEGER REFERENCES documents ON DELETE SET NULL
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX document_keys_by_document ON document_keys (document);

  CREATE TABLE document_blocks (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    last_passage INTEGER NOT NULL,
    block_json TEXT NOT NULL,
    PRIMARY KEY (document, last_passage)
  ) STRICT;

  CREATE TABLE document_terms (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    term TEXT NOT NULL,
    postings_json TEXT NOT NULL,
    PRIMARY KEY (document, term)
  ) STRICT, WITHOUT ROWID;

  ALTER TABLE news_headlines ADD COLUMN url TEXT;
`;
