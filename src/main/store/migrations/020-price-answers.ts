export const PRICE_ANSWERS = `
  CREATE TABLE jump_answers (
    symbol TEXT NOT NULL,
    day TEXT NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (symbol, day)
  ) STRICT, WITHOUT ROWID;
`;
