export const NEWS = `
  -- One row for each title that a feed has given an item.
  CREATE TABLE news_headlines (
    feed TEXT NOT NULL,
    item TEXT NOT NULL,
    title TEXT NOT NULL,
    publisher TEXT NOT NULL,
    published_at INTEGER NOT NULL,
    first_seen_at INTEGER NOT NULL,
    known_at INTEGER NOT NULL,
    PRIMARY KEY (feed, item, title)
  ) STRICT;

  CREATE INDEX news_headlines_by_time ON news_headlines (feed, published_at);

  -- By symbol, since one headline can be good for one asset and bad for its rival.
  CREATE TABLE news_scores (
    scorer TEXT NOT NULL,
    symbol TEXT NOT NULL,
    title TEXT NOT NULL,
    score REAL NOT NULL,
    PRIMARY KEY (scorer, symbol, title)
  ) STRICT, WITHOUT ROWID;
`;
