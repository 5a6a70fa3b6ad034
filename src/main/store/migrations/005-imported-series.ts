export const IMPORTED_SERIES = `
  -- A series is always read whole. Each write takes a new revision, which tells a process that its copy is old.
  CREATE TABLE imported_series (
    revision INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    rows_json TEXT NOT NULL
  ) STRICT;
`;
