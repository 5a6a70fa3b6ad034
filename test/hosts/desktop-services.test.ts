import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { keychainSecrets } from '../../src/main/hosts/desktop/keychain';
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
    expect([await secrets.get('a'), (await secrets.storage()).keptIn]).toEqual(['key', 'memory']);
    expect(existsSync(file())).toBe(false);
  });

  describe.runIf(process.platform === 'linux').each([
    ['no keyring', { backend: 'basic_text' }],
    ['a keyring that does not answer', { isSilent: true }],
  ])('with %s', (_name, lack) => {
    beforeEach(() => void Object.assign(keychain, lack));

    /** As the first release wrote it, without asking. */
    async function savedEarlier() {
      const base64 = (await fakeSafeStorage(keychain).encryptStringAsync('old')).toString('base64');
      writeFileSync(file(), JSON.stringify({ a: { base64, backend: keychain.backend } }));
    }

    it('stay in memory', async () => {
      const secrets = launch();
      await secrets.set('a', 'key');
      expect(await secrets.get('a')).toBe('key');
      expect(await secrets.storage()).toEqual({ keptIn: 'memory', canOnlyObscure: true, obscuredKeys: 0 });
      expect(readdirSync(home)).toEqual([]);
    });

    it('are saved once the user chooses so, and leave the disk when the choice is undone', async () => {
      const first = launch();
      await first.set('a', 'before');
      await first.saveObscured(true);
      await launch().set('b', 'after');
      const last = launch();
      expect(await last.storage()).toEqual({ keptIn: 'obscured', canOnlyObscure: true, obscuredKeys: 2 });

      await last.saveObscured(false);
      expect(await Promise.all(['a', 'b'].map(last.get))).toEqual(['before', 'after']);
      expect([readdirSync(home), readFileSync(file(), 'utf8')]).toEqual([['secrets.json'], '{}']);
    });

    it('still open if an earlier release saved them, which is no choice for new ones', async () => {
      await savedEarlier();
      const secrets = launch();
      await secrets.set('b', 'new');
      expect(await secrets.storage()).toMatchObject({ keptIn: 'memory', obscuredKeys: 1 });
      expect(await secrets.get('a')).toBe('old');
      expect(await Promise.all(['a', 'b'].map(launch().get))).toEqual(['old', null]);
      await secrets.set('a', 'replaced');
      expect(await launch().get('a')).toBeNull();
    });

    it('are encrypted when a keyring comes, and are not lost while it is away again', async () => {
      await savedEarlier();
      Object.assign(keychain, openKeychain());
      expect(await launch().storage()).toEqual({
        keptIn: 'keychain',
        canOnlyObscure: false,
        obscuredKeys: 0,
      });
      Object.assign(keychain, lack);
      await expect(launch().get('a')).rejects.toThrow('Unlock it');
      await launch().saveObscured(false);
      Object.assign(keychain, openKeychain());
      expect(await launch().get('a')).toBe('old');
    });
  });

  it('are saved on macOS, where real encryption has the prefix of the built-in key', async () => {
    vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
    onTestFinished(() => void vi.restoreAllMocks());
    keychain.keyVersion = 0;
    await launch().set('a', 'key');
    expect(await launch().get('a')).toBe('key');
  });

  it('can be typed again over a damaged file, which is kept', async () => {
    writeFileSync(file(), '{"a": ');
    expect(await launch().get('a')).toBeNull();
    await launch().set('a', 'key');
    expect(await launch().get('a')).toBe('key');
    expect(readFileSync(`${file()}.damaged`, 'utf8')).toBe('{"a": ');
  });
});
