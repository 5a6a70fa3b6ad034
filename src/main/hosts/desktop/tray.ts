import { join } from 'node:path';
import { app, Menu, Tray } from 'electron';
import { plural } from '../../../shared/figures';

export const INBOX_ROUTE = '#/watchlist';

export interface TrayState {
  watched: number;
  unread: number;
}

/** macOS tints an image whose name ends in Template, and finds its @2x by itself. */
function iconName(hasUnread: boolean): string {
  const ending =
    process.platform === 'darwin' ? 'Template.png' : process.platform === 'win32' ? '.ico' : '.png';
  return `${hasUnread ? 'unread' : 'idle'}${ending}`;
}

/** Returns a function that shows the tray icon in a state, or removes it when given null. */
export function trayIcon(folder: string, show: (route?: string) => void): (state: TrayState | null) => void {
  let tray: Tray | undefined;
  let shown = '';
  return (state) => {
    // Setting the menu again would close it under the pointer.
    if (JSON.stringify(state) === shown) return;
    shown = JSON.stringify(state);
    if (!state) {
      tray?.destroy();
      tray = undefined;
      return;
    }

    const icon = join(folder, iconName(state.unread > 0));
    if (tray) tray.setImage(icon);
    else {
      tray = new Tray(icon);
      // On macOS a click opens the menu.
      if (process.platform !== 'darwin') tray.on('click', () => show());
    }
    const watching = state.watched > 0 ? `Watching ${plural(state.watched, 'symbol')}` : 'Nothing is watched';
    const unread = state.unread > 0 ? plural(state.unread, 'unread alert') : 'No unread alerts';
    tray.setToolTip(`Rostrum. ${watching}. ${unread}.`);
    if (process.platform === 'darwin') tray.setTitle(state.unread > 0 ? String(state.unread) : '');
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: watching, enabled: false },
        { label: unread, click: () => show(INBOX_ROUTE) },
        { type: 'separator' },
        { label: 'Open Rostrum', click: () => show() },
        { label: 'Quit Rostrum', click: () => app.quit() },
      ]),
    );
  };
}
