import { useMutation } from '@tanstack/react-query';
import { useState, type FormEvent, type ReactNode } from 'react';
import { plural } from '../../shared/figures';
import type { KeyStorage } from '../../shared/key-storage';
import type { Endpoint, KeySource } from '../../shared/models';
import { api, orpc, refetch, useQuery } from '../engine';
import { Input, Toggle } from '../ui/fields';
import { InlineError } from '../ui/states';

const KEPT: Record<KeyStorage['keptIn'], string> = {
  keychain: "Encrypted with your system's keychain.",
  obscured: 'This system has no keyring, so anyone who can read your files can read a saved key.',
  memory: 'A typed key is held in memory until Rostrum stops.',
};

/** Says how a field's key is kept. The choice is offered once the field has a key to keep. */
function KeyStorageNote({ hasKey }: { hasKey: boolean }): ReactNode {
  const { data: storage, error } = useQuery(orpc.keyStorage.get.queryOptions());
  const choosing = useMutation(
    orpc.keyStorage.saveObscured.mutationOptions({ onSettled: () => refetch(orpc.keyStorage.key()) }),
  );
  const choose = (isChosen: boolean): void => choosing.mutate({ isChosen });
  if (!storage) return <InlineError error={error} />;

  const { keptIn, canOnlyObscure, obscuredKeys } = storage;
  return (
    <>
      <small>
        {canOnlyObscure && keptIn === 'memory' && 'This system has no keyring. '}
        {KEPT[keptIn]}
      </small>
      {hasKey && canOnlyObscure && (
        <Toggle
          label="Save keys on this disk, only obscured"
          checked={keptIn === 'obscured'}
          onChange={choose}
        />
      )}
      {hasKey && keptIn !== 'obscured' && obscuredKeys > 0 && (
        <div className="row">
          <small>Still on this disk, only obscured: {plural(obscuredKeys, 'key')} saved earlier.</small>
          <button type="button" onClick={() => choose(false)}>
            Take off the disk
          </button>
        </div>
      )}
      <InlineError error={choosing.error} />
    </>
  );
}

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
