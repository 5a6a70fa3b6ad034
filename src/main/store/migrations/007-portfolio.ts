export const PORTFOLIO = `
  CREATE TABLE portfolio_imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Of the rows' keys, so that the same rows are not listed as two imports.
    digest TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    layout TEXT NOT NULL,
    imported_on TEXT NOT NULL,
    accounts_json TEXT NOT NULL,
    securities_json TEXT NOT NULL
  ) STRICT;

  -- Trades, rows of holdings files and skipped rows. A row typed by hand has no key.
  -- An edit stands beside what the file said, so importing the file again leaves it alone.
  CREATE TABLE portfolio_rows (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT UNIQUE,
    kind TEXT NOT NULL CHECK (kind IN ('entry', 'holding', 'skipped')),
    symbol TEXT,
    date TEXT,
    json TEXT NOT NULL,
    edited_json TEXT,
    removed INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX portfolio_rows_by_date ON portfolio_rows (date);

  -- Every import that has a row. The row goes when the last of them is undone.
  CREATE TABLE portfolio_row_sources (
    row_id INTEGER NOT NULL REFERENCES portfolio_rows (id) ON DELETE CASCADE,
    import_id INTEGER NOT NULL REFERENCES portfolio_imports (id) ON DELETE CASCADE,
    PRIMARY KEY (row_id, import_id)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE portfolio_notes (key TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
`;
