import { skipToken, useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Endpoint, ModelChoice, Provider, ProviderId } from '../../shared/models';
import { orpc, useQuery } from '../engine';
import { Field, Select } from '../ui/fields';
import { InlineError } from '../ui/states';
import { KeyField } from './key-field';

/** Null is the rule agent; undefined, for a seat, follows the panel's model. */
export type Voice = ModelChoice | null | undefined;

interface ModelPickerProps {
  label: string;
  voice: Voice;
  isSeat?: boolean;
  providers: Provider[];
  onChange(voice: Voice): Promise<unknown>;
}

function ModelTest({ choice }: { choice: ModelChoice }): ReactNode {
  const testing = useMutation(orpc.models.test.mutationOptions());
  const result = testing.data;
  return (
    <div className="row">
      <button disabled={testing.isPending} onClick={() => testing.mutate(choice)}>
        {testing.isPending ? 'Testing…' : 'Test the connection'}
      </button>
      {result?.ok && <span role="status">✓ {result.message}</span>}
      <InlineError error={testing.error ?? (result?.ok === false ? result.message : null)} />
    </div>
  );
}

export function ModelPicker({ label, voice, isSeat, providers, onChange }: ModelPickerProps): ReactNode {
  // A provider that has no model yet is not a choice, so it waits here unsaved.
  const [pending, setPending] = useState<Endpoint | null>(null);

  const endpoint = pending ?? (voice ? { provider: voice.provider, baseUrl: voice.baseUrl } : null);
  const provider = providers.find(({ id }) => id === endpoint?.provider);
  const address = endpoint?.baseUrl ?? provider?.baseUrl;
  const models = useQuery(
    orpc.models.list.queryOptions({ input: endpoint && address ? endpoint : skipToken }),
  );
  const model = pending ? '' : (voice?.model ?? '');

  const save = async (next: Voice): Promise<void> => {
    await onChange(next);
    setPending(null);
  };
  const saving = useMutation({ mutationFn: save });
  const choose = (id: ProviderId | 'rules' | 'panel'): void => {
    if (id === 'rules' || id === 'panel') saving.mutate(id === 'rules' ? null : undefined);
    else setPending({ provider: id, baseUrl: null });
  };
  const hint = models.error?.message ?? (models.data ? `${models.data.length} offered; type to choose.` : '');

  return (
    <fieldset className="picker" aria-label={label}>
      <div className="grid">
        <Select
          label={label}
          value={endpoint?.provider ?? (voice === null ? 'rules' : 'panel')}
          options={[
            ...(isSeat ? [['panel', 'As the other seats'] as const] : []),
            ['rules', isSeat ? 'Rule agent' : 'None: rule agents only'],
            ...providers.map(({ id, name }) => [id, name] as const),
          ]}
          onChange={choose}
        />
        {endpoint && (
          <>
            <Field
              label="Address"
              placeholder={provider?.baseUrl ?? 'http://…/v1'}
              value={endpoint.baseUrl ?? ''}
              onCommit={async (text) => {
                const moved = { ...endpoint, baseUrl: text || null };
                if (model) await save({ ...moved, model });
                else setPending(moved);
              }}
            />
            {address && <KeyField endpoint={endpoint} />}
            <Field
              label="Model"
              placeholder="Name a model to save"
              value={model}
              hint={hint}
              suggestions={models.data ?? []}
              onCommit={async (name) => name && save({ ...endpoint, model: name })}
            />
          </>
        )}
      </div>
      <InlineError error={saving.error} />
      {voice && !pending && <ModelTest key={JSON.stringify(voice)} choice={voice} />}
    </fieldset>
  );
}
