import { join } from 'node:path';
import { safeStorage } from 'electron';
import { unavailable } from '../../shared/errors';
import type { Secrets } from '../app/host';
import { oneAtATime } from './one-at-a-time';
import { readSealed, writeSealed, type Sealed } from './secrets-file';

/** Linux's stand-in for a keyring, whose key is the same on every machine. */
const WEAK_BACKEND = 'basic_text';

/** Secrets encrypted by the system's keychain, in a file in `home`. With no encryption they stay in memory. */
export function keychainSecrets(home: string): Secrets {
  const file = join(home, 'secrets.json');
  const unsaved = new Map<string, string>();
  // Keeps a slow renewal from overwriting a newer key.
  const inTurn = oneAtATime();

  async function get(name: string): Promise<string | null> {
    const sealed = readSealed(file).get(name);
    if (!sealed || unsaved.has(name)) return unsaved.get(name) ?? null;

    // A locked keychain looks the same as a lost one, so the entry stays for the next try.
    const opened = await safeStorage.decryptStringAsync(Buffer.from(sealed.base64, 'base64')).catch(locked);
    // The old form still opens, so a failed renewal can wait.
    if (opened.shouldReEncrypt) await save(name, opened.result).catch(() => {});
    return opened.result;
  }

  async function set(name: string, secret: string | null): Promise<void> {
    if (secret !== null && (await canEncrypt())) await save(name, secret);
    else {
      // Otherwise the key that was replaced would come back at the next launch.
      writeSealed(file, name, null);
      if (secret !== null) return void unsaved.set(name, secret);
    }
    unsaved.delete(name);
  }

  async function save(name: string, secret: string): Promise<void> {
    writeSealed(file, name, await seal(secret));
  }

  return {
    get: (name) => inTurn(() => get(name)),
    set: (name, secret) => inTurn(() => set(name, secret)),
    async protection() {
      if (unsaved.size > 0 || !(await canEncrypt())) return 'memory';
      const backends = [backend(), ...[...readSealed(file).values()].map((sealed) => sealed.backend)];
      return backends.includes(WEAK_BACKEND) ? 'weak-keychain' : 'keychain';
    },
  };
}

async function seal(secret: string): Promise<Sealed> {
  const encrypted = await safeStorage.encryptStringAsync(secret).catch(locked);
  return { base64: encrypted.toString('base64'), backend: backend() };
}

function canEncrypt(): Promise<boolean> {
  return safeStorage.isAsyncEncryptionAvailable().catch(() => false);
}

function backend(): string {
  return process.platform === 'linux' ? safeStorage.getSelectedStorageBackend() : process.platform;
}

function locked(cause: unknown): never {
  throw unavailable(
    "The system's keychain did not open. Unlock it, or type the key again in Settings.",
    cause,
  );
}
