import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { plural } from '../../shared/figures';
import type { KeyStorage } from '../../shared/key-storage';
import { orpc, refetch } from '../engine';
import { Toggle } from '../ui/fields';
import { InlineError } from '../ui/states';

const KEPT: Record<KeyStorage['keptIn'], string> = {
  keychain: "Encrypted with your system's keychain.",
  obscured: 'This system has no keyring, so anyone who can read your files can read a saved key.',
  memory: 'A typed key is held in memory until Rostrum stops.',
};

/** Says how a field's key is kept. The choice is offered once the field has a key to keep. */
export function KeyStorageNote({ hasKey }: { hasKey: boolean }): ReactNode {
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
