/** The default has risen, and an update must not loosen the cap of someone who has been debating under the old one. */
export const TOKEN_CAP = `
  INSERT OR IGNORE INTO settings (key, json)
    SELECT 'limits', '{"debateTokens":100000}' WHERE EXISTS (SELECT 1 FROM sessions);
`;
