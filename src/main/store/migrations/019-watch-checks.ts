export const WATCH_CHECKS = `
  -- No alert is held back for its model debate. Those that were are let into the inbox, and sent.
  INSERT OR IGNORE INTO outbox (channel, alert_id, symbol, title, body, session_id, queued_at)
    SELECT name, id, symbol, json ->> '$.title', json ->> '$.body', json ->> '$.sessionId', at
    FROM watch_alerts, (SELECT 'system' AS name UNION SELECT name FROM channels WHERE address_saved OR last_sent_at)
    WHERE NOT in_inbox ORDER BY id;
  DROP INDEX watch_alerts_unread;
  ALTER TABLE watch_alerts DROP COLUMN in_inbox;
  CREATE INDEX watch_alerts_unread ON watch_alerts (id) WHERE NOT is_read;

  -- 'memory' or 'keychain'. Null when no address is saved, or it is not known where.
  ALTER TABLE channels ADD COLUMN address_kept_in TEXT;
`;
