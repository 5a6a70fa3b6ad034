import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { keychainSecrets } from '../../src/main/desktop/keychain';
import { tempFolder } from '../support/temp-folder';
import { fakeSafeStorage, openKeychain, type Keychain } from './fake-electron/safe-storage';

const electron = vi.hoisted(() => ({ safeStorage: {} }));
vi.mock('electron', () => electron);

describe('secrets in the keychain', () => {
  let keychain: Keychain;
  let home: string;
  const file = () => join(home, 'secrets.json');
  const launch = () => keychainSecrets(home);

  beforeEach(() => {
    keychain = openKeychain();
    home = tempFolder();
    Object.assign(electron.safeStorage, fakeSafeStorage(keychain));
  });

  it('outlive a restart, until they are forgotten', async () => {
    const secrets = launch();
    await Promise.all([secrets.set('a', 'first'), secrets.set('b', 'old'), secrets.set('b', 'new')]);
    await secrets.set('a', null);
    expect(await Promise.all(['a', 'b', 'constructor'].map(launch().get))).toEqual([null, 'new', null]);
  });

  it.skipIf(process.platform === 'win32')('are readable only by their owner', async () => {
    await launch().set('a', 'key');
    expect(statSync(file()).mode & 0o777).toBe(0o600);
  });

  it('survive a locked keychain', async () => {
    const secrets = launch();
    await secrets.set('a', 'key');
    keychain.locked = true;
    await expect(secrets.get('a')).rejects.toThrow('Unlock it');
    await expect(secrets.set('a', 'other')).rejects.toThrow('Unlock it');
    keychain.locked = false;
    expect(await secrets.get('a')).toBe('key');
  });

  it('are encrypted again when the key was rotated', async () => {
    await launch().set('a', 'key');
    const before = readFileSync(file(), 'utf8');
    keychain.keyVersion++;
    expect(await launch().get('a')).toBe('key');
    expect(readFileSync(file(), 'utf8')).not.toBe(before);
    expect(await launch().get('a')).toBe('key');
  });

  it('stay in memory when nothing can encrypt them', async () => {
    keychain.available = false;
    const secrets = launch();
    await secrets.set('a', 'key');
    expect([await secrets.get('a'), await secrets.protection()]).toEqual(['key', 'memory']);
    expect(existsSync(file())).toBe(false);
  });

  it.runIf(process.platform === 'linux')('count as weak while one was saved with no keyring', async () => {
    keychain.backend = 'basic_text';
    await launch().set('a', 'key');
    keychain.backend = 'kwallet6';
    expect(await launch().protection()).toBe('weak-keychain');
    await launch().set('a', 'key');
    expect(await launch().protection()).toBe('keychain');
  });

  it('can be typed again over a damaged file, which is kept', async () => {
    writeFileSync(file(), '{"a": ');
    expect(await launch().get('a')).toBeNull();
    await launch().set('a', 'key');
    expect(await launch().get('a')).toBe('key');
    expect(readFileSync(`${file()}.damaged`, 'utf8')).toBe('{"a": ');
  });
});
