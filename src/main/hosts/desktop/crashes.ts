import { app, dialog, type BrowserWindow } from 'electron';
import type { Log } from './log-file';

export function logProcessFaults(log: Log): void {
  // A monitor, so that Electron still shows its own dialog.
  process.on('uncaughtExceptionMonitor', (error) => log.failure('Uncaught error', error));
  process.on('unhandledRejection', (error) => log.failure('Unhandled rejection', error));
  app.on('child-process-gone', (_event, { type, reason, exitCode }) => {
    if (reason !== 'clean-exit') log.write(`The ${type} process ended: ${reason}, code ${exitCode}`);
  });
}

export function watchPage(window: BrowserWindow, log: Log): void {
  const page = window.webContents;
  page.on('preload-error', (_event, _path, error) => log.failure('The preload failed', error));
  page.on('console-message', ({ level, sourceId, lineNumber }) => {
    if (level === 'error') log.write(`The page reported an error at ${sourceId}:${lineNumber}`);
  });
  page.on('render-process-gone', (_event, { reason, exitCode }) => {
    if (reason === 'clean-exit') return;
    log.write(`The page crashed: ${reason}, code ${exitCode}`);
    void offerReload(window);
  });
}

/** Asked, since a page that crashes as it loads would otherwise reload for ever. */
async function offerReload(window: BrowserWindow): Promise<void> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: "Rostrum's window stopped working",
    detail: 'Your data is not affected, and running debates go on.',
    buttons: ['Reload', 'Quit'],
    cancelId: 0,
  });
  if (response === 1) app.quit();
  else if (!window.isDestroyed()) window.webContents.reload();
}
