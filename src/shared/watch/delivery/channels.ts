import { z } from 'zod';
import { REMOTE_CHANNELS, CHANNELS } from '../../choices';
import type { KeySource } from '../../models';

export const remoteChannelSchema = z.enum(REMOTE_CHANNELS);
export type RemoteChannel = z.infer<typeof remoteChannelSchema>;

export const channelSchema = z.enum(CHANNELS);
export type Channel = z.infer<typeof channelSchema>;

export const CHANNEL_NAMES: Record<Channel, string> = {
  system: 'System notification',
  discord: 'Discord',
  slack: 'Slack',
  ntfy: 'ntfy',
  telegram: 'Telegram',
  webhook: 'JSON webhook',
};

/** Whoever has one of these can post as the user, so each is kept like an API key. */
export const CHANNEL_SECRETS: Record<RemoteChannel, { label: string; variable: string }> = {
  discord: { label: 'Discord webhook address', variable: 'ROSTRUM_DISCORD_WEBHOOK' },
  slack: { label: 'Slack webhook address', variable: 'ROSTRUM_SLACK_WEBHOOK' },
  ntfy: { label: 'ntfy topic address', variable: 'ROSTRUM_NTFY_TOPIC' },
  telegram: { label: 'Telegram bot token', variable: 'ROSTRUM_TELEGRAM_TOKEN' },
  webhook: { label: 'JSON webhook address', variable: 'ROSTRUM_WEBHOOK' },
};

export interface ChannelStatus {
  channel: Channel;
  /**
   * `elsewhere`: this process can't send on it, but another does. `unable`: it lacks an address that works, so
   * nothing is tried. `refused`: the service turned a message down, and it waits for the user to mend it.
   */
  state:
    'not-set-up' | 'off' | 'elsewhere' | 'unable' | 'offline' | 'refused' | 'retrying' | 'quiet' | 'ready';
  /** A sentence or two that explain the state. */
  detail: string;
  secret: KeySource;
  waiting: number;
  /** Alerts that grew too old to send since the last success. They are still in the inbox. */
  dropped: number;
  lastSentAt: string | null;
  retryAt: string | null;
}

const FAILING_STATES: readonly ChannelStatus['state'][] = ['unable', 'offline', 'refused', 'retrying'];

/** A line for each channel that the user counts on, and that alerts are not reaching. */
export function channelProblems(channels: readonly ChannelStatus[]): string[] {
  return channels
    .filter(
      ({ state, dropped }) =>
        FAILING_STATES.includes(state) || (dropped > 0 && state !== 'off' && state !== 'not-set-up'),
    )
    .map(({ channel, detail }) => `Alerts are not reaching ${CHANNEL_NAMES[channel]}. ${detail}`);
}

export const STATE_LABELS: Record<ChannelStatus['state'], string> = {
  'not-set-up': 'Not set up',
  off: 'Off',
  elsewhere: 'Not from here',
  unable: "Can't send",
  offline: 'Offline',
  refused: 'Refused',
  retrying: 'Retrying',
  quiet: 'Quiet hours',
  ready: 'Ready',
};
