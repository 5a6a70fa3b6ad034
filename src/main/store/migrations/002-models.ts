export const MODELS = `
  -- One row for each request sent. While it is reserved, the amounts are its worst case.
  -- No foreign key to sessions: spending outlives a deleted session, and a connection test has none.
  CREATE TABLE model_charges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session_id TEXT NOT NULL,
    at INTEGER NOT NULL,
    day TEXT NOT NULL,
    provider TEXT NOT NULL,
    address TEXT NOT NULL,
    model TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('reserved', 'answered', 'interrupted')),
    prompt_tokens INTEGER NOT NULL,
    completion_tokens INTEGER NOT NULL,
    -- Billionths of a US dollar; null when the price is unknown.
    nano_usd INTEGER,
    duration_ms INTEGER,
    machine TEXT NOT NULL,
    pid INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX model_charges_by_session ON model_charges (session_id);
  CREATE INDEX model_charges_by_day ON model_charges (day, state, nano_usd);
  CREATE INDEX model_charges_by_model ON model_charges (address, model);
  CREATE INDEX model_charges_reserved ON model_charges (state) WHERE state = 'reserved';

  CREATE TABLE model_replies (
    id INTEGER PRIMARY KEY,
    session_id TEXT NOT NULL,
    request_key TEXT NOT NULL,
    charge_id INTEGER NOT NULL REFERENCES model_charges (id),
    -- 1 for a copy of another session's reply, whose charge it shares.
    reused INTEGER NOT NULL,
    stage TEXT NOT NULL,
    ending TEXT NOT NULL,
    -- Null when the reply was valid.
    problem TEXT,
    system TEXT NOT NULL,
    user TEXT NOT NULL,
    reply TEXT NOT NULL
  ) STRICT;
  CREATE INDEX model_replies_by_request ON model_replies (request_key);
  CREATE INDEX model_replies_by_session ON model_replies (session_id, reused);
  CREATE INDEX model_replies_by_charge ON model_replies (charge_id);

  -- What a model at an address was found to accept and need.
  CREATE TABLE model_habits (
    provider TEXT NOT NULL,
    address TEXT NOT NULL,
    model TEXT NOT NULL,
    json TEXT NOT NULL,
    since INTEGER NOT NULL,
    PRIMARY KEY (provider, address, model)
  ) STRICT;
`;
