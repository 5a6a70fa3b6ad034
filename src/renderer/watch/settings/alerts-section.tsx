import type { ReactNode } from 'react';
import type { QuietHours } from '../../../shared/delivery/settings';
import { api } from '../../engine';
import { Section } from '../../settings/section';
import { useSettings } from '../../settings/settings-store';
import { Field, Toggle } from '../../ui/fields';
import { InlineError } from '../../ui/states';
import { useAction } from '../../ui/use-action';
import { useWatchQuery } from '../watch-store';
import { ZONES } from '../editor/drafts';
import { ChannelRow } from './channel-row';
import { saveDelivery } from './save-delivery';

const NIGHT: QuietHours = { from: '22:00', to: '07:00', zone: null };

const saveQuietHours = (change: Partial<QuietHours> | null): Promise<void> =>
  saveDelivery(({ quietHours }) => ({ quietHours: change && { ...(quietHours ?? NIGHT), ...change } }));

function QuietHoursFields(): ReactNode {
  const hours = useSettings(({ delivery }) => delivery.quietHours);
  const saving = useAction();
  return (
    <>
      <Toggle
        label="Quiet hours: hold alerts, then send them as one digest"
        checked={hours !== null}
        onChange={(on) => saving.run(() => saveQuietHours(on ? {} : null))}
      />
      <InlineError message={saving.error} />
      {hours && (
        <div className="grid">
          <Field
            label="Quiet from"
            value={hours.from}
            onCommit={(from) => saveQuietHours({ from: from.padStart(5, '0') })}
          />
          <Field
            label="Quiet until"
            value={hours.to}
            onCommit={(to) => saveQuietHours({ to: to.padStart(5, '0') })}
          />
          <Field
            label="Time zone of the quiet hours"
            placeholder="That of the machine that runs Rostrum"
            suggestions={ZONES}
            value={hours.zone ?? ''}
            onCommit={(zone) => saveQuietHours({ zone: zone || null })}
          />
        </div>
      )}
    </>
  );
}

export function AlertsSection(): ReactNode {
  const { data, error } = useWatchQuery('channels', () => api.delivery.channels());
  return (
    <Section
      title="Alerts"
      about="Every alert reaches the Watchlist's inbox. These channels also take it to you."
    >
      <InlineError message={error} />
      <div>
        {data?.map((status) => (
          <ChannelRow key={status.channel} status={status} />
        ))}
      </div>
      <QuietHoursFields />
    </Section>
  );
}
