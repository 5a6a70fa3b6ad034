import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Writes files, all executable, by their paths inside `folder`. */
export function writeFiles(folder: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode: 0o755 });
  }
  return folder;
}

/** A program that runs `code` as CommonJS under this Node. */
export const nodeProgram = (code: string) => `#!${process.execPath}\n${code}`;
