import { CHANNELS, REMOTE_CHANNELS } from '../../../../shared/choices';
import { badInput, messageOf, unavailable } from '../../../../shared/errors';
import { MINUTE_MS } from '../../../../shared/time';
import {
  CHANNEL_NAMES,
  CHANNEL_SECRETS,
  type Channel,
  type ChannelStatus,
  type RemoteChannel,
} from '../../../../shared/watch/delivery/channels';
import { repeat } from '../../../platform/queues';
import type { Foundation } from '../../foundation';
import { ChannelLog } from './channel-log';
import { ChannelQueue } from './channel-queue';
import { channelStatus } from './channel-status';
import { Outbox, type OutgoingAlert, type QueuedAlert } from './outbox';
import { SendFailure } from './post';
import { Sender } from './sender';

const LOOK_EVERY_MS = 2000;
/** Another process's pass is taken to be over when it has queued nothing for this long. */
const LULL_MS = 10_000;

/** Held by a process that can send on the channel, so that the others can tell whether anyone does. */
const senderLease = (channel: Channel): string => `sender:${channel}`;

const testAlert = (queuedAt: number): QueuedAlert => ({
  id: 0,
  queuedAt,
  alertId: 0,
  symbol: 'TEST',
  title: 'A test from Rostrum',
  body: 'Alerts from your watchlist will arrive here.',
  sessionId: null,
});

/** Takes alerts beyond the inbox: to the system's notifications, a webhook or Telegram. */
export class Delivery {
  private readonly outbox: Outbox;
  private readonly channelLog: ChannelLog;
  private readonly sender: Sender;
  private readonly queues: Map<Channel, ChannelQueue>;

  constructor(private readonly parts: Foundation) {
    const outbox = (this.outbox = new Outbox(parts.database));
    const channelLog = (this.channelLog = new ChannelLog(parts.database));
    const sender = (this.sender = new Sender(parts));
    const shared = { ...parts, outbox, channelLog, sender };
    this.queues = new Map(CHANNELS.map((channel) => [channel, new ChannelQueue(shared, channel)]));
  }

  /** Call it in the transaction that stores the alert, so that both are kept or neither is. */
  enqueue(alert: OutgoingAlert): void {
    const { off } = this.parts.settings.get().delivery;
    for (const channel of CHANNELS) {
      if (!off.includes(channel) && this.isSetUp(channel))
        this.outbox.add(channel, alert, this.parts.clock.now());
    }
  }

  /** Sends what is waiting, as one message for each channel, so call it after a pass. Never rejects. */
  deliverDue(signal: AbortSignal): Promise<void> {
    return this.deliver(signal, 0);
  }

  /** Sends what the monitoring process can't: only the desktop app has notifications, and the keychain's secrets. */
  keepDelivering(signal: AbortSignal): Promise<void> {
    return repeat(() => this.deliver(signal, LULL_MS), LOOK_EVERY_MS, this.parts.clock, signal);
  }

  async channels(): Promise<ChannelStatus[]> {
    const settings = this.parts.settings.get().delivery;
    const backlogs = this.outbox.backlogs();
    return Promise.all(
      CHANNELS.map(async (channel) => {
        const record = this.channelLog.read(channel);
        const waiting = backlogs.find((backlog) => backlog.channel === channel)?.count ?? 0;
        const secret = await this.sender.secretSource(channel);
        const { leases, clock, host } = this.parts;
        const hasSecret = channel !== 'system' && secret !== 'none';
        const obstacle = hasSecret ? await this.sender.obstacle(channel, testAlert(clock.now())) : null;
        const isSentElsewhere = leases.isLive(senderLease(channel)) && !leases.isMine(senderLease(channel));
        return channelStatus({ channel, record, secret, obstacle, isSentElsewhere, waiting, settings }, host);
      }),
    );
  }

  /** Null forgets it. What is waiting goes to the new address. */
  async setSecret(channel: RemoteChannel, secret: string | null): Promise<void> {
    await this.sender.setSecret(channel, secret);
    this.channelLog.addressChanged(channel, secret === null ? null : await this.keptIn());
    this.parts.leases.release(senderLease(channel));
    await this.holdSenderLeases();
    if (!this.isSetUp(channel)) this.outbox.removeBefore(channel, Infinity);
  }

  /** Call it after the secrets moved between memory and the disk, so that the status gives the right reason if one is lost. */
  async secretsMoved(): Promise<void> {
    const keptIn = await this.keptIn();
    for (const channel of REMOTE_CHANNELS) {
      if ((await this.sender.secretSource(channel)) === 'saved')
        this.channelLog.addressMoved(channel, keptIn);
    }
  }

  /** Sends one message now, whatever the hour. If it arrives, a channel that had stopped starts again. */
  async test(channel: Channel, signal = new AbortController().signal): Promise<void> {
    const { clock, offline } = this.parts.host;
    if (!(await this.sender.canSend(channel))) {
      if (channel === 'system') throw badInput('Only the desktop app shows system notifications.');
      if (offline) throw badInput('Rostrum is offline, so nothing was sent.');
      const { variable } = CHANNEL_SECRETS[channel];
      throw badInput(`${CHANNEL_NAMES[channel]} is not set up here. Do so in Settings, or set ${variable}.`);
    }
    try {
      await this.sender.send(channel, [testAlert(clock.now())], signal);
    } catch (error) {
      if (!(error instanceof SendFailure)) throw error;
      this.channelLog.failed(channel, error, clock.now());
      throw unavailable(error.message);
    }
    this.channelLog.sent(channel, clock.now());
  }

  private async keptIn(): Promise<'memory' | 'keychain'> {
    return (await this.parts.host.secrets.storage()).keptIn === 'memory' ? 'memory' : 'keychain';
  }

  private async holdSenderLeases(): Promise<void> {
    const { leases } = this.parts;
    for (const channel of REMOTE_CHANNELS) {
      const lease = senderLease(channel);
      if (!this.channelLog.read(channel).addressSaved) continue;
      // Asking the sender may open the keychain, so it is asked only when nobody sends.
      if (leases.isMine(lease) || (!leases.isLive(lease) && (await this.sender.canSend(channel))))
        leases.keep(lease);
    }
  }

  private isSetUp(channel: Channel): boolean {
    return (
      channel === 'system' ||
      this.sender.isInEnvironment(channel) ||
      this.channelLog.read(channel).addressSaved > 0
    );
  }

  private async deliver(signal: AbortSignal, lullMs: number): Promise<void> {
    const report = (error: unknown): void =>
      void process.stderr.write(`Alerts could not be sent, and will be tried again: ${messageOf(error)}\n`);
    try {
      await this.holdSenderLeases();
      const now = this.parts.clock.now();
      const settled = this.outbox
        .backlogs()
        .filter(
          ({ oldestAt, newestAt }) => Math.abs(now - newestAt) >= lullMs || now - oldestAt >= MINUTE_MS,
        );
      await Promise.all(
        settled.map(({ channel, oldestAt }) =>
          this.queues.get(channel)?.deliver(oldestAt, signal).catch(report),
        ),
      );
    } catch (error) {
      report(error);
    }
  }
}
