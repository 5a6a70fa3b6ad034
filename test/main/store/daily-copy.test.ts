import { mkdirSync, readdirSync, rmSync, statfsSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as turn } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { Upkeep } from '../../../src/main/features/backup/upkeep';
import { isSound } from '../../../src/main/store/backup/check-backup';
import { copyPath, listCopies } from '../../../src/main/store/backup/copies';
import { openDatabase } from '../../../src/main/store/database';
import { databasePath, removeDatabase } from '../../../src/main/store/files';
import { HOUR_MS } from '../../../src/shared/time';
import { damageTable, inspect } from '../../faults/support/database';
import { manualClock } from '../../support/manual-clock';
import { testCore } from '../../support/test-core';

async function kept() {
  const [core, clock] = [testCore(), manualClock('2026-03-01T09:00Z')];
  await core.close();
  const { home } = core.host;
  const upkeep = new Upkeep({ ...core.host, clock });
  onTestFinished(() => upkeep.close());
  upkeep.start();
  async function pass(hours: number) {
    for (let hour = 0; hour < hours; hour++) {
      clock.advance(HOUR_MS);
      await turn();
      await upkeep.idle();
      await turn();
    }
  }
  return { home, upkeep, pass, times: () => listCopies(home).map(({ madeAt }) => madeAt.slice(5, 13)) };
}

it('copies the data once a day, and keeps the last two', async () => {
  const { home, pass, times } = await kept();
  await pass(24);
  expect(times()).toEqual(['03-01T10']);
  await pass(25);
  expect(times()).toEqual(['03-03T10', '03-02T10']);
  expect(listCopies(home).map((copy) => isSound(copyPath(home, copy)))).toEqual([true, true]);
  expect(readdirSync(join(home, 'transfers'))).toEqual([]);
});

it('tells of damage once, and lets it displace no sound copy', async () => {
  const { home, upkeep, pass, times } = await kept();
  const told = [];
  upkeep.onDamage = (error) => told.push(error);
  await pass(25);
  damageTable(home, 'events');
  await pass(72);
  expect([times(), told.length, upkeep.health.isDamaged]).toEqual([['03-02T10', '03-01T10'], 1, true]);
});

it('takes rows that a restore would refuse for damage', async () => {
  const { home, upkeep, pass, times } = await kept();
  inspect(home, (database) =>
    database.exec("PRAGMA foreign_keys = OFF; INSERT INTO session_tags VALUES ('lost', 'tag')"),
  );
  await pass(1);
  expect([times(), upkeep.health.copyProblem]).toEqual([
    [],
    expect.stringContaining('rows that are missing'),
  ]);
});

it('keeps the last copy of a database that has gone, however long the empty one is used', async () => {
  const { home, pass, times } = await kept();
  await pass(25);
  removeDatabase(databasePath(home));
  openDatabase(home).close();
  await pass(72);
  expect(times()).toEqual(['03-04T11', '03-03T11', '03-02T10']);
  expect(listCopies(home)[2].reason).toBe('before-empty-start');
});

it('leaves a nearly full disk to the user, and clears away what a killed copy left', async () => {
  const { home, upkeep, pass, times } = await kept();
  await pass(24);
  const left = join(home, 'transfers', 'killed');
  mkdirSync(left);
  utimesSync(left, 0, 0);
  // A sparse file, which takes no room.
  const { blocks, bsize } = statfsSync(home);
  truncateSync(databasePath(home), blocks * bsize);
  await pass(1);
  expect([times(), upkeep.health.copyProblem]).toEqual([
    ['03-01T10'],
    expect.stringContaining('nearly full'),
  ]);
  expect(readdirSync(join(home, 'transfers'))).toEqual([]);
});

it('says why no copy could be made, until one is', async () => {
  const { home, upkeep, pass, times } = await kept();
  writeFileSync(join(home, 'copies'), '');
  await pass(1);
  expect(upkeep.health).toEqual({ isDamaged: false, copyProblem: expect.stringContaining('EEXIST') });
  rmSync(join(home, 'copies'));
  await pass(1);
  expect([upkeep.health.copyProblem, times()]).toEqual([null, ['03-01T11']]);
});
