export const SESSIONS = `
  CREATE TABLE settings (
    key TEXT PRIMARY KEY,
    json TEXT NOT NULL
  ) STRICT;

  -- Gzipped JSON, keyed by its SHA-256, so that debates on the same candles share one copy.
  CREATE TABLE candle_sets (
    hash TEXT PRIMARY KEY,
    gzip BLOB NOT NULL
  ) STRICT;

  -- An index of the event log, for lists. The events are the record.
  CREATE TABLE sessions (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    symbol TEXT NOT NULL,
    status TEXT NOT NULL,
    summary_json TEXT NOT NULL,
    candles_hash TEXT NOT NULL REFERENCES candle_sets (hash),
    daily_hash TEXT REFERENCES candle_sets (hash)
  ) STRICT;
  CREATE INDEX sessions_by_symbol ON sessions (symbol, number);
  CREATE INDEX sessions_running ON sessions (status) WHERE status = 'running';

  CREATE TABLE events (
    session_id TEXT NOT NULL REFERENCES sessions (id),
    seq INTEGER NOT NULL,
    at INTEGER NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (session_id, seq)
  ) STRICT;

  CREATE TABLE leases (
    name TEXT PRIMARY KEY,
    holder TEXT NOT NULL,
    machine TEXT NOT NULL,
    pid INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    stop_requested INTEGER NOT NULL DEFAULT 0
  ) STRICT;
`;
