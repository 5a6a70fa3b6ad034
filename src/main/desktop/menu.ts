import { Menu, type MenuItemConstructorOptions } from 'electron';

/** On macOS, quit and copy and paste have shortcuts only through these roles. */
export function installMenu(): void {
  const menus: MenuItemConstructorOptions[] = [
    { role: 'fileMenu' },
    { role: 'editMenu' },
    { role: 'viewMenu' },
    { role: 'windowMenu' },
  ];
  if (process.platform === 'darwin') menus.unshift({ role: 'appMenu' });
  Menu.setApplicationMenu(Menu.buildFromTemplate(menus));
}
