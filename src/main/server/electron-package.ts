import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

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
