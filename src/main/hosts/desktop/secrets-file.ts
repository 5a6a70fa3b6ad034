import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';

const sealedSchema = z.object({ base64: z.string(), backend: z.string() });

/** An encrypted secret, and the keyring that held its key. */
export type Sealed = z.infer<typeof sealedSchema>;

/** Null if the file is damaged. */
function read(file: string): Map<string, Sealed> | null {
  if (!existsSync(file)) return new Map();
  const text = readFileSync(file, 'utf8');
  try {
    return new Map(Object.entries(z.record(z.string(), sealedSchema).parse(JSON.parse(text))));
  } catch {
    return null;
  }
}

export function readSealed(file: string): Map<string, Sealed> {
  return read(file) ?? new Map();
}

/** Null removes the entry. Synchronous, so that two changes can't interleave. A damaged file is kept aside. */
export function writeSealed(file: string, name: string, sealed: Sealed | null): void {
  const found = read(file);
  if (!found) copyFileSync(file, `${file}.damaged`);
  const entries = found ?? new Map<string, Sealed>();
  if (sealed) entries.set(name, sealed);
  else if (!entries.delete(name)) return;

  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.new`;
  writeFileSync(draft, JSON.stringify(Object.fromEntries(entries), null, 2), { mode: 0o600, flush: true });
  renameSync(draft, file);
}
