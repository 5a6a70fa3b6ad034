import { realpath, stat } from 'node:fs/promises';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { badInput } from '../../../../shared/errors';
import { listed } from '../../../../shared/figures';
import type { FileHints, UserFile } from '../../../../shared/requests';
import { userFile } from '../../../sources/files/user-file';

/** As the user wrote it, and with its links followed. */
interface Folder {
  given: string;
  real: string;
}

function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

async function folderAt(path: string): Promise<Folder> {
  const stats = await stat(path).catch(() => null);
  if (!path || !stats?.isDirectory())
    throw badInput(`--allow-folder ${path} is not a folder; check the path.`);
  return { given: resolve(path), real: await realpath(path) };
}

/** The only way from a caller's path to a file. */
export class AllowedFolders {
  private constructor(private readonly folders: Folder[]) {}

  /** Some clients start their servers at the top of the disk, which nobody means to allow. */
  static async open(named: string[] | undefined, working = process.cwd()): Promise<AllowedFolders> {
    const paths = named ?? (dirname(working) === working ? [] : [working]);
    return new AllowedFolders(await Promise.all(paths.map(folderAt)));
  }

  describe(): string {
    if (this.folders.length === 0) return 'No file may be read.';
    return `Files are read only from ${listed(this.folders.map(({ given }) => given))}.`;
  }

  /** A relative path is tried in each folder. The refusal never tells whether a file outside them exists. */
  async read(path: string, hints: FileHints): Promise<UserFile> {
    for (const { given } of this.folders) {
      const asked = resolve(given, path);
      // Before any look at the disk: on Windows, merely resolving a network path contacts its host.
      if (!this.folders.some((folder) => holds(folder.given, asked) || holds(folder.real, asked))) continue;
      const real = await realpath(asked).catch(() => null);
      if (real === null || !this.folders.some((folder) => holds(folder.real, real))) continue;
      if ((await stat(real)).isFile()) return userFile(real, hints);
    }
    throw badInput(
      `${path} is not a file in an allowed folder. ${this.describe()} Check the path, or ask the user to add its folder with --allow-folder.`,
    );
  }
}
