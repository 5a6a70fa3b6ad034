import { badInput } from '../../../../../shared/errors';
import {
  CHANNEL_NAMES,
  CHANNEL_SECRETS,
  STATE_LABELS,
  channelSchema,
  type ChannelStatus,
} from '../../../../../shared/watch/delivery/channels';
import {
  quietHoursSchema,
  type DeliverySettings,
  type QuietHours,
} from '../../../../../shared/watch/delivery/settings';
import type { Core } from '../../../../app/core';
import { proseTable, type Line, type Span, type Tone } from '../../../../features/export/report/blocks';
import { answering, type Answer } from '../../answer';
import type { Handler } from '../../invocation';
import { valid } from '../../requests';

const TONES: Partial<Record<ChannelStatus['state'], Tone>> = { ready: 'up', refused: 'down', unable: 'down' };

function channelRow({ channel, state, detail }: ChannelStatus): (Line | string)[] {
  const label: Span = { kind: 'vote', text: STATE_LABELS[state], tone: TONES[state] ?? 'flat' };
  if (state !== 'not-set-up' || channel === 'system') return [channel, [label], detail ?? ''];
  const chat = channel === 'telegram' ? ' and ROSTRUM_TELEGRAM_CHAT' : '';
  return [channel, [label], `Set ${CHANNEL_SECRETS[channel].variable}${chat}.`];
}

async function channelsAnswer({ delivery }: Core): Promise<Answer> {
  const channels = await delivery.channels();
  return { json: channels, output: proseTable(['', '', ''], channels.map(channelRow)) };
}

function save({ settings }: Core, changes: Partial<DeliverySettings>): void {
  settings.update({ delivery: { ...settings.get().delivery, ...changes } });
}

export const list = answering(channelsAnswer);

export const test = answering(async ({ delivery }, { argument }) => {
  const channel = channelSchema.parse(argument);
  await delivery.test(channel);
  return { json: { channel, sent: true }, output: `${CHANNEL_NAMES[channel]} took the test message.` };
});

function turning(on: boolean): Handler {
  return answering((core, { argument }) => {
    const channel = channelSchema.parse(argument);
    const others = core.settings.get().delivery.off.filter((other) => other !== channel);
    save(core, { off: on ? others : [...others, channel] });
    return channelsAnswer(core);
  });
}

export const turnOn = turning(true);
export const turnOff = turning(false);

function readQuietHours(hours: string, zone: string | undefined): QuietHours | null {
  if (hours === 'off') return null;
  const [, from, to] = /^([\d:]+)-([\d:]+)$/.exec(hours) ?? [];
  if (!from || !to) throw badInput('Write the quiet hours as 22:00-07:00, or off.');
  return valid(quietHoursSchema, { from: from.padStart(5, '0'), to: to.padStart(5, '0'), zone });
}

export const quiet = answering((core, { operands: [hours, zone] }) => {
  if (hours) save(core, { quietHours: readQuietHours(hours, zone) });
  const { quietHours } = core.settings.get().delivery;
  const where = quietHours?.zone ?? "this machine's time";
  return {
    json: { quietHours },
    output: quietHours
      ? `Alerts are held from ${quietHours.from} to ${quietHours.to}, ${where}, then sent as one digest.`
      : 'There are no quiet hours.',
  };
});
