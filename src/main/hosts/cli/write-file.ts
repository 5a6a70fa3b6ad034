import { mkdir, open, writeFile } from 'node:fs/promises';
import { dirname, format, parse } from 'node:path';
import { badInput, messageOf } from '../../../shared/errors';
import type { SessionFile } from '../../../shared/export/api';
import type { Invocation } from './invocation';

const unwritable = (path: string, error: unknown): Error =>
  badInput(`${path} could not be written (${messageOf(error)}); choose another place.`);

const taken = (path: string): Error =>
  badInput(`${path} exists already; choose another name, or replace it with --force.`);

/** Resolves to false if the name is taken and `force` is off. */
async function tryWrite(path: string, text: string, force = false): Promise<boolean> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text, { flag: force ? 'w' : 'wx' });
    return true;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' && syscall === 'open') return false;
    throw unwritable(path, error);
  }
}

/** To stdout, or to the file that `--out` names. With `--json`, stdout always gets one JSON document. */
export async function deliver(
  { name, text, notes }: SessionFile,
  { flags, terminal }: Invocation<{ out: string; force: boolean }>,
): Promise<number> {
  const { out, force = false } = flags;
  if (out !== undefined) {
    if (!(await tryWrite(out, text, force))) throw taken(out);
    if (flags.json) terminal.json({ path: out });
    else terminal.progress(`Wrote ${out}`);
  } else if (flags.json && !name.endsWith('.json')) terminal.json({ name, text });
  else terminal.print(text.replace(/\n$/, ''));
  notes.forEach(terminal.progress);
  return 0;
}

/** Never overwrites: where the name is taken, it gets `_2`, `_3` and so on. Returns the path that was written. */
export async function writeNewFile(path: string, text: string): Promise<string> {
  const { dir, name, ext } = parse(path);
  for (let copy = 1; ; copy++) {
    const target = format({ dir, name: copy === 1 ? name : `${name}_${copy}`, ext });
    if (await tryWrite(target, text)) return target;
  }
}

/**
 * Checks a path before long work whose result goes there, and leaves what the file holds until then. An empty file
 * counts as free, since that is what this leaves when the work is broken off.
 */
export async function reserveFile(path: string, force = false): Promise<void> {
  let size: number;
  try {
    await mkdir(dirname(path), { recursive: true });
    const file = await open(path, 'a');
    ({ size } = await file.stat().finally(() => file.close()));
  } catch (error) {
    throw unwritable(path, error);
  }
  if (size > 0 && !force) throw taken(path);
}

/** Replaces a reserved file with a line of JSON for each value. */
export async function writeJsonLines(path: string, batches: AsyncIterable<readonly object[]>): Promise<void> {
  async function* texts(): AsyncGenerator<string> {
    for await (const batch of batches) yield batch.map((value) => `${JSON.stringify(value)}\n`).join('');
  }
  try {
    await writeFile(path, texts());
  } catch (error) {
    throw error instanceof Error && 'syscall' in error ? unwritable(path, error) : error;
  }
}
