import { useState, type ReactNode } from 'react';
import { formatPrice } from '../../../shared/figures';
import { entrySetupSchema, type Level } from '../../../shared/watch/lists';
import { TRIGGER_KINDS } from '../../../shared/watch/triggers';
import type { WatchEntry, WatchList } from '../../../shared/watch/views';
import { api } from '../../engine';
import { Select, checked } from '../../ui/fields';
import { FormDialog } from '../../ui/form-dialog';
import { localTime } from '../../ui/time';
import { changing } from '../watch-store';
import { draftOfSchedule, draftOfTriggers, isSameTrigger, readField, readTriggers } from './drafts';
import { ScheduleFields, TriggerFields } from './trigger-fields';
import { faultOf } from '../entry-cells';

const MOST_LEVELS = 20;

interface LevelDraft {
  side: Level['side'];
  text: string;
}

/** In full, where `String` would write 1.66e-7. */
function draftOfLevel({ side, price }: Level): LevelDraft {
  return { side, text: price.toLocaleString('en-US', { useGrouping: false, maximumSignificantDigits: 17 }) };
}

interface LevelFieldsProps {
  drafts: LevelDraft[];
  onChange(drafts: LevelDraft[]): void;
}

function LevelFields({ drafts, onChange }: LevelFieldsProps): ReactNode {
  return (
    <div className="row" role="group" aria-label="Price levels">
      {drafts.map(({ side, text }, index) => (
        <span key={index} className="level">
          <select
            aria-label={`Side of level ${index + 1}`}
            value={side}
            onChange={(event) =>
              onChange(drafts.with(index, { side: event.target.value as Level['side'], text }))
            }
          >
            <option value="above">At or above</option>
            <option value="below">At or below</option>
          </select>
          <input
            aria-label={`Price of level ${index + 1}`}
            inputMode="decimal"
            value={text}
            onChange={(event) => onChange(drafts.with(index, { side, text: event.target.value }))}
          />
          <button
            type="button"
            className="quiet"
            aria-label={`Remove level ${index + 1}`}
            onClick={() => onChange(drafts.toSpliced(index, 1))}
          >
            ✕
          </button>
        </span>
      ))}
      <button
        type="button"
        disabled={drafts.length >= MOST_LEVELS}
        onClick={() => onChange([...drafts, { side: 'above', text: '' }])}
      >
        Add a price level
      </button>
    </div>
  );
}

interface EntryEditorProps {
  entry: WatchEntry;
  list: WatchList;
  lists: readonly WatchList[];
  onClose(): void;
}

function describeEntry({ name, file, timeframe, price, currency }: WatchEntry): string {
  const seen =
    price &&
    `last seen at ${formatPrice(price.price)} ${currency ?? ''} (${price.source}, ${localTime(price.at)})`;
  return [name, file, `${timeframe} bars`, seen].filter(Boolean).join(', ');
}

export function EntryEditor({ entry, list, lists, onClose }: EntryEditorProps): ReactNode {
  const { id, symbol, setup, paused } = entry;
  const [listId, setListId] = useState(list.id);
  const [schedule, setSchedule] = useState(() => draftOfSchedule(setup.schedule));
  const [levels, setLevels] = useState(() => setup.levels.map(draftOfLevel));
  const [triggers, setTriggers] = useState(() => draftOfTriggers({ ...list.triggers, ...setup.triggers }));
  const ofList = draftOfTriggers(list.triggers);
  const fault = paused?.by === 'failures' ? `Paused. ${faultOf(entry)}` : faultOf(entry);

  async function save(): Promise<void> {
    const typed = readTriggers(triggers);
    // Only what differs is stored, so the rest follows later changes to the list.
    const own = TRIGGER_KINDS.filter((kind) => !isSameTrigger(triggers[kind], ofList[kind]));
    const changed = checked(entrySetupSchema, {
      schedule: schedule.kind === 'list' ? null : schedule,
      triggers: Object.fromEntries(own.map((kind) => [kind, typed[kind]])),
      levels: levels
        .filter(({ text }) => text.trim())
        .map(({ side, text }) => ({ side, price: readField('Price level', text) })),
    });
    await changing(api.watch.updateEntry({ id, listId, setup: changed }));
  }

  const ids = [id];
  return (
    <FormDialog
      title={symbol}
      onSave={save}
      onClose={onClose}
      others={[
        paused
          ? ['Resume', () => save().then(() => changing(api.watch.resume({ ids })))]
          : ['Pause', () => save().then(() => changing(api.watch.pause({ ids })))],
        ['Stop watching', () => changing(api.watch.remove({ ids }))],
      ]}
    >
      <p className="muted">{describeEntry(entry)}</p>
      {fault && <p className="callout">{fault}</p>}
      <div className="row bottom">
        <Select
          label="List"
          value={String(listId)}
          options={lists.map((other) => [String(other.id), other.name] as const)}
          onChange={(chosen) => setListId(Number(chosen))}
        />
        <ScheduleFields draft={schedule} ofList={list.schedule} onChange={setSchedule} />
      </div>
      <LevelFields drafts={levels} onChange={setLevels} />
      <TriggerFields drafts={triggers} ofList={ofList} onChange={setTriggers} />
    </FormDialog>
  );
}
