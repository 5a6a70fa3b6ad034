import { useState, type ReactNode } from 'react';
import { plural } from '../../../shared/figures';
import { listSetupSchema } from '../../../shared/watch/lists';
import type { WatchList } from '../../../shared/watch/views';
import { api } from '../../engine';
import { Input, checked } from '../../ui/fields';
import { FormDialog } from '../../ui/form-dialog';
import { changing, useWatch } from '../watch-store';
import { draftOfSchedule, draftOfTriggers, readTriggers } from './drafts';
import { ScheduleFields, TriggerFields } from './trigger-fields';

interface ListProps {
  list: WatchList;
  onClose(): void;
}

export function NewList({ onClose }: Pick<ListProps, 'onClose'>): ReactNode {
  const [name, setName] = useState('');
  const create = async (): Promise<void> =>
    useWatch.setState({ listId: (await changing(api.watch.createList({ name }))).id });
  return (
    <FormDialog title="New list" action="Create" onSave={create} onClose={onClose}>
      <Input label="Name" value={name} onChange={setName} />
    </FormDialog>
  );
}

export function ListEditor({ list, onClose }: ListProps): ReactNode {
  const [name, setName] = useState(list.name);
  const [schedule, setSchedule] = useState(() => draftOfSchedule(list.schedule));
  const [triggers, setTriggers] = useState(() => draftOfTriggers(list.triggers));
  const save = async (): Promise<void> => {
    const setup = checked(listSetupSchema, { schedule, triggers: readTriggers(triggers) });
    await changing(api.watch.updateList({ id: list.id, name, setup }));
  };
  return (
    <FormDialog title={`Schedule and triggers of ${list.name}`} onSave={save} onClose={onClose}>
      <div className="row bottom">
        <Input label="Name" value={name} onChange={setName} />
        <ScheduleFields draft={schedule} onChange={setSchedule} />
      </div>
      <TriggerFields drafts={triggers} onChange={setTriggers} />
    </FormDialog>
  );
}

export function RemoveList({ list, size, onClose }: ListProps & { size: number }): ReactNode {
  return (
    <FormDialog
      title={`Delete ${list.name}?`}
      action="Delete"
      onSave={() => changing(api.watch.removeList({ id: list.id }))}
      onClose={onClose}
    >
      <p>
        {size > 0
          ? `Its ${plural(size, 'symbol')} will no longer be watched. Past alerts and debates stay.`
          : 'It is empty.'}
      </p>
    </FormDialog>
  );
}
