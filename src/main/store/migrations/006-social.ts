export const SOCIAL = `
  -- The last reading of each UTC day from a service that shows only the present. Counts and moods; no posts.
  CREATE TABLE crowd_readings (
    series TEXT NOT NULL,
    day TEXT NOT NULL,
    known_at INTEGER NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (series, day)
  ) STRICT, WITHOUT ROWID;

  -- One row for each request to a data service that charges. It holds the worst case until the reply is counted.
  CREATE TABLE source_charges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source TEXT NOT NULL,
    month TEXT NOT NULL,
    at INTEGER NOT NULL,
    -- A decimal string.
    usd TEXT NOT NULL
  ) STRICT;
  CREATE INDEX source_charges_by_month ON source_charges (source, month);
`;
