import type { ReactNode } from 'react';
import { SCHEDULE_LABELS, describeSchedule, type Schedule } from '../../../shared/watch/lists';
import { TRIGGER_KINDS, TRIGGER_LABELS } from '../../../shared/watch/triggers';
import { Input, Select, Toggle } from '../../ui/fields';
import { isSameTrigger, ZONES, type ScheduleDraft, type TriggerDrafts } from './drafts';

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

interface TriggerFieldsProps {
  drafts: TriggerDrafts;
  /** Given when editing one symbol, to mark where it differs. */
  ofList?: TriggerDrafts;
  onChange(drafts: TriggerDrafts): void;
}

export function TriggerFields({ drafts, ofList, onChange }: TriggerFieldsProps): ReactNode {
  return (
    <div className="triggers">
      {TRIGGER_KINDS.map((kind) => {
        const { label, about, fields } = TRIGGER_LABELS[kind];
        const { on, texts } = drafts[kind];
        const change = (draft: TriggerDrafts[typeof kind]): void => onChange({ ...drafts, [kind]: draft });
        return (
          <div key={kind} role="group" aria-label={label}>
            <Toggle label={label} checked={on} onChange={(checked) => change({ on: checked, texts })} />
            <small>
              {about}{' '}
              {ofList && !isSameTrigger(drafts[kind], ofList[kind]) && (
                <button type="button" className="link" onClick={() => change(ofList[kind])}>
                  Differs from the list: reset
                </button>
              )}
            </small>
            <div className="numbers">
              {fields.map((field) => (
                <label key={field.name}>
                  <small>{field.label}</small>
                  <input
                    inputMode="decimal"
                    disabled={!on}
                    value={texts[field.name]}
                    onChange={(event) =>
                      change({ on, texts: { ...texts, [field.name]: event.target.value } })
                    }
                  />
                </label>
              ))}
            </div>
          </div>
        );
      })}
    </div>
  );
}
