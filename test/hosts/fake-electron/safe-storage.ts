import type { SafeStorage } from 'electron';

export interface Keychain {
  available: boolean;
  locked: boolean;
  /** The keyring that `backend` names does not answer, so Chromium uses its built-in key. */
  isSilent: boolean;
  /** Raising it rotates the key. */
  keyVersion: number;
  backend: ReturnType<SafeStorage['getSelectedStorageBackend']>;
}

export function openKeychain(): Keychain {
  return { available: true, locked: false, isSilent: false, keyVersion: 1, backend: 'gnome_libsecret' };
}

type AsyncSafeStorage = Pick<
  SafeStorage,
  'isAsyncEncryptionAvailable' | 'encryptStringAsync' | 'decryptStringAsync' | 'getSelectedStorageBackend'
>;

/** Only the asynchronous API, because the other is deprecated. */
export function fakeSafeStorage(keychain: Keychain, beforeUse: () => void = () => {}): AsyncSafeStorage {
  const scramble = (bytes: Buffer): Buffer => Buffer.from(bytes.map((byte) => byte ^ 0x5a));
  const prefix = (): string =>
    keychain.isSilent || keychain.backend === 'basic_text' ? 'v10' : `v1${keychain.keyVersion}`;
  function unlock(): void {
    beforeUse();
    if (keychain.locked || !keychain.available) throw new Error('The keychain is not available');
  }
  return {
    async isAsyncEncryptionAvailable() {
      beforeUse();
      return keychain.available;
    },
    async encryptStringAsync(text) {
      unlock();
      return Buffer.concat([Buffer.from(prefix()), scramble(Buffer.from(text))]);
    },
    async decryptStringAsync(encrypted) {
      unlock();
      const sealedWith = encrypted.toString('latin1', 0, 3);
      if (sealedWith !== 'v10' && prefix() === 'v10') throw new Error('The key is not available');
      return { result: scramble(encrypted.subarray(3)).toString(), shouldReEncrypt: sealedWith !== prefix() };
    },
    getSelectedStorageBackend: () => keychain.backend,
  };
}
