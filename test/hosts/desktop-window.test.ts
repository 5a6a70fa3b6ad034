import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { MenuItemConstructorOptions } from 'electron';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { LOG_BYTES, logFile } from '../../src/main/hosts/desktop/log-file';
import { SCREEN_PLACES, TAB_PLACES } from '../../src/shared/places';
import { systemClock } from '../../src/main/platform/system-host';
import { tempFolder } from '../support/temp-folder';
import { MAIN_DISPLAY } from './fake-electron/screen';
import { writeFiles } from './support/files';
import { startShell } from './support/shell';

const itemsOf = ({ menu }) => menu.flatMap(({ submenu = [] }) => submenu) as MenuItemConstructorOptions[];
const press = (item: MenuItemConstructorOptions) => (item.click as () => void)();

describe('the menus', () => {
  it('reach every screen by a shortcut of its own, and never reload the one that is open', async () => {
    const { seen, window } = await startShell();
    const items = itemsOf(seen);
    const places = [...SCREEN_PLACES, ...TAB_PLACES];
    for (const [index, { name }] of places.entries()) {
      const item = items.find(({ accelerator }) => accelerator === `CmdOrCtrl+${index + 1}`);
      expect(item.label).toBe(name);
      press(item);
      press(item);
    }
    expect(window.webContents.loads.slice(1)).toEqual(places.map(({ route }) => `app://rostrum/${route}`));
    const shortcuts = items.flatMap(({ accelerator }) => accelerator ?? []);
    expect([...new Set(shortcuts)]).toEqual(shortcuts);
  });

  it('open the log and the data folder', async () => {
    const { seen, home } = await startShell();
    for (const item of itemsOf(seen)) if (item.label?.startsWith('Open the')) press(item);
    await new Promise(setImmediate);
    expect(seen).toMatchObject({ opened: [join(home, 'logs', 'rostrum.log'), home], dialogs: [] });
  });
});

describe('the window', () => {
  const SECOND_DISPLAY = { x: -2560, y: 0, width: 2560, height: 1440 };
  const LAPTOP = { x: 0, y: 0, width: 1366, height: 728 };

  it('comes back where it was, or wholly on a display that is left', async () => {
    const displays = [MAIN_DISPLAY, SECOND_DISPLAY];
    const bounds = { x: -2400, y: 50, width: 2000, height: 1000 };
    const { home, window, quit } = await startShell({ displays });
    window.setBounds(bounds);
    window.maximize();
    await quit();

    const again = await startShell({ home, displays });
    expect(again.window).toMatchObject({ bounds, maximized: true, visible: true });
    await again.quit();
    const unplugged = await startShell({ home, displays: [MAIN_DISPLAY] });
    expect(unplugged.window.bounds).toEqual({ x: 0, y: 50, width: 1920, height: 1000 });
  });

  it('fits a small display when the saved place is damaged, and saves it anew on closing', async () => {
    const home = writeFiles(tempFolder(), { 'window/window-place.json': '{"bounds":{"x":' });
    const { window } = await startShell({ home, displays: [LAPTOP] });
    expect(window).toMatchObject({ bounds: LAPTOP, maximized: false, visible: true });
    window.emit('close');
    expect(JSON.parse(readFileSync(join(home, 'window/window-place.json'), 'utf8')).bounds).toEqual(LAPTOP);
  });
});

describe('the log', () => {
  const PRIVATE = 'sk-not-a-real-key\n    at noon, said the prompt:1:2';

  it('has uncaught errors and crashes, but none of their text, and a crashed page is reloaded', async () => {
    const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    onTestFinished(() => stderr.mockRestore());
    const { electron, seen, window, launcher, home, quit } = await startShell();
    launcher.emit('uncaughtExceptionMonitor', Object.assign(new TypeError(PRIVATE), { code: 'ENOSPC' }));
    launcher.emit('unhandledRejection', PRIVATE);
    const source = { sourceId: 'app://rostrum/assets/index.js', lineNumber: 7 };
    window.webContents.emit('console-message', { level: 'error', message: PRIVATE, ...source });
    window.webContents.emit('render-process-gone', {}, { reason: 'oom', exitCode: 5 });
    electron.app.emit('child-process-gone', {}, { type: 'GPU', reason: 'crashed', exitCode: 9 });
    await expect.poll(() => window.webContents.loads).toHaveLength(2);
    expect(seen.dialogs).toEqual([expect.stringContaining('stopped working')]);
    await quit();

    const log = readFileSync(join(home, 'logs/rostrum.log'), 'utf8');
    expect(log.match(/(?<=^\d\S+ ).*/gm)).toEqual([
      expect.stringContaining('Rostrum 1.2.3 started'),
      'Uncaught error: TypeError ENOSPC',
      'Unhandled rejection: a thrown string',
      'The page reported an error at app://rostrum/assets/index.js:7',
      'The page crashed: oom, code 5',
      'The GPU process ended: crashed, code 9',
      'Rostrum closed',
    ]);
    expect(log).toMatch(/at .*desktop-window\.test\.ts:\d+/);
    expect(log).not.toMatch(/sk-not|prompt/);
  });

  it('keeps one full file beside the new one', () => {
    const home = tempFolder();
    const log = logFile(home, systemClock);
    for (const letter of 'ab') log.write(letter.repeat(LOG_BYTES));
    log.write('newest');
    expect(readFileSync(log.file, 'utf8')).toMatch(/^\S+ newest\n$/);
    expect(readFileSync(join(home, 'logs/rostrum.old.log'), 'utf8').slice(-3)).toBe('bb\n');
  });

  it('lets the app start when it cannot be written', async () => {
    const home = tempFolder();
    writeFileSync(join(home, 'logs'), '');
    expect((await startShell({ home })).seen).toMatchObject({ dialogs: [], windows: [{ visible: true }] });
  });
});
