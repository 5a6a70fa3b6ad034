import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { wasStartedAtLogin } from '../../src/main/hosts/desktop/login-item';
import { desktopShell } from '../../src/main/hosts/desktop/shell';
import { trayIcon } from '../../src/main/hosts/desktop/tray';
import { fakeElectron } from './fake-electron/electron';
import { root } from './support/build';

const electron = vi.hoisted(() => ({
  app: null,
  Menu: null,
  Tray: null,
  Notification: null,
  powerMonitor: null,
}));
vi.mock('electron', () => electron);

const TRAY_FOLDER = join(root, 'resources/tray');
let seen: ReturnType<typeof fakeElectron>['seen'];

function launch(options = {}) {
  const fake = fakeElectron(options);
  fake.becomeReady();
  Object.assign(electron, fake.electron);
  seen = fake.seen;
}
beforeEach(() => launch());

function actAs(platform: NodeJS.Platform) {
  const real = process.platform;
  Object.defineProperty(process, 'platform', { value: platform });
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: real }));
}

it.each([
  ['linux', 'idle.png', 'unread.png', ''],
  ['win32', 'idle.ico', 'unread.ico', ''],
  ['darwin', 'idleTemplate.png', 'unreadTemplate.png', '3'],
] as const)(
  'has the tray icons that %s wants, and counts what is unread',
  (platform, idle, unread, title) => {
    actAs(platform);
    const setTray = trayIcon(TRAY_FOLDER, () => {});
    setTray({ watched: 12, unread: 0 });
    const [tray] = seen.trays;
    expect(basename(tray.image)).toBe(idle);
    setTray({ watched: 12, unread: 3 });
    expect([basename(tray.image), tray.title, tray.items[1].label]).toEqual([
      unread,
      title,
      '3 unread alerts',
    ]);
  },
);

it("has macOS's icons at 16 points, for both densities", () => {
  const widthOf = (name: string) => readFileSync(join(TRAY_FOLDER, name)).readUInt32BE(16);
  const names = ['idle', 'unread'].flatMap((state) => [`${state}Template.png`, `${state}Template@2x.png`]);
  expect(names.map(widthOf)).toEqual([16, 32, 16, 32]);
});

it('passes on the battery and each waking, until told to stop', () => {
  const shell = desktopShell(() => {});
  expect(shell.onBattery()).toBe(false);
  electron.powerMonitor.onBatteryPower = true;
  expect(shell.onBattery()).toBe(true);

  const woke = vi.fn<() => void>();
  const stop = shell.onWake(woke);
  electron.powerMonitor.emit('resume');
  stop();
  electron.powerMonitor.emit('resume');
  expect(woke).toHaveBeenCalledOnce();
});

it('starts at login on Windows through a login item', () => {
  actAs('win32');
  const shell = desktopShell(() => {});
  shell.setStartsAtLogin(true);
  expect(seen.loginItem).toMatchObject({ openAtLogin: true, args: ['"/opt/My $apps/rostrum"', '--hidden'] });
  expect(shell.startsAtLogin()).toBe(true);
});

it('starts at login on macOS only once installed, and asks the system whether it did', () => {
  actAs('darwin');
  expect(() => desktopShell(() => {}).setStartsAtLogin(true)).toThrow(/only the installed app/);
  expect(wasStartedAtLogin()).toBe(false);
  launch({ isPackaged: true, openedAtLogin: true });
  desktopShell(() => {}).setStartsAtLogin(true);
  expect([seen.loginItem.openAtLogin, wasStartedAtLogin()]).toEqual([true, true]);
});
