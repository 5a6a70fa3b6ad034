import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { copyIfDue } from '../../../src/main/features/backup/upkeep';
import { restoreFile } from '../../../src/main/features/backup/restore';
import { removeChecksum } from '../../../src/main/store/backup/checksum';
import { copyPath, keepCopy, listCopies } from '../../../src/main/store/backup/copies';
import { newestSoundCopy } from '../../../src/main/store/backup/damage';
import { writeBackup } from '../../../src/main/store/backup/write-backup';
import { openDatabase } from '../../../src/main/store/database';
import { commandLine } from '../../support/cli';
import { tempFolder } from '../../support/temp-folder';
import { testCore } from '../../support/test-core';

const CAPITAL = '73519';
const REFUSAL = /does not match its checksum.*Nothing was restored/;

async function backedUp() {
  const [core, file] = [testCore(), join(tempFolder(), 'backup.db')];
  core.settings.update({ account: { capital: CAPITAL, currency: 'USD', allowShorts: false } });
  await writeBackup(core.host.home, file);
  return { core, file, bytes: readFileSync(file) };
}

const flipped = (bytes: Buffer, at: number) => Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1);
const withChangedDigit = (bytes: Buffer) => flipped(bytes, bytes.indexOf(CAPITAL));

it('refuses a backup with a changed digit, in the window and in a terminal', async () => {
  const { core, file, bytes } = await backedUp();
  const { id } = await core.backups.begin();
  await core.backups.send(id, 0, withChangedDigit(bytes).toString('base64'));
  await expect(core.backups.check(id, 'backup.db')).rejects.toThrow(REFUSAL);
  await expect(core.backups.restore(id)).rejects.toThrow(REFUSAL);

  const cli = commandLine();
  await cli.json('restore', file);
  await cli.json('backup', file, '--force');
  writeFileSync(file, withChangedDigit(readFileSync(file)));
  expect(await cli.run('restore', file)).toMatchObject({ code: 2, stderr: expect.stringMatching(REFUSAL) });
});

it('never takes a backup whose checksum is damaged or gone for an older one', async () => {
  const { core, file, bytes } = await backedUp();
  const changed = withChangedDigit(bytes);
  const spoilt = [
    ...[68, 71, bytes.length - 48, bytes.length - 33, bytes.length - 1].map((at) => flipped(bytes, at)),
    Buffer.from(changed).fill(0, 68, 72),
    Buffer.from(changed).fill(0, bytes.length - 48),
    changed.subarray(0, -48),
    changed.subarray(0, -1),
    Buffer.concat([changed, Buffer.alloc(512)]),
  ];
  for (const damaged of spoilt) {
    writeFileSync(file, damaged);
    await expect(restoreFile(core.host, file)).rejects.toThrow(REFUSAL);
  }
});

it('restores a backup that has no checksum, and ignores a log beside one that has', async () => {
  const { core, file } = await backedUp();
  const [older, there] = [`${file}.older`, testCore()];
  copyFileSync(file, older);
  removeChecksum(older);
  const capitalFrom = async (path: string) => {
    const home = tempFolder();
    await restoreFile({ ...there.host, home }, path);
    return testCore({ home }).settings.get().account.capital;
  };
  expect(await capitalFrom(older)).toBe(CAPITAL);

  core.settings.update({ account: { capital: '1', currency: 'USD', allowShorts: false } });
  copyFileSync(`${core.database.name}-wal`, `${file}-wal`);
  expect(await capitalFrom(file)).toBe(CAPITAL);
});

it('neither offers nor restores an automatic copy with a changed digit', async () => {
  const { core } = await backedUp();
  const { home, clock } = core.host;
  await copyIfDue(home, clock, new AbortController().signal);
  keepCopy(home, 'before-update');
  expect(listCopies(home)).toHaveLength(2);
  for (const copy of listCopies(home)) {
    expect(newestSoundCopy(home)).toBeDefined();
    writeFileSync(copyPath(home, copy), withChangedDigit(readFileSync(copyPath(home, copy))));
    await expect(core.backups.restore((await core.backups.begin(copy.name)).id)).rejects.toThrow(REFUSAL);
  }
  expect(newestSoundCopy(home)).toBeUndefined();
});

it('is still an SQLite file, which can be moved into a data folder, used, and restored from there', async () => {
  const { core, file } = await backedUp();
  const plain = new Sqlite(file, { readonly: true });
  expect(plain.pragma('integrity_check', { simple: true })).toBe('ok');
  plain.close();

  const home = tempFolder();
  copyFileSync(file, join(home, 'rostrum.db'));
  openDatabase(home).exec(`INSERT INTO settings VALUES ('language', '"Korean"')`).close();
  const restoredTo = tempFolder();
  await restoreFile({ ...core.host, home: restoredTo }, join(home, 'rostrum.db'));
  expect(testCore({ home: restoredTo }).settings.get()).toMatchObject({
    language: 'Korean',
    account: { capital: CAPITAL },
  });
});
