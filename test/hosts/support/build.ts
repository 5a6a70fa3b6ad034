import { join, resolve } from 'node:path';

export const root = resolve(import.meta.dirname, '../../..');

/** `out`, or a folder inside the repository that `electron-vite build --outDir` has filled. */
export const buildFolder = resolve(root, process.env.ROSTRUM_TEST_BUILD ?? 'out');

export const built = (...path: string[]) => join(buildFolder, ...path);
