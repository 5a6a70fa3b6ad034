import { plural } from '../../../../shared/figures';
import type { KeySource } from '../../../../shared/models';
import { describeDuration, isoTime } from '../../../../shared/time';
import {
  CHANNEL_SECRETS,
  type Channel,
  type ChannelStatus,
} from '../../../../shared/watch/delivery/channels';
import { isQuiet, type DeliverySettings } from '../../../../shared/watch/delivery/settings';
import type { Host } from '../../../platform/host';
import type { ChannelRecord } from './channel-log';

interface ChannelFacts {
  channel: Channel;
  record: ChannelRecord;
  secret: KeySource;
  /** Why this process could not send with the secret that it has. */
  obstacle: string | null;
  /** Another process that is running has its secret. */
  isSentElsewhere: boolean;
  waiting: number;
  settings: DeliverySettings;
}

function whyNoAddress({ addressKeptIn }: ChannelRecord, host: Host): string {
  if (addressKeptIn === 'memory')
    return 'Its address was held in memory only, and was forgotten when Rostrum closed.';
  if (addressKeptIn === null) return 'No Rostrum that is running has its address.';
  return host.kind === 'desktop'
    ? 'Its address is no longer in the keychain.'
    : "Its address is in the desktop app's keychain, and that app is not running.";
}

function stateOf(facts: ChannelFacts, host: Host): [ChannelStatus['state'], string] {
  const { channel, record, secret, obstacle, isSentElsewhere, settings } = facts;
  const now = host.clock.now();
  const isRemote = channel !== 'system';
  if (isRemote && secret === 'none' && !record.addressSaved) return ['not-set-up', ''];
  if (settings.off.includes(channel)) return ['off', ''];
  if (!isRemote && !host.shell) return ['elsewhere', 'The desktop app shows these, while it runs.'];
  const lacksSecret = isRemote && secret === 'none';
  if (lacksSecret && !isSentElsewhere) {
    const mend = `Set it up again in Settings, or set ${CHANNEL_SECRETS[channel].variable}.`;
    return ['unable', `${whyNoAddress(record, host)} ${mend}`];
  }
  if (isRemote && !lacksSecret && host.offline)
    return ['offline', 'Nothing is sent while Rostrum is offline.'];
  if (obstacle && !record.problem) return ['unable', obstacle];
  if (record.refused) return ['refused', `${record.problem} Then send a test.`];
  if (record.problem) {
    const waitMs = (record.retryAt ?? now) - now;
    return [
      'retrying',
      `${record.problem}${waitMs > 0 ? ` The next try is in ${describeDuration(waitMs)}.` : ''}`,
    ];
  }
  if (lacksSecret)
    return [
      'elsewhere',
      'It was set up in another Rostrum, which sends while it runs. To send from here, set it up again.',
    ];
  if (isQuiet(settings.quietHours, now))
    return ['quiet', `Alerts are held until ${settings.quietHours?.to}.`];
  const { lastSentAt } = record;
  return [
    'ready',
    lastSentAt === null ? 'Nothing sent yet.' : `Last sent ${describeDuration(now - lastSentAt)} ago.`,
  ];
}

export function channelStatus(facts: ChannelFacts, host: Host): ChannelStatus {
  const { channel, secret, waiting, record } = facts;
  const { dropped, lastSentAt, retryAt } = record;
  const [state, explanation] = stateOf(facts, host);
  const sentences = [
    explanation,
    waiting > 0 && `${plural(waiting, 'alert')} waiting.`,
    dropped > 0 && `${plural(dropped, 'alert')} grew too old to send; see the inbox.`,
  ];
  return {
    channel,
    state,
    detail: sentences.filter(Boolean).join(' '),
    secret,
    waiting,
    dropped,
    lastSentAt: lastSentAt === null ? null : isoTime(lastSentAt),
    retryAt: retryAt === null ? null : isoTime(retryAt),
  };
}
