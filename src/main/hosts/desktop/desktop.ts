import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createRouterClient } from '@orpc/server';
import { app, dialog, session } from 'electron';
import type { Api } from '../../../shared/api';
import { messageOf } from '../../../shared/errors';
import { createApp, type App } from '../../app/create-app';
import { dataFolder, systemClock, systemHost } from '../../platform/system-host';
import { STARTED_MESSAGE } from '../server/supervise';
import { runInBackground } from './background';
import { logProcessFaults } from './crashes';
import { isTooDamaged, leadToBackups, offerRecovery } from './damage';
import { serveApi } from './ipc';
import { keychainSecrets } from './keychain';
import { logFile, type Log } from './log-file';
import { HIDDEN_FLAG, wasStartedAtLogin } from './login-item';
import { installMenu } from './menu';
import { pageUrl, registerAppScheme, servePage } from './page';
import { restrictSession } from './restrictions';
import { makeScratchHome, removeScratchHome, SELF_TEST_FLAG, selfTest } from './self-test';
import { desktopShell } from './shell';
import { systemFetch } from './system-fetch';
import { INBOX_ROUTE } from './tray';
import { mainWindow } from './window';

/** Windows ties the taskbar and notifications to this, so it must match `appId` in electron-builder.json. */
const APP_ID = 'app.rostrum.desktop';

export interface DesktopFiles {
  icon: string;
  trayFolder: string;
  preload: string;
  rendererFolder: string;
  workers: string[];
}

const isSelfTest = (): boolean => process.argv.includes(SELF_TEST_FLAG);

export function startDesktop(files: DesktopFiles): void {
  try {
    if (isSelfTest()) process.env.ROSTRUM_HOME = makeScratchHome();
    // The lock belongs to `userData`, so each data folder gets its own instance.
    if (process.env.ROSTRUM_HOME) moveUserData(join(dataFolder(process.env), 'window'));
  } catch (error) {
    return giveUp(error);
  }
  if (!app.requestSingleInstanceLock()) return app.quit();
  const log = logFile(dataFolder(process.env), systemClock);
  logProcessFaults(log);
  registerAppScheme();
  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);

  // The channel to the launcher closes however that dies.
  process.once('disconnect', () => app.quit());

  // Not awaited: `ready` waits for this module to finish loading.
  app
    .whenReady()
    .then(() => open(files, log))
    .catch((error) => giveUp(error, log));
}

async function open(files: DesktopFiles, log: Log): Promise<void> {
  const { platform, arch, versions } = process;
  log.write(`Rostrum ${app.getVersion()} started on ${platform} ${arch}, Electron ${versions.electron}`);
  const url = pageUrl();
  const window = mainWindow(url, files, log);
  const show = (route?: string): void => void window.show(route).catch((error) => giveUp(error, log));
  const shell = desktopShell((opens) => {
    show(opens ? `#/debate/${opens.sessionId}` : INBOX_ROUTE);
    // If this fails the alert stays unread, which the inbox shows.
    if (opens) api.watch.markRead({ ids: [opens.alertId] }).catch(() => {});
  });

  const host = systemHost('desktop', isSelfTest() || process.argv.includes('--offline'));
  if (isTooDamaged(host.home, log)) {
    // The dialog is something to see, so the launcher must not serve in our place.
    reportStarted();
    if (!(await offerRecovery(host, log))) return app.quit();
  }
  const core = createApp(
    { ...host, fetch: systemFetch, secrets: keychainSecrets(host.home), shell },
    {
      onDamage(damage) {
        log.failure('The database was found to be damaged', damage);
        // The monitor may meet it at once, before there is a page to open.
        setImmediate(() =>
          leadToBackups(window).catch((error) => log.failure('No restore was offered', error)),
        );
      },
      onMonitorFault: (error) => log.failure('The monitor met a fault', error),
    },
  );
  const api: Api = createRouterClient(core.router);

  restrictSession(session.defaultSession);
  servePage(session.defaultSession, files.rendererFolder);
  serveApi(core, url);
  installMenu({ show, home: host.home, logFile: log.file });

  if (isSelfTest()) {
    // Or closing the window would end the test as a pass.
    app.on('window-all-closed', () => app.exit(1));
    const exitCode = await selfTest({ api, clock: host.clock, window, workers: files.workers });
    await core.close();
    removeScratchHome(host.home);
    return app.exit(exitCode);
  }

  closeBeforeQuit(core, log);
  app.on('second-instance', (_event, argv = []) => argv.includes(HIDDEN_FLAG) || show());
  app.on('activate', () => show());
  await Promise.all([
    wasStartedAtLogin() || window.show(),
    runInBackground({ api, shell, clock: host.clock, log, window, show, trayFolder: files.trayFolder }),
  ]);
  reportStarted();
}

function moveUserData(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new Error(`${folder} can't be made (${messageOf(error)}). Set ROSTRUM_HOME to another folder.`);
  }
  app.setPath('userData', folder);
}

function closeBeforeQuit(core: App, log: Log): void {
  let closing: Promise<void> | undefined;
  let closed = false;
  app.on('before-quit', (event) => {
    if (closed) return;
    event.preventDefault();
    closing ??= core
      .close()
      .catch((error) => log.failure('Rostrum did not close cleanly', error))
      .then(() => {
        closed = true;
        log.write('Rostrum closed');
        // Electron ignores a quit that is asked for while it is still handling the one we put off.
        setImmediate(() => app.quit());
      });
  });
}

function giveUp(error: unknown, log?: Log): void {
  log?.failure('Rostrum could not start', error);
  // Before `ready`, Linux shows no dialog, so the launcher is left to explain.
  if (app.isReady()) reportStarted();
  // Nobody is there to close a self-test's dialog.
  if (!isSelfTest()) dialog.showErrorBox('Rostrum could not start', messageOf(error));
  app.exit(1);
}

function reportStarted(): void {
  if (process.connected) process.send?.(STARTED_MESSAGE);
}
