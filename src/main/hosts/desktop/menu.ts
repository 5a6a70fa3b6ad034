import { app, dialog, Menu, shell, type MenuItemConstructorOptions as Item } from 'electron';
import { SCREEN_PLACES, TAB_PLACES } from '../../../shared/places';

interface MenuParts {
  show(route?: string): void;
  home: string;
  logFile: string;
}

const SEPARATOR: Item = { type: 'separator' };

async function open(path: string): Promise<void> {
  const problem = await shell.openPath(path);
  if (problem) dialog.showErrorBox(`${path} could not be opened`, problem);
}

/** On macOS, quit and copy and paste have shortcuts only through the `appMenu` and `editMenu` roles. */
export function installMenu({ show, home, logFile }: MenuParts): void {
  const isMac = process.platform === 'darwin';
  const goTo = (label: string, route: string, key?: string): Item => ({
    label,
    click: () => show(route),
    ...(key && { accelerator: `CmdOrCtrl+${key}` }),
  });
  const file: Item[] = [
    goTo('New Debate', '#/debate', 'N'),
    goTo('Settings…', '#/settings', ','),
    SEPARATOR,
    { role: isMac ? 'close' : 'quit' },
  ];
  const go: Item[] = [
    ...SCREEN_PLACES.map(({ name, route }, index) => goTo(name, route, String(index + 1))),
    SEPARATOR,
    ...TAB_PLACES.map(({ name, route }, index) =>
      goTo(name, route, String(SCREEN_PLACES.length + index + 1)),
    ),
  ];
  const help: Item[] = [
    { label: 'Open the Log', click: () => void open(logFile) },
    { label: 'Open the Data Folder', click: () => void open(home) },
  ];
  if (!isMac) help.push(SEPARATOR, { role: 'about' });

  const menus: Item[] = [
    { label: '&File', submenu: file },
    { role: 'editMenu' },
    { role: 'viewMenu' },
    { label: '&Go', submenu: go },
    { role: 'windowMenu' },
    { role: 'help', label: '&Help', submenu: help },
  ];
  if (isMac) menus.unshift({ role: 'appMenu' });
  // Linux has nothing to show in About without these.
  app.setAboutPanelOptions({ applicationName: 'Rostrum', applicationVersion: app.getVersion() });
  Menu.setApplicationMenu(Menu.buildFromTemplate(menus));
}
