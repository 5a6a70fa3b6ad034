import { HOUR_MS } from '../../../../shared/time';
import type { Channel } from '../../../../shared/watch/delivery/channels';
import type { Database } from '../../../store/database';
import type { SendFailure } from './post';

const FIRST_RETRY_MS = 30_000;
const LONGEST_RETRY_MS = HOUR_MS;

export interface ChannelRecord {
  /** Some process was given its secret, so the others queue alerts for it too. */
  addressSaved: number;
  /** Null when none is saved, or it is not known where. */
  addressKeptIn: 'memory' | 'keychain' | null;
  /** In a row. */
  failures: number;
  retryAt: number | null;
  problem: string | null;
  refused: number;
  lastSentAt: number | null;
  dropped: number;
}

const CLEAN = { failures: 0, retryAt: null, problem: null, refused: 0 };
const UNUSED: ChannelRecord = {
  ...CLEAN,
  addressSaved: 0,
  addressKeptIn: null,
  lastSentAt: null,
  dropped: 0,
};

/** How each channel has fared. It is stored, so that a restart does not cut a back-off short. */
export class ChannelLog {
  constructor(private readonly database: Database) {}

  read(channel: Channel): ChannelRecord {
    const select = this.database.prepare<[string], ChannelRecord>(
      `SELECT address_saved AS addressSaved, address_kept_in AS addressKeptIn, failures, retry_at AS retryAt,
              problem, refused, last_sent_at AS lastSentAt, dropped
       FROM channels WHERE name = ?`,
    );
    return select.get(channel) ?? UNUSED;
  }

  /** Null when the address is forgotten. */
  addressChanged(channel: Channel, addressKeptIn: ChannelRecord['addressKeptIn']): void {
    this.change(channel, () => ({ ...UNUSED, addressSaved: Number(addressKeptIn !== null), addressKeptIn }));
  }

  addressMoved(channel: Channel, addressKeptIn: ChannelRecord['addressKeptIn']): void {
    this.change(channel, () => ({ addressKeptIn }));
  }

  sent(channel: Channel, now: number): void {
    this.change(channel, () => ({ ...CLEAN, lastSentAt: now, dropped: 0 }));
  }

  failed(channel: Channel, { message, lasting, waitMs }: SendFailure, now: number): void {
    this.change(channel, ({ failures }) => {
      const backOffMs = Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS);
      const retryAt = lasting ? null : now + Math.max(backOffMs, waitMs ?? 0);
      return { failures: failures + 1, retryAt, problem: message, refused: Number(lasting) };
    });
  }

  dropped(channel: Channel, count: number): void {
    this.change(channel, ({ dropped }) => ({ dropped: dropped + count }));
  }

  private change(channel: Channel, changes: (record: ChannelRecord) => Partial<ChannelRecord>): void {
    const write = this.database.prepare(
      `INSERT OR REPLACE INTO channels
         (name, address_saved, address_kept_in, failures, retry_at, problem, refused, last_sent_at, dropped)
       VALUES (@channel, @addressSaved, @addressKeptIn, @failures, @retryAt, @problem, @refused, @lastSentAt, @dropped)`,
    );
    this.database
      .transaction(() => {
        const record = this.read(channel);
        write.run({ channel, ...record, ...changes(record) });
      })
      .immediate();
  }
}
