import { DAY_MS, MINUTE_MS } from '../../../../shared/time';
import type { Channel } from '../../../../shared/watch/delivery/channels';
import { isQuiet } from '../../../../shared/watch/delivery/settings';
import { SlidingWindow } from '../../../platform/sliding-window';
import type { Foundation } from '../../foundation';
import type { ChannelLog } from './channel-log';
import type { Outbox } from './outbox';
import { SendFailure } from './post';
import type { Sender } from './sender';

const TOO_OLD_MS = 2 * DAY_MS;
/** Alerts that trickle in faster than this wait, and go as one digest. */
const MESSAGES_A_MINUTE = 3;

type Parts = Pick<Foundation, 'database' | 'clock' | 'settings' | 'leases'> & {
  outbox: Outbox;
  channelLog: ChannelLog;
  sender: Sender;
};

/** Sends one channel's waiting alerts, when its rate limit, its back-off and the quiet hours allow. */
export class ChannelQueue {
  private readonly sent = new SlidingWindow(MINUTE_MS);
  /** A refused channel is tried once after each launch, since its variable may have been mended. */
  private hasTried = false;

  constructor(
    private readonly parts: Parts,
    private readonly channel: Channel,
  ) {}

  async deliver(oldestAt: number, signal: AbortSignal): Promise<void> {
    const { channel } = this;
    const { database, leases, sender } = this.parts;
    this.discardUnwanted(oldestAt);
    if (!this.isDue() || !(await sender.canSend(channel)) || signal.aborted) return;

    // Every process that has the channel's secret delivers, so the lease keeps two from sending the same alerts.
    const lease = `delivery:${channel}`;
    if (!database.transaction(() => this.isDue() && leases.take(lease)).immediate()) return;
    try {
      await this.sendWaiting(signal);
    } finally {
      leases.release(lease);
    }
  }

  private discardUnwanted(oldestAt: number): void {
    const { channel } = this;
    const { outbox, channelLog, settings, clock } = this.parts;
    if (settings.get().delivery.off.includes(channel)) outbox.removeBefore(channel, Infinity);
    else if (oldestAt < clock.now() - TOO_OLD_MS) {
      const count = outbox.removeBefore(channel, clock.now() - TOO_OLD_MS);
      // On a server, no system notification is expected.
      if (channel !== 'system') channelLog.dropped(channel, count);
    }
  }

  private isDue(): boolean {
    const { channelLog, settings, clock } = this.parts;
    const now = clock.now();
    const { refused, retryAt } = channelLog.read(this.channel);
    return (
      !(refused && this.hasTried) &&
      (retryAt ?? now) <= now &&
      this.sent.count(now) < MESSAGES_A_MINUTE &&
      !isQuiet(settings.get().delivery.quietHours, now)
    );
  }

  private async sendWaiting(signal: AbortSignal): Promise<void> {
    const { channel } = this;
    const { outbox, channelLog, sender, clock } = this.parts;
    const alerts = outbox.waiting(channel);
    const last = alerts.at(-1);
    if (!last) return;
    this.hasTried = true;
    try {
      await sender.send(channel, alerts, signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof SendFailure)) throw error;
      return channelLog.failed(channel, error, clock.now());
    }
    outbox.removeThrough(channel, last.id);
    channelLog.sent(channel, clock.now());
    this.sent.record(clock.now());
  }
}
