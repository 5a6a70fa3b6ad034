import type { Schedule } from '../../../shared/watch/lists';
import {
  TRIGGER_KINDS,
  TRIGGER_LABELS,
  type TriggerKind,
  type Triggers,
} from '../../../shared/watch/triggers';
import { readNumber } from '../../ui/fields';

/** The triggers as they are typed: numbers are still text. */
export type TriggerDrafts = Record<TriggerKind, { on: boolean; texts: Record<string, string> }>;

/** The time and zone are kept while another kind is chosen. */
export interface ScheduleDraft {
  kind: Schedule['kind'] | 'list';
  time: string;
  zone: string;
}

const localZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;
export const ZONES = Intl.supportedValuesOf('timeZone');

/** Null follows the list. */
export function draftOfSchedule(schedule: Schedule | null): ScheduleDraft {
  return { kind: 'list', time: '08:30', zone: localZone(), ...schedule };
}

export function draftOfTriggers(triggers: Triggers): TriggerDrafts {
  const drafts = TRIGGER_KINDS.map((kind) => {
    const { on, ...numbers } = triggers[kind];
    const texts = Object.entries(numbers).map(([name, value]) => [name, String(value ?? '')]);
    return [kind, { on, texts: Object.fromEntries(texts) }];
  });
  return Object.fromEntries(drafts);
}

/** Names the field in the error, since a form has many. */
export function readField(label: string, text: string): number {
  return readNumber(text.trim(), `${label}: write a plain number, such as 2 or 1250.50.`);
}

export function readTriggers(drafts: TriggerDrafts): Triggers {
  const triggers = TRIGGER_KINDS.map((kind) => {
    const { on, texts } = drafts[kind];
    const { label, fields } = TRIGGER_LABELS[kind];
    const numbers = fields.map(({ name, optional }) => {
      const text = texts[name] ?? '';
      return [name, optional && text.trim() === '' ? null : readField(label, text)];
    });
    return [kind, { on, ...Object.fromEntries(numbers) }];
  });
  return Object.fromEntries(triggers);
}

export function isSameTrigger(a: TriggerDrafts[TriggerKind], b: TriggerDrafts[TriggerKind]): boolean {
  return a.on === b.on && Object.keys(a.texts).every((name) => a.texts[name]?.trim() === b.texts[name]);
}
