import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { STARTED_MESSAGE } from '../../src/main/hosts/server/supervise';
import { tempFolder } from '../support/temp-folder';
import { writeFiles } from './support/files';
import { loadShell, startShell } from './support/shell';
import { runPreload } from './support/shell-page';

/** SQLite removes its write-ahead log when the last connection closes. */
const openLogs = (home: string) => readdirSync(home).filter((name) => name.endsWith('-wal'));

describe('the built shell', () => {
  it('finishes importing before ready, and opens nothing until then', () => {
    const { seen, home } = loadShell();
    expect(seen.schemes).toEqual([
      { scheme: 'app', privileges: { standard: true, secure: true, supportFetchAPI: true } },
    ]);
    expect(seen.userData).toBe(join(home, 'window'));
    expect(seen.windows).toEqual([]);
    expect(readdirSync(home)).toEqual(['window']);
  });

  it('opens one window on its page, with a menu, and tells the launcher', async () => {
    const { seen, window, launcher, home, connect } = await startShell();
    expect(seen.dialogs).toEqual([]);
    expect(seen.windows).toHaveLength(1);
    expect([window.url, window.options.minWidth]).toEqual(['app://rostrum/', 1024]);
    expect(seen.menu).toContainEqual({ role: 'editMenu' });
    expect(launcher.messages).toEqual([STARTED_MESSAGE]);
    expect(await connect().api.app.info()).toMatchObject({
      host: 'desktop',
      offline: true,
      dataFolder: home,
    });
  });

  it('refers to an icon that exists and a preload that needs only electron', async () => {
    const { options } = (await startShell()).window;
    expect(existsSync(options.icon as string)).toBe(true);
    expect(() => runPreload(options.webPreferences.preload)).not.toThrow();
  });

  it('quits before opening the database when another instance has the lock', async () => {
    const { seen, home, becomeReady } = loadShell({ hasLock: false });
    becomeReady();
    await new Promise(setImmediate);
    expect(seen).toMatchObject({ exitCode: 0, windows: [] });
    expect(readdirSync(home)).toEqual(['window']);
  });

  it('brings its window forward for a second instance, and opens another only if there is none', async () => {
    const { electron, seen, window } = await startShell();
    window.state = 'minimized';
    electron.app.emit('second-instance');
    electron.app.emit('activate');
    expect(seen.windows.map(({ state }) => state)).toEqual(['focused']);
    window.state = 'destroyed';
    electron.app.emit('activate');
    expect(seen.windows.map(({ state }) => state)).toEqual(['destroyed', 'open']);
  });

  it.each([
    ['asked to', (shell) => shell.electron.app.quit()],
    ['its launcher dies', (shell) => shell.launcher.die()],
  ])('closes the core and then quits when %s', async (_name, cause) => {
    const shell = await startShell();
    await shell.connect().api.sessions.list();
    expect(openLogs(shell.home)).toHaveLength(1);
    cause(shell);
    expect(shell.seen.exitCode).toBeUndefined();
    await expect.poll(() => shell.seen.exitCode).toBe(0);
    expect(openLogs(shell.home)).toEqual([]);
  });

  it.skipIf(process.platform === 'darwin')('quits with its last window', async () => {
    const { electron, seen } = await startShell();
    electron.app.emit('window-all-closed');
    await expect.poll(() => seen.exitCode).toBe(0);
  });

  it('says in a dialog that the database is from a newer version', async () => {
    const { home, quit } = await startShell();
    await quit();
    new Database(join(home, 'rostrum.db')).exec('PRAGMA user_version = 9999').close();

    const { seen } = await startShell({ home });
    expect(seen).toMatchObject({ exitCode: 1, windows: [], dialogs: [expect.stringMatching(/newer/)] });
    expect(seen.dialogs[0]).not.toMatch(/Error|\n/);
  });

  it('says in a dialog that the data folder cannot be made', () => {
    const { seen } = loadShell({ home: join(writeFiles(tempFolder(), { file: '' }), 'file') });
    expect(seen).toMatchObject({ exitCode: 1, dialogs: [expect.stringContaining('ROSTRUM_HOME')] });
  });

  it.each([
    [false, 'http://localhost:5173', { urls: ['http://localhost:5173/*'] }],
    [true, 'app://rostrum/', undefined],
  ])('trusts the development server only when unpackaged (packaged: %s)', async (isPackaged, url, filter) => {
    const env = { ELECTRON_RENDERER_URL: 'http://localhost:5173' };
    const { window, seen } = await startShell({ isPackaged, env });
    expect([window.url, seen.headersFilter]).toEqual([url, filter]);
  });
});
