import { useState, type FormEvent, type ReactNode } from 'react';
import type { Endpoint, KeySource } from '../../shared/models';
import { api } from '../engine';
import { InlineError } from '../ui/states';
import { useAction } from '../ui/use-action';
import { useQuery } from '../ui/use-query';
import { KeyStorageNote, reloadKeyStorage } from './key-storage';

const PLACEHOLDERS: Record<KeySource, string> = {
  saved: 'A key is saved',
  environment: 'Taken from the environment',
  none: 'None',
};

interface SecretFieldProps {
  /** Changes when the field stands for another key. */
  id: string;
  label: string;
  sourceOf(): Promise<KeySource>;
  /** Null forgets it. */
  onSave(key: string | null): Promise<unknown>;
}

/** A key goes in and never comes back: the engine says only whether it has one. */
export function SecretField({ id, label, sourceOf, onSave }: SecretFieldProps): ReactNode {
  const source = useQuery(id, sourceOf);
  const [typed, setTyped] = useState('');
  const saving = useAction();
  const save = (key: string | null): void =>
    saving.run(async () => {
      await onSave(key);
      setTyped('');
      source.reload();
      await reloadKeyStorage();
    });
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (typed.trim()) save(typed);
  };
  return (
    <form className="field" onSubmit={submit}>
      <div className="row bottom">
        <label className="field grow">
          <span>{label}</span>
          <input
            type="password"
            autoComplete="off"
            placeholder={PLACEHOLDERS[source.data ?? 'none']}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        </label>
        {typed.trim() && <button>Save key</button>}
        {source.data === 'saved' && !typed && (
          <button type="button" onClick={() => save(null)}>
            Forget
          </button>
        )}
      </div>
      <InlineError message={saving.error} />
      <KeyStorageNote hasKey={source.data === 'saved' || typed.trim() !== ''} />
    </form>
  );
}

interface KeyFieldProps {
  endpoint: Endpoint;
  onChanged(): void;
}

export function KeyField({ endpoint, onChanged }: KeyFieldProps): ReactNode {
  return (
    <SecretField
      id={JSON.stringify(endpoint)}
      label="API key"
      sourceOf={() => api.keys.source(endpoint)}
      onSave={(key) => api.keys.set({ endpoint, key }).then(onChanged)}
    />
  );
}
