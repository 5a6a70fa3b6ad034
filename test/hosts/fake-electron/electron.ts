import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import type * as Real from 'electron';
import { fakeNotifications, FakeTray } from './background';
import { fakeDialog, type Question } from './dialog';
import { fakeNet, type Network } from './net';
import { FakePartition } from './partition';
import { fakeSafeStorage, openKeychain } from './safe-storage';
import { fakeScreen, MAIN_DISPLAY } from './screen';
import { FakeWindow } from './window';

/** What the shell has asked of Electron. */
export interface Observed extends Network {
  /** Calls that real Electron would reject or ignore at that point of its start-up. */
  outOfOrder: string[];
  userData?: string;
  appId?: string;
  schemes?: Real.CustomScheme[];
  protocols: Map<string, Parameters<Real.Protocol['handle']>[1]>;
  permissionRequest?: Parameters<Real.Session['setPermissionRequestHandler']>[0];
  permissionCheck?: Parameters<Real.Session['setPermissionCheckHandler']>[0];
  headersFilter?: unknown;
  partitions: Map<string, FakePartition>;
  windows: FakeWindow[];
  menu?: (Real.MenuItemConstructorOptions | Real.MenuItem)[];
  trays: FakeTray[];
  notifications: ReturnType<typeof fakeNotifications>;
  loginItem?: Real.Settings;
  opened: string[];
  dialogs: string[];
  /** The dialogs of no window, which wait for the test to answer. */
  questions: Question[];
  filePickers: ((path: string | null) => void)[];
  exitCode?: number;
}

/** The parts of `electron` that the shell uses, with its start-up order enforced. Nothing checks them against Electron's types. */
export function fakeElectron({
  hasLock = true,
  isPackaged = false,
  keychain = openKeychain(),
  openedAtLogin = false,
  displays = [MAIN_DISPLAY],
} = {}) {
  const seen: Observed = {
    outOfOrder: [],
    protocols: new Map(),
    partitions: new Map(),
    windows: [],
    trays: [],
    notifications: fakeNotifications(() => afterReady('Notification')),
    fetched: [],
    opened: [],
    dialogs: [],
    questions: [],
    filePickers: [],
  };
  const ready = Promise.withResolvers<void>();
  let isReady = false;
  let askedForLock = false;

  function insist(condition: boolean, rule: string): void {
    if (condition) return;
    seen.outOfOrder.push(rule);
    throw new Error(rule);
  }
  const afterReady = (name: string): void => insist(isReady, `${name} must wait for ready`);

  const appEvents = new EventEmitter();
  const app = Object.assign(appEvents, {
    isPackaged,
    isReady: () => isReady,
    whenReady: () => ready.promise,
    getLocaleCountryCode: () => 'KR',
    setAppUserModelId: (id) => void (seen.appId = id),
    setAboutPanelOptions: () => {},
    getVersion: () => '1.2.3',
    getPath: () => seen.userData,
    getAppPath: () => '/opt/My $apps/rostrum',
    setLoginItemSettings: (settings) => void (seen.loginItem = settings),
    getLoginItemSettings: (options) =>
      ({
        // Windows finds the entry only by the same path and arguments.
        openAtLogin: Boolean(seen.loginItem?.openAtLogin) && `${options?.args}` === `${seen.loginItem.args}`,
        wasOpenedAtLogin: openedAtLogin,
      }) as Real.LoginItemSettings,
    setPath(name, path) {
      insist(!isReady && !askedForLock, 'paths must be set before the lock is taken');
      insist(existsSync(path), 'a path must exist');
      if (name === 'userData') seen.userData = path;
    },
    requestSingleInstanceLock() {
      insist(!isReady, 'the lock must be taken before ready');
      askedForLock = true;
      return hasLock;
    },
    quit() {
      let prevented = false;
      appEvents.emit('before-quit', { preventDefault: () => (prevented = true) });
      if (!prevented) seen.exitCode ??= 0;
    },
    exit: (code = 0) => void (seen.exitCode ??= code),
  } satisfies Partial<Real.App>);

  const defaultSession = {
    ...({
      setPermissionRequestHandler: (handler) => void (seen.permissionRequest = handler),
      setPermissionCheckHandler: (handler) => void (seen.permissionCheck = handler),
      setSpellCheckerLanguages: () => {},
    } satisfies Partial<Real.Session>),
    protocol: {
      handle(scheme, handler) {
        insist(!seen.protocols.has(scheme), 'a scheme has one handler');
        seen.protocols.set(scheme, handler);
      },
    } satisfies Partial<Real.Protocol>,
    webRequest: {
      onHeadersReceived: (filter: unknown) => void (seen.headersFilter = filter),
    } satisfies Partial<Real.WebRequest>,
  };

  const powerMonitor = Object.assign(new EventEmitter(), {
    onBatteryPower: false as boolean,
    isOnBatteryPower() {
      afterReady('powerMonitor');
      return powerMonitor.onBatteryPower;
    },
  } satisfies Partial<Real.PowerMonitor>);

  const electron = {
    app,
    powerMonitor,
    Notification: seen.notifications.Notification,
    Tray: class extends FakeTray {
      constructor(image: string) {
        afterReady('Tray');
        super(image);
        seen.trays.push(this);
      }
    },
    ipcMain: new EventEmitter(),
    safeStorage: fakeSafeStorage(keychain, () => afterReady('safeStorage')),
    nativeTheme: { shouldUseDarkColors: false } satisfies Partial<Real.NativeTheme>,
    screen: fakeScreen(displays, () => afterReady('screen')),
    dialog: fakeDialog(seen, () => afterReady('dialog')),
    shell: {
      openExternal: async (url) => void seen.opened.push(url),
      async openPath(path) {
        seen.opened.push(path);
        return existsSync(path) ? '' : 'Failed to open path';
      },
    } satisfies Partial<Real.Shell>,
    session: {
      get defaultSession() {
        afterReady('session');
        return defaultSession;
      },
      fromPartition(name: string) {
        afterReady('session');
        if (!seen.partitions.has(name)) seen.partitions.set(name, new FakePartition());
        return seen.partitions.get(name);
      },
    },
    protocol: {
      registerSchemesAsPrivileged(schemes) {
        insist(!isReady && !seen.schemes, 'schemes must be registered once, before ready');
        seen.schemes = schemes;
      },
    } satisfies Partial<Real.Protocol>,
    net: fakeNet(seen, () => afterReady('net')),
    Menu: {
      buildFromTemplate: (items) => ({ items }) as Real.Menu,
      setApplicationMenu(menu) {
        afterReady('Menu');
        seen.menu = menu.items;
      },
    } satisfies Partial<typeof Real.Menu>,
    BrowserWindow: class extends FakeWindow {
      constructor(options: Real.BrowserWindowConstructorOptions) {
        afterReady('BrowserWindow');
        insist(seen.protocols.size > 0, 'the protocol must be handled before a window loads from it');
        super(options);
        seen.windows.push(this);
      }
    },
  } satisfies { [Name in keyof typeof Real]?: unknown };

  function becomeReady(): void {
    isReady = true;
    ready.resolve();
  }
  return { electron, seen, becomeReady };
}
