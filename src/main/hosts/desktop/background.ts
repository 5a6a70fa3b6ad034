import { app } from 'electron';
import type { Api } from '../../../shared/api';
import type { Clock } from '../../../shared/time';
import type { Shell } from '../../platform/host';
import type { Log } from './log-file';
import { trayIcon, type TrayState } from './tray';
import type { MainWindow } from './window';

const REFRESH_MS = 2000;

const STILL_RUNNING = {
  title: 'Rostrum is still watching',
  body: 'Open it or quit it from its icon in the tray. Settings can turn this off.',
  opens: null,
};

interface BackgroundParts {
  api: Api;
  shell: Shell;
  clock: Clock;
  log: Log;
  window: MainWindow;
  show(route?: string): void;
  trayFolder: string;
}

/** Keeps Rostrum in the tray while something is watched. Otherwise it ends with its window. */
export async function runInBackground({
  api,
  shell,
  clock,
  log,
  window,
  show,
  trayFolder,
}: BackgroundParts): Promise<void> {
  const setTray = trayIcon(trayFolder, show);
  const quitting = new AbortController();
  let staysInTray = false;
  let hasExplained = false;
  let isFailing = false;

  /** The database is asked each time, since another process may have changed it. */
  async function refresh(): Promise<void> {
    try {
      const [{ watched, unread }, { delivery }] = await Promise.all([api.watch.status(), api.settings.get()]);
      staysInTray = delivery.stayInTray && watched > 0;
      // With no window, the icon is the only sign that Rostrum runs. macOS has the Dock.
      const isOnlySign = !window.isOpen() && process.platform !== 'darwin';
      const state: TrayState | null = staysInTray || isOnlySign ? { watched, unread } : null;
      if (!quitting.signal.aborted) setTray(state);
      isFailing = false;
    } catch (error) {
      // Once, or a lasting fault would push all else out of the log.
      if (!quitting.signal.aborted && !isFailing) log.failure('The tray was not updated', error);
      isFailing = true;
    }
  }

  async function windowClosed(): Promise<void> {
    await refresh();
    if (process.platform === 'darwin' || quitting.signal.aborted) return;
    if (!staysInTray) return app.quit();
    if (hasExplained) return;
    hasExplained = true;
    // Some desktops hide tray icons, and the user would think that it had quit.
    await shell.notify(STILL_RUNNING).catch(() => {});
  }

  async function keepRefreshing(): Promise<void> {
    const waited = (): Promise<boolean> =>
      clock.sleep(REFRESH_MS, quitting.signal).then(
        () => true,
        () => false,
      );
    while (await waited()) await refresh();
  }

  app.on('window-all-closed', () => void windowClosed());
  app.on('before-quit', () => {
    quitting.abort();
    setTray(null);
  });
  await refresh();
  void keepRefreshing();
}
