import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { restoreFile } from '../../../src/main/features/backup/restore';
import { writeBackup } from '../../../src/main/store/backup/write-backup';
import { openDatabase } from '../../../src/main/store/database';
import { tempFolder } from '../../support/temp-folder';
import { testCore } from '../../support/test-core';

const steps = vi.hoisted(() => [] as string[]);

vi.mock('node:fs', async (original) => {
  const real = await original<typeof fs>();
  return {
    ...real,
    fsyncSync(file: number) {
      steps.push(`sync ${real.fstatSync(file).ino}`);
      real.fsyncSync(file);
    },
    renameSync(from: string, to: string) {
      steps.push(`rename ${basename(to)}`);
      real.renameSync(from, to);
    },
  };
});

/** Whether the file was synced just before it got its name, and its folder just after. */
function isDurable(path: string) {
  const [file, folder] = [path, join(path, '..')].map((one) => `sync ${fs.statSync(one).ino}`);
  const at = steps.lastIndexOf(`rename ${basename(path)}`);
  return steps[at - 1] === file && (process.platform === 'win32' || steps[at + 1] === folder);
}

it('syncs every commit, on a new database and on one that is opened again', () => {
  const home = tempFolder();
  for (const database of [openDatabase(home), openDatabase(home)]) {
    onTestFinished(() => void database.close());
    database.exec("INSERT OR REPLACE INTO settings VALUES ('noticeSeen', 'true')");
    const settings = ['journal_mode', 'synchronous', 'fullfsync'];
    expect(settings.map((name) => database.pragma(name, { simple: true }))).toEqual(['wal', 2, 1]);
  }
});

it('puts a backup, a copy, a damaged file and a restored one on the disk before it names them', async () => {
  const [{ host }, file, home] = [testCore(), join(tempFolder(), 'mine.db'), tempFolder()];
  await writeBackup(host.home, file);
  expect(isDurable(file)).toBe(true);

  fs.writeFileSync(join(home, 'rostrum.db'), 'damaged');
  expect(isDurable((await restoreFile({ ...host, home }, file)).replacedKeptAt)).toBe(true);
  expect(isDurable(join(home, 'rostrum.db'))).toBe(true);
  expect(isDurable((await restoreFile({ ...host, home }, file)).replacedKeptAt)).toBe(true);
});
