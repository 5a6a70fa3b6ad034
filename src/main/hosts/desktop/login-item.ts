import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import { badInput, messageOf, unavailable } from '../../../shared/errors';
import { dataFolder } from '../../platform/system-host';

/** Starts in the tray, with no window. */
export const HIDDEN_FLAG = '--hidden';

/** macOS passes a login item no arguments. */
export function wasStartedAtLogin(): boolean {
  if (process.argv.includes(HIDDEN_FLAG)) return true;
  return process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin;
}

/** Asked of the system each time, since the user can also change it there. */
export function startsAtLogin(): boolean {
  if (process.platform !== 'linux') return app.getLoginItemSettings(command()).openAtLogin;
  const file = autostartFile();
  return (
    existsSync(file) && !/^(Hidden=true|X-GNOME-Autostart-enabled=false)/m.test(readFileSync(file, 'utf8'))
  );
}

export function setStartsAtLogin(starts: boolean): void {
  if (process.platform === 'linux') return setAutostart(starts);
  if (starts && process.platform === 'darwin' && !app.isPackaged) {
    throw badInput(
      'On macOS only the installed app can start at login, not one that is run from its source.',
    );
  }
  app.setLoginItemSettings({ openAtLogin: starts, ...command() });
}

function command(): { path: string; args: string[] } {
  if (app.isPackaged) return { path: process.env.APPIMAGE || process.execPath, args: [HIDDEN_FLAG] };
  const folder = process.platform === 'win32' ? `"${app.getAppPath()}"` : app.getAppPath();
  return { path: process.execPath, args: [folder, HIDDEN_FLAG] };
}

function autostartFile(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'autostart', 'rostrum.desktop');
}

/** Electron has no login items on Linux, where desktops read an XDG autostart entry. */
function setAutostart(starts: boolean): void {
  const file = autostartFile();
  const { path, args } = command();
  const sameData = process.env.ROSTRUM_HOME ? ['env', `ROSTRUM_HOME=${dataFolder(process.env)}`] : [];
  const exec = [...sameData, path, ...args].map(quoted).join(' ');
  try {
    if (!starts) return rmSync(file, { force: true });
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `[Desktop Entry]\nType=Application\nName=Rostrum\nExec=${exec}\nTerminal=false\n`);
  } catch (error) {
    throw unavailable(`${file} could not be changed (${messageOf(error)}).`, error);
  }
}

/** A desktop entry unescapes twice: the value as a string, then each argument. */
function quoted(argument: string): string {
  const inQuotes = argument.replaceAll(/["`$\\]/g, '\\$&').replaceAll('%', '%%');
  return `"${inQuotes.replaceAll('\\', '\\\\').replaceAll('\n', '\\n')}"`;
}
