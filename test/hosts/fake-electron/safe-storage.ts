import type { SafeStorage } from 'electron';

export interface Keychain {
  available: boolean;
  locked: boolean;
  /** Raising it rotates the key. */
  keyVersion: number;
  backend: ReturnType<SafeStorage['getSelectedStorageBackend']>;
}

export function openKeychain(): Keychain {
  return { available: true, locked: false, keyVersion: 1, backend: 'gnome_libsecret' };
}

type AsyncSafeStorage = Pick<
  SafeStorage,
  'isAsyncEncryptionAvailable' | 'encryptStringAsync' | 'decryptStringAsync' | 'getSelectedStorageBackend'
>;

/** Only the asynchronous API, because the other is deprecated. */
export function fakeSafeStorage(keychain: Keychain, beforeUse: () => void = () => {}): AsyncSafeStorage {
  const scramble = (bytes: Buffer): Buffer => Buffer.from(bytes.map((byte) => byte ^ 0x5a));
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
      return Buffer.concat([Buffer.of(keychain.keyVersion), scramble(Buffer.from(text))]);
    },
    async decryptStringAsync(encrypted) {
      unlock();
      const result = scramble(encrypted.subarray(1)).toString();
      return { result, shouldReEncrypt: encrypted[0] !== keychain.keyVersion };
    },
    getSelectedStorageBackend: () => keychain.backend,
  };
}
