import { mkdir, writeFile } from 'node:fs/promises';
import { format, parse } from 'node:path';
import { badInput, messageOf } from '../../../shared/errors';

/** Never overwrites: where the name is taken, it gets `_2`, `_3` and so on. Returns the path that was written. */
export async function writeNewFile(path: string, text: string): Promise<string> {
  const { dir, name, ext } = parse(path);
  for (let copy = 1; ; copy++) {
    const target = format({ dir, name: copy === 1 ? name : `${name}_${copy}`, ext });
    try {
      if (dir) await mkdir(dir, { recursive: true });
      await writeFile(target, text, { flag: 'wx' });
      return target;
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (code === 'EEXIST' && syscall === 'open') continue;
      throw badInput(`${target} could not be written (${messageOf(error)}); choose another place.`);
    }
  }
}
