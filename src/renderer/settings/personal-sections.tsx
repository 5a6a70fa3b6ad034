import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Account } from '../../shared/settings/settings';
import { Field, Select, Toggle, readAmount } from '../ui/fields';
import { InlineError } from '../ui/states';
import { Section } from './section';
import { saveGroup, useSettings, type GroupChange } from './settings-store';

export function AccountSection(): ReactNode {
  const { capital, currency, allowShorts } = useSettings().account;

  const save = (change: Partial<Account>): Promise<unknown> => saveGroup('account', change);
  const saving = useMutation({ mutationFn: save });
  return (
    <Section
      title="Capital"
      about="With it, a verdict also gives the amount, the units and the money lost at the stop."
    >
      <div className="grid">
        <Field
          label="Trading capital"
          placeholder="Not set"
          inputMode="decimal"
          value={capital ?? ''}
          onCommit={async (text) => save({ capital: text === '' ? null : readAmount(text) })}
        />
        <Field label="Currency" value={currency} onCommit={(code) => save({ currency: code })} />
      </div>
      <Toggle
        label="A SELL may propose a short position"
        checked={allowShorts}
        onChange={(allowed) => saving.mutate({ allowShorts: allowed })}
      />
      <InlineError error={saving.error} />
    </Section>
  );
}

export function AppearanceSection(): ReactNode {
  const { theme, redForUp } = useSettings().appearance;
  const { mutate: save, error } = useMutation({
    mutationFn: (change: GroupChange<'appearance'>) => saveGroup('appearance', change),
  });
  return (
    <Section title="Appearance" about="Direction is always shown by words and shapes as well as colour.">
      <div className="grid">
        <Select
          label="Theme"
          value={theme}
          options={{ system: 'As the system', dark: 'Dark', light: 'Light' }}
          onChange={(chosen) => save({ theme: chosen })}
        />
      </div>
      <Toggle label="Red for up" checked={redForUp} onChange={(on) => save({ redForUp: on })} />
      <InlineError error={error} />
    </Section>
  );
}
