import {
  CHANNEL_NAMES,
  CHANNEL_SECRETS,
  STATE_LABELS,
  channelSchema,
  type ChannelStatus,
} from '../../../shared/delivery/channels';
import { quietHoursSchema, type DeliverySettings, type QuietHours } from '../../../shared/delivery/settings';
import { badInput } from '../../../shared/errors';
import type { Core } from '../../app/core';
import type { Invocation } from '../invocation';
import { wrapped } from '../print/layout';
import type { Style, Terminal } from '../terminal';
import { withCore } from '../with-core';

const STYLES: Partial<Record<ChannelStatus['state'], Style>> = {
  ready: 'green',
  retrying: 'yellow',
  refused: 'red',
  unable: 'red',
};

function channelLines({ channel, state, detail }: ChannelStatus, terminal: Terminal): string[] {
  const lead = `${channel.padEnd(10)}${terminal.paint(STATE_LABELS[state].padEnd(15), STYLES[state] ?? 'dim')}`;
  if (state !== 'not-set-up' || channel === 'system')
    return detail ? wrapped(lead, terminal.paint(detail), terminal) : [lead];
  const chat = channel === 'telegram' ? ' and ROSTRUM_TELEGRAM_CHAT' : '';
  return [`${lead}Set ${CHANNEL_SECRETS[channel].variable}${chat}.`];
}

async function printChannels(core: Core, { flags, terminal }: Invocation): Promise<number> {
  const channels = await core.delivery.channels();
  if (flags.json) terminal.json(channels);
  else terminal.print(channels.flatMap((status) => channelLines(status, terminal)).join('\n'));
  return 0;
}

function save({ settings }: Core, changes: Partial<DeliverySettings>): void {
  settings.update({ delivery: { ...settings.get().delivery, ...changes } });
}

export function list(invocation: Invocation): Promise<number> {
  return withCore(invocation.flags, (core) => printChannels(core, invocation));
}

export function test({ flags, argument, terminal }: Invocation): Promise<number> {
  const channel = channelSchema.parse(argument);
  return withCore(flags, async ({ delivery }) => {
    await delivery.test(channel);
    if (flags.json) terminal.json({ channel, sent: true });
    else terminal.print(`${CHANNEL_NAMES[channel]} took the test message.`);
    return 0;
  });
}

function turn(on: boolean, invocation: Invocation): Promise<number> {
  const channel = channelSchema.parse(invocation.argument);
  return withCore(invocation.flags, (core) => {
    const others = core.settings.get().delivery.off.filter((other) => other !== channel);
    save(core, { off: on ? others : [...others, channel] });
    return printChannels(core, invocation);
  });
}

export const turnOn = (invocation: Invocation): Promise<number> => turn(true, invocation);
export const turnOff = (invocation: Invocation): Promise<number> => turn(false, invocation);

function readQuietHours(hours: string, zone: string | undefined): QuietHours | null {
  if (hours === 'off') return null;
  const [, from, to] = /^([\d:]+)-([\d:]+)$/.exec(hours) ?? [];
  if (!from || !to) throw badInput('Write the quiet hours as 22:00-07:00, or off.');
  const { data, error } = quietHoursSchema.safeParse({
    from: from.padStart(5, '0'),
    to: to.padStart(5, '0'),
    zone,
  });
  if (error) throw badInput(`${error.issues[0]?.message}.`);
  return data;
}

export function quiet({ flags, operands: [hours, zone], terminal }: Invocation): Promise<number> {
  return withCore(flags, (core) => {
    if (hours) save(core, { quietHours: readQuietHours(hours, zone) });
    const { quietHours } = core.settings.get().delivery;
    if (flags.json) terminal.json({ quietHours });
    else if (!quietHours) terminal.print('There are no quiet hours.');
    else {
      const where = terminal.paint(quietHours.zone ?? "this machine's time");
      terminal.print(
        `Alerts are held from ${quietHours.from} to ${quietHours.to}, ${where}, then sent as one digest.`,
      );
    }
    return 0;
  });
}
