import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Host } from '../../platform/host';
import { supervise, type ProcessExit } from './supervise';

const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;

export interface LaunchOptions {
  offline: boolean;
  env: Host['env'];
  /** The folder of Rostrum's package.json. */
  appFolder?: string;
  platform?: NodeJS.Platform;
}

/** `why` is one or more whole sentences. */
export type Launch = { started: true; exitCode: number } | { started: false; why: string };

/**
 * Runs the desktop app until it quits, fetching Electron first if that is needed and allowed.
 * A launch that the user interrupts counts as started, so that nothing else starts in its place.
 */
export async function launchDesktop({
  offline,
  env,
  appFolder = packageFolderAbove(import.meta.dirname),
  platform = process.platform,
}: LaunchOptions): Promise<Launch> {
  if (!hasDisplay(env, platform)) return notStarted('There is no display to open a window on.');
  const electronPackage = findElectronPackage(appFolder);
  if (!electronPackage) return notStarted('The electron package is not installed.');

  let binary = findElectronBinary(electronPackage);
  if (!binary) {
    if (offline) return notStarted('Electron has not been downloaded yet, and --offline rules that out.');
    process.stderr.write('Downloading Electron, which is needed only once...\n');
    const installer = join(electronPackage, 'install.js');
    const download = await supervise(process.execPath, [installer], { env, timeout: DOWNLOAD_TIMEOUT_MS });
    if (download.interrupted) return { started: true, exitCode: download.exitCode };
    binary = findElectronBinary(electronPackage);
    if (!binary) return notStarted(`Electron could not be downloaded (${causeOf(download)}).`);
  }

  // Editors built on Electron leave this set in their terminals, and it turns the binary into plain Node.
  const { ELECTRON_RUN_AS_NODE, ...appEnv } = env;
  const run = await supervise(binary, [appFolder, ...(offline ? ['--offline'] : [])], { env: appEnv });
  // A second instance hands over to the first and exits cleanly, with no window of its own.
  if (run.started || run.interrupted || run.exitCode === 0) return { started: true, exitCode: run.exitCode };
  return notStarted(explainFailure(run, binary));
}

function notStarted(why: string): Launch {
  return { started: false, why };
}

function hasDisplay(env: Host['env'], platform: NodeJS.Platform): boolean {
  if (platform === 'darwin' || platform === 'win32') return !env.SSH_CONNECTION;
  return Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

function explainFailure(run: ProcessExit, binary: string): string {
  if (/Running as root/.test(run.earlyStderr)) return "Electron's sandbox does not run as root.";
  if (/SUID sandbox|No usable sandbox/.test(run.earlyStderr)) {
    const helper = join(dirname(binary), 'chrome-sandbox');
    return `This system blocks Electron's sandbox. To allow it, make root the owner of ${helper} and give that file mode 4755.`;
  }
  return `Electron could not start (${causeOf(run)}).`;
}

/** The first line that names an error, without Chromium's log prefix. */
function causeOf({ earlyStderr, exitCode }: ProcessExit): string {
  const lines = earlyStderr.split('\n').filter((line) => line.trim());
  const line = lines.find((text) => /FATAL|Error\b/.test(text)) ?? lines.find((text) => /error/i.test(text));
  const cause = (line ?? lines[0])?.replace(/^\[.*?\]/, '').trim();
  return cause?.replace(/\.$/, '').slice(0, 300) || `exit code ${exitCode}`;
}

/** The nearest folder with a package.json. Searched for, because the bundler decides how deep this code lands. */
export function packageFolderAbove(folder: string): string {
  const isPackage = existsSync(join(folder, 'package.json'));
  return isPackage || dirname(folder) === folder ? folder : packageFolderAbove(dirname(folder));
}

export function findElectronPackage(appFolder: string): string | null {
  try {
    return dirname(createRequire(join(appFolder, 'package.json')).resolve('electron/package.json'));
  } catch {
    return null;
  }
}

/** Read from `path.txt`, because importing `electron` would start the download. */
export function findElectronBinary(electronPackage: string): string | null {
  const pathFile = join(electronPackage, 'path.txt');
  if (!existsSync(pathFile)) return null;
  const binary = join(electronPackage, 'dist', readFileSync(pathFile, 'utf8').trim());
  return existsSync(binary) ? binary : null;
}
