import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { listed } from '../../../shared/figures';
import { panelModelNames } from '../../../shared/debate/seats';
import { WATCH_SETTING_LABELS, type WatchSettings } from '../../../shared/watch/settings';
import { orpc, refetch, useQuery } from '../../engine';
import { Section } from '../../settings/section';
import { saveGroup, useSettings } from '../../settings/settings-store';
import { Field, Toggle, readNumber } from '../../ui/fields';
import { InlineError } from '../../ui/states';
import { saveDelivery } from '../watch-store';

const saveWatch = (change: Partial<WatchSettings>): Promise<unknown> => saveGroup('watch', change);

function DesktopToggles(): ReactNode {
  const stayInTray = useSettings().delivery.stayInTray;
  const login = useQuery(orpc.delivery.startsAtLogin.queryOptions());
  const saving = useMutation({ mutationFn: saveDelivery });
  const starting = useMutation(
    orpc.delivery.setStartsAtLogin.mutationOptions({
      onSuccess: () => refetch(orpc.delivery.startsAtLogin.key()),
    }),
  );
  if (login.data === null) {
    return <small>Monitoring goes on while the server runs, even with this page closed.</small>;
  }
  return (
    <>
      <Toggle
        label="Stay in the tray when the window is closed and something is watched"
        checked={stayInTray}
        onChange={(checked) => saving.mutate({ stayInTray: checked })}
      />
      <Toggle
        label="Start in the tray at login"
        checked={login.data ?? false}
        onChange={(starts) => starting.mutate({ starts })}
      />
      <InlineError error={saving.error ?? starting.error ?? login.error} />
    </>
  );
}

export function MonitoringSection(): ReactNode {
  const { watch } = useSettings();
  const models = panelModelNames(useSettings().panel);
  const saving = useMutation({ mutationFn: saveWatch });
  return (
    <Section
      title="Monitoring"
      about="Rule agents check the watchlist for free. A model debates only when a trigger fires, within the spending caps."
    >
      {(['useModels', 'localOnBattery'] as const).map((name) => (
        <Toggle
          key={name}
          label={WATCH_SETTING_LABELS[name]}
          checked={watch[name]}
          onChange={(checked) => saving.mutate({ [name]: checked })}
        />
      ))}
      <InlineError error={saving.error} />
      <small>
        {watch.useModels && models.length > 0
          ? `A trigger is debated by ${listed(models)}. Past these limits, rule agents debate it instead, and the alert says why.`
          : `Rule agents debate every trigger${models.length === 0 ? ', as no model is chosen under Models' : ''}.`}
      </small>
      <div className="grid">
        {(['debatesPerDay', 'coolDownHours', 'quoteMinutes'] as const).map((name) => (
          <Field
            key={name}
            label={WATCH_SETTING_LABELS[name]}
            inputMode="numeric"
            value={String(watch[name])}
            onCommit={async (text) => saveWatch({ [name]: readNumber(text) })}
          />
        ))}
      </div>
      <DesktopToggles />
    </Section>
  );
}
