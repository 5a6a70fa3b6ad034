import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { safeStorage } from 'electron';
import PQueue from 'p-queue';
import { z } from 'zod';
import { unavailable } from '../../../shared/errors';
import type { KeyStorage } from '../../../shared/key-storage';
import type { Secrets } from '../../platform/host';

/** Linux's stand-in for a keyring, whose key is the same on every machine. */
const WEAK_BACKEND = 'basic_text';
/** Chromium falls back on that key when the keyring that it names does not answer, and only this prefix shows it. */
const WEAK_PREFIX = 'v10';

const sealedSchema = z.object({ base64: z.string(), backend: z.string() });

/** An encrypted secret, and the keyring that held its key. */
type Sealed = z.infer<typeof sealedSchema>;

/**
 * Secrets encrypted by the system's keychain, in a file in `home`. With no encryption they stay in memory, and so
 * they do where they could only be obscured, unless the user has chosen otherwise.
 */
export function keychainSecrets(home: string): Secrets {
  const file = join(home, 'secrets.json');
  // The choice is no setting, because a backup would carry it to another machine.
  const choiceFile = join(home, 'save-keys-obscured');
  const unsaved = new Map<string, string>();
  // Keeps a slow renewal from overwriting a newer key.
  const queue = new PQueue({ concurrency: 1 });
  const obscured = (): [string, Sealed][] => [...readSealed(file)].filter(([, sealed]) => isObscured(sealed));

  async function get(name: string): Promise<string | null> {
    const sealed = readSealed(file).get(name);
    if (!sealed || unsaved.has(name)) return unsaved.get(name) ?? null;

    const opened = await open(sealed);
    if (opened.shouldReEncrypt || isObscured(sealed)) {
      // The old form still opens, so a failed renewal can wait.
      await renew(name, opened.result).catch(() => {});
    }
    return opened.result;
  }

  async function renew(name: string, secret: string): Promise<void> {
    const sealed = await seal(secret);
    if (!isObscured(sealed)) writeSealed(file, name, sealed);
  }

  async function set(name: string, secret: string | null): Promise<void> {
    const sealed = secret !== null && (await canEncrypt()) ? await seal(secret) : null;
    const saved = sealed && (!isObscured(sealed) || existsSync(choiceFile)) ? sealed : null;
    // With nothing to save this removes the key that was replaced, which would come back at the next launch.
    writeSealed(file, name, saved);
    if (secret === null || saved) unsaved.delete(name);
    else unsaved.set(name, secret);
  }

  async function storage(): Promise<KeyStorage> {
    const canSave = await canEncrypt();
    const canOnlyObscure = canSave && (await onlyObscures());
    // Reading a key renews it, now that there is a keyring.
    if (canSave && !canOnlyObscure) for (const [name] of obscured()) await get(name).catch(() => {});
    const isChosen = existsSync(choiceFile);
    const keptIn =
      canOnlyObscure && isChosen ? 'obscured' : canSave && !canOnlyObscure ? 'keychain' : 'memory';
    return { keptIn, canOnlyObscure, obscuredKeys: obscured().length };
  }

  async function saveObscured(isChosen: boolean): Promise<void> {
    if (isChosen) writeFileSync(choiceFile, '');
    else rmSync(choiceFile, { force: true });
    for (const [name, secret] of unsaved) await set(name, secret);
    if (!isChosen) for (const [name, sealed] of obscured()) await set(name, (await open(sealed)).result);
  }

  return {
    get: (name) => queue.add(() => get(name)),
    set: (name, secret) => queue.add(() => set(name, secret)),
    storage: () => queue.add(storage),
    saveObscured: (isChosen) => queue.add(() => saveObscured(isChosen)),
  };
}

async function seal(secret: string): Promise<Sealed> {
  const encrypted = await safeStorage.encryptStringAsync(secret).catch(locked);
  return { base64: encrypted.toString('base64'), backend: backend() };
}

/** A locked keychain looks the same as a lost one, so a failure leaves the entry for the next try. */
function open({ base64 }: Sealed): ReturnType<typeof safeStorage.decryptStringAsync> {
  return safeStorage.decryptStringAsync(Buffer.from(base64, 'base64')).catch(locked);
}

/** macOS and Windows put the same prefix on what they really encrypt. */
function isObscured({ base64, backend: name }: Sealed): boolean {
  if (process.platform !== 'linux') return false;
  return name === WEAK_BACKEND || Buffer.from(base64, 'base64').toString('latin1').startsWith(WEAK_PREFIX);
}

async function onlyObscures(): Promise<boolean> {
  if (process.platform !== 'linux') return false;
  return seal('trial').then(isObscured, () => backend() === WEAK_BACKEND);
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

/** Null if the file is damaged. */
function parsedFile(file: string): Map<string, Sealed> | null {
  if (!existsSync(file)) return new Map();
  const text = readFileSync(file, 'utf8');
  try {
    return new Map(Object.entries(z.record(z.string(), sealedSchema).parse(JSON.parse(text))));
  } catch {
    return null;
  }
}

function readSealed(file: string): Map<string, Sealed> {
  return parsedFile(file) ?? new Map();
}

/** Null removes the entry. Synchronous, so that two changes can't interleave. A damaged file is kept aside. */
function writeSealed(file: string, name: string, sealed: Sealed | null): void {
  const found = parsedFile(file);
  if (!found) copyFileSync(file, `${file}.damaged`);
  const entries = found ?? new Map<string, Sealed>();
  if (sealed) entries.set(name, sealed);
  else if (!entries.delete(name)) return;

  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.new`;
  writeFileSync(draft, JSON.stringify(Object.fromEntries(entries), null, 2), { mode: 0o600, flush: true });
  renameSync(draft, file);
}
