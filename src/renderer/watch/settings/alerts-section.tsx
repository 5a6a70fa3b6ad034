import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { QuietHours } from '../../../shared/watch/delivery/settings';
import { orpc, useQuery } from '../../engine';
import { Section } from '../../settings/section';
import { useSettings } from '../../settings/settings-store';
import { Field, Toggle } from '../../ui/fields';
import { InlineError } from '../../ui/states';
import { POLLED, saveDelivery } from '../watch-store';
import { ZONES } from '../editor/drafts';
import { ChannelRow } from './channel-row';

const NIGHT: QuietHours = { from: '22:00', to: '07:00', zone: null };

const saveQuietHours = (change: Partial<QuietHours> | null): Promise<unknown> =>
  saveDelivery(({ quietHours }) => ({ quietHours: change && { ...(quietHours ?? NIGHT), ...change } }));

function QuietHoursFields(): ReactNode {
  const hours = useSettings().delivery.quietHours;
  const saving = useMutation({ mutationFn: saveQuietHours });
  return (
    <>
      <Toggle
        label="Quiet hours: hold alerts, then send them as one digest"
        checked={hours !== null}
        onChange={(on) => saving.mutate(on ? {} : null)}
      />
      <InlineError error={saving.error} />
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
  const { data, error } = useQuery(orpc.delivery.channels.queryOptions(POLLED));
  return (
    <Section
      title="Alerts"
      about="Every alert reaches the Watchlist's inbox. These channels also take it to you."
    >
      <InlineError error={error} />
      <div>
        {data?.map((status) => (
          <ChannelRow key={status.channel} status={status} />
        ))}
      </div>
      <QuietHoursFields />
    </Section>
  );
}
