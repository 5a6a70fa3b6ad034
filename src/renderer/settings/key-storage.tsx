import { type ReactNode } from 'react';
import { create } from 'zustand';
import { plural } from '../../shared/figures';
import type { KeyStorage } from '../../shared/key-storage';
import { api } from '../engine';
import { Toggle } from '../ui/fields';
import { InlineError } from '../ui/states';
import { useAction } from '../ui/use-action';
import { useQuery } from '../ui/use-query';

const KEPT: Record<KeyStorage['keptIn'], string> = {
  keychain: "Encrypted with your system's keychain.",
  obscured: 'This system has no keyring, so anyone who can read your files can read a saved key.',
  memory: 'A typed key is held in memory until Rostrum stops.',
};

/** One choice holds for every key, so every field shows the same answer. */
const useKeyStorage = create<{ storage?: KeyStorage }>(() => ({}));

export async function reloadKeyStorage(): Promise<void> {
  useKeyStorage.setState({ storage: await api.keyStorage.get() });
}

/** Says how a field's key is kept. The choice is offered once the field has a key to keep. */
export function KeyStorageNote({ hasKey }: { hasKey: boolean }): ReactNode {
  const { storage } = useKeyStorage();
  const { error } = useQuery('key storage', reloadKeyStorage);
  const choosing = useAction();
  const choose = (isChosen: boolean): void =>
    choosing.run(() => api.keyStorage.saveObscured({ isChosen }).finally(reloadKeyStorage));
  if (!storage) return <InlineError message={error} />;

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
      <InlineError message={choosing.error} />
    </>
  );
}
