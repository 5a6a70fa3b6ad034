import { badInput } from '../../../../shared/errors';
import {
  entrySetupSchema,
  listSetupSchema,
  type EntrySetup,
  type ListSetup,
} from '../../../../shared/watch/lists';
import {
  TRIGGER_KINDS,
  TRIGGER_LABELS,
  triggerKindSchema,
  type Triggers,
} from '../../../../shared/watch/triggers';
import type { Invocation } from '../invocation';
import { valid } from '../requests';

export interface SetupFlags {
  at?: string;
  zone?: string;
  above?: string[];
  below?: string[];
  trigger?: string[];
  reset?: boolean;
}

export interface WatchFlags extends SetupFlags {
  list?: string;
  from?: string;
  once?: boolean;
  due?: boolean;
  unread?: boolean;
  markRead?: boolean;
  limit?: number;
}

export type WatchInvocation = Invocation<WatchFlags>;

/** `on`, `off`, `none` or a plain number. Anything else stays text, for the schema to refuse. */
export function readValue(text: string): boolean | number | string | null {
  if (['on', 'true', 'off', 'false'].includes(text)) return text === 'on' || text === 'true';
  if (text === 'none') return null;
  return /^-?\d*\.?\d+(e-?\d+)?$/i.test(text) ? Number(text) : text;
}

function scheduleFrom({ at, zone }: SetupFlags): unknown {
  if (zone !== undefined && (at === undefined || at === 'close'))
    throw badInput('--zone needs a time; give one with --at HH:MM.');
  if (at === undefined) return undefined;
  if (at === 'close') return { kind: 'close' };
  return {
    kind: 'time',
    time: at.padStart(5, '0'),
    zone: zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
}

/** Only the triggers that the flags name, each on top of how it stands. */
function triggersFrom({ trigger = [] }: SetupFlags, standing: Triggers): Record<string, object> {
  const changed: Record<string, object> = {};
  for (const setting of trigger) {
    const [, name, field = 'on', text = 'on'] = /^(\w+)(?:\.(\w+))?(?:=(.*))?$/.exec(setting) ?? [];
    const kind = triggerKindSchema.safeParse(name).data;
    if (!kind) throw badInput(`"${setting}" names no trigger; choose from ${TRIGGER_KINDS.join(', ')}.`);
    const fields = TRIGGER_LABELS[kind].fields.map((one) => one.name);
    const value = readValue(text);
    if (field === 'on' ? typeof value !== 'boolean' : !fields.includes(field)) {
      const forms = [`${kind}=on`, `${kind}=off`, ...fields.map((one) => `${kind}.${one}=NUMBER`)];
      throw badInput(`"${setting}" is not a setting; write one of ${forms.join(', ')}.`);
    }
    changed[kind] = { ...(changed[kind] ?? standing[kind]), on: true, [field]: value };
  }
  return changed;
}

export function listSetupFrom(flags: SetupFlags, list: ListSetup): ListSetup {
  if (flags.above ?? flags.below)
    throw badInput('A level belongs to a symbol; name one, as in "watch set AAPL --above 200".');
  const { schedule, triggers } = flags.reset ? listSetupSchema.parse({}) : list;
  return valid(listSetupSchema, {
    schedule: scheduleFrom(flags) ?? schedule,
    triggers: { ...triggers, ...triggersFrom(flags, triggers) },
  });
}

export function entrySetupFrom(flags: SetupFlags, own: EntrySetup, list: ListSetup): EntrySetup {
  const { schedule, triggers, levels } = flags.reset ? entrySetupSchema.parse({}) : own;
  const added = (['above', 'below'] as const).flatMap((side) =>
    (flags[side] ?? []).map((text) => ({ side, price: readValue(text) })),
  );
  return valid(entrySetupSchema, {
    schedule: scheduleFrom(flags) ?? schedule,
    triggers: { ...triggers, ...triggersFrom(flags, { ...list.triggers, ...triggers } as Triggers) },
    levels: [
      ...new Map([...levels, ...added].map((level) => [`${level.side} ${level.price}`, level])).values(),
    ],
  });
}
