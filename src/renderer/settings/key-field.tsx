import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type FormEvent, type ReactNode } from 'react';
import type { Endpoint, KeySource } from '../../shared/models';
import { api, orpc, refetch } from '../engine';
import { Input } from '../ui/fields';
import { InlineError } from '../ui/states';
import { KeyStorageNote } from './key-storage';

const PLACEHOLDERS: Record<KeySource, string> = {
  saved: 'A key is saved',
  environment: 'Taken from the environment',
  none: 'None',
};

interface SecretFieldProps {
  label: string;
  /** Undefined until it is known. */
  source: KeySource | undefined;
  /** Null forgets it. */
  onSave(key: string | null): Promise<unknown>;
}

/** A key goes in and never comes back: the engine says only whether it has one. */
export function SecretField({ label, source, onSave }: SecretFieldProps): ReactNode {
  const [typed, setTyped] = useState('');
  const saving = useMutation({
    mutationFn: onSave,
    onSuccess() {
      setTyped('');
      return refetch(orpc.keyStorage.key());
    },
  });
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (typed.trim()) saving.mutate(typed);
  };
  return (
    <form className="field" onSubmit={submit}>
      <div className="row bottom">
        <Input
          className="grow"
          label={label}
          type="password"
          autoComplete="off"
          placeholder={PLACEHOLDERS[source ?? 'none']}
          value={typed}
          onChange={setTyped}
        />
        {typed.trim() && <button>Save key</button>}
        {source === 'saved' && !typed && (
          <button type="button" onClick={() => saving.mutate(null)}>
            Forget
          </button>
        )}
      </div>
      <InlineError error={saving.error} />
      <KeyStorageNote hasKey={source === 'saved' || typed.trim() !== ''} />
    </form>
  );
}

export function KeyField({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const source = useQuery(orpc.keys.source.queryOptions({ input: endpoint }));
  const save = async (key: string | null): Promise<void> => {
    await api.keys.set({ endpoint, key });
    void refetch(orpc.keys.source.key());
    void refetch(orpc.models.list.key({ input: endpoint }));
  };
  return <SecretField label="API key" source={source.data} onSave={save} />;
}
