export const MARKET_CACHE = `
  -- Small things that are read whole, and Yahoo's charts, which a split rewrites whole.
  CREATE TABLE market_documents (
    key TEXT PRIMARY KEY,
    json TEXT NOT NULL,
    fetched_at INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE market_symbols (
    source TEXT NOT NULL,
    symbol TEXT NOT NULL,
    name TEXT,
    currency TEXT,
    venue TEXT NOT NULL,
    active INTEGER NOT NULL,
    market_json TEXT,
    PRIMARY KEY (source, symbol)
  ) STRICT;

  CREATE TABLE market_candles (
    series TEXT NOT NULL,
    closed_at INTEGER NOT NULL,
    time INTEGER NOT NULL,
    open REAL NOT NULL,
    high REAL NOT NULL,
    low REAL NOT NULL,
    close REAL NOT NULL,
    volume REAL,
    PRIMARY KEY (series, closed_at)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE market_observations (
    series TEXT NOT NULL,
    known_at INTEGER NOT NULL,
    value REAL NOT NULL,
    PRIMARY KEY (series, known_at)
  ) STRICT, WITHOUT ROWID;

  -- The stretches of each series that have been fetched, which tells "no trades" from "never asked".
  CREATE TABLE market_coverage (
    series TEXT NOT NULL,
    from_ms INTEGER NOT NULL,
    to_ms INTEGER NOT NULL,
    fetched_at INTEGER NOT NULL,
    PRIMARY KEY (series, from_ms)
  ) STRICT, WITHOUT ROWID;
`;
