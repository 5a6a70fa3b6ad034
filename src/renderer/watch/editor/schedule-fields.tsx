import type { ReactNode } from 'react';
import { SCHEDULE_LABELS, describeSchedule, type Schedule } from '../../../shared/watch/lists';
import { Input, Select } from '../../ui/fields';
import { ZONES, type ScheduleDraft } from './drafts';

interface ScheduleFieldsProps {
  draft: ScheduleDraft;
  /** Given when editing one symbol, which may follow it. */
  ofList?: Schedule;
  onChange(draft: ScheduleDraft): void;
}

export function ScheduleFields({ draft, ofList, onChange }: ScheduleFieldsProps): ReactNode {
  return (
    <>
      <Select<ScheduleDraft['kind']>
        label="Check"
        value={draft.kind}
        options={[
          ...(ofList ? [['list', `As the list (${describeSchedule(ofList)})`] as const] : []),
          ['close', SCHEDULE_LABELS.close],
          ['time', SCHEDULE_LABELS.time],
        ]}
        onChange={(kind) => onChange({ ...draft, kind })}
      />
      {draft.kind === 'time' && (
        <>
          <Input
            label="Time"
            placeholder="08:30"
            value={draft.time}
            onChange={(time) => onChange({ ...draft, time })}
          />
          <Input
            label="Time zone"
            suggestions={ZONES}
            value={draft.zone}
            onChange={(zone) => onChange({ ...draft, zone })}
          />
        </>
      )}
    </>
  );
}
