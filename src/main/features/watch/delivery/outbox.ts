import type { Channel } from '../../../../shared/watch/delivery/channels';
import type { Database } from '../../../store/database';

export interface OutgoingAlert {
  alertId: number;
  symbol: string;
  /** One line, which names the symbol. */
  title: string;
  body: string;
  sessionId: string | null;
}

export interface QueuedAlert extends OutgoingAlert {
  id: number;
  queuedAt: number;
}

/** The alerts that each channel has yet to send. */
export class Outbox {
  constructor(private readonly database: Database) {}

  /** It takes the place of an earlier form of the alert that is still waiting. */
  add(channel: Channel, alert: OutgoingAlert, now: number): void {
    this.database
      .prepare(
        `INSERT OR REPLACE INTO outbox (channel, alert_id, symbol, title, body, session_id, queued_at)
         VALUES (?, ?, ?, ?, ?, ?, ?)`,
      )
      .run(channel, alert.alertId, alert.symbol, alert.title, alert.body, alert.sessionId, now);
  }

  /** The channels that have something waiting, with when its first and last alerts were queued. */
  backlogs(): { channel: Channel; count: number; oldestAt: number; newestAt: number }[] {
    return this.database
      .prepare<[], ReturnType<Outbox['backlogs']>[number]>(
        `SELECT channel, count(*) AS count, min(queued_at) AS oldestAt, max(queued_at) AS newestAt
         FROM outbox GROUP BY channel`,
      )
      .all();
  }

  /** Oldest first. */
  waiting(channel: Channel): QueuedAlert[] {
    return this.database
      .prepare<[string], QueuedAlert>(
        `SELECT id, alert_id AS alertId, symbol, title, body, session_id AS sessionId, queued_at AS queuedAt
         FROM outbox WHERE channel = ? ORDER BY id`,
      )
      .all(channel);
  }

  /** What was queued during a send has a higher id, and stays. */
  removeThrough(channel: Channel, id: number): void {
    this.database.prepare('DELETE FROM outbox WHERE channel = ? AND id <= ?').run(channel, id);
  }

  /** Returns how many went. */
  removeBefore(channel: Channel, time: number): number {
    return this.database.prepare('DELETE FROM outbox WHERE channel = ? AND queued_at < ?').run(channel, time)
      .changes;
  }
}
