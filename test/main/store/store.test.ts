import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { openDatabase } from '../../../src/main/store/database';
import { Leases } from '../../../src/main/store/leases';
import { migrate } from '../../../src/main/store/migrate';
import { manualClock } from '../../support/manual-clock';
import { tempFolder } from '../../support/temp-folder';
import { testCore } from '../../support/test-core';

describe('migrations', () => {
  const first = "CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('kept')";

  it('apply only what is new, and keep the rows', () => {
    const database = new Sqlite(':memory:');
    migrate(database, [first]);
    migrate(database, [first, 'ALTER TABLE notes ADD COLUMN tag TEXT']);
    expect(database.prepare('SELECT * FROM notes').all()).toEqual([{ text: 'kept', tag: null }]);
  });

  it('change nothing when one of them fails', () => {
    const database = new Sqlite(':memory:');
    migrate(database, [first]);
    expect(() => migrate(database, [first, 'DELETE FROM notes', 'NOT SQL'])).toThrow(/syntax/);
    expect([
      database.pragma('user_version', { simple: true }),
      database.prepare('SELECT * FROM notes').all(),
    ]).toEqual([1, [{ text: 'kept' }]]);
  });
});

it('lets one holder have a lease until it expires', () => {
  const [database, clock] = [openDatabase(tempFolder()), manualClock('2025-01-01')];
  const [one, other] = [new Leases(database, clock), new Leases(database, clock)];
  expect([one.take('work'), other.take('work')]).toEqual([true, false]);
  clock.advance(61_000);
  expect([other.take('work'), one.renew('work')]).toEqual([true, false]);
  database.close();
});

it("counts an expired lease as alive on another thread of its holder's process, until it is released", () => {
  const [database, clock] = [openDatabase(tempFolder()), manualClock('2025-01-01')];
  const [main, worker] = [new Leases(database, clock, 'first'), new Leases(database, clock, 'first')];
  // It has the same pid, as after the restart of a container.
  const restarted = new Leases(database, clock, 'second');
  main.take('work');
  clock.advance(3_600_000);
  expect([worker.isLive('work'), worker.isMine('work'), worker.take('work')]).toEqual([true, false, false]);
  expect(restarted.isLive('work')).toBe(false);
  main.release('work');
  expect(worker.take('work')).toBe(true);
  database.close();
});

it('keeps a standing lease for its holder, and lets another take it only once it has lapsed', () => {
  const [database, clock] = [openDatabase(tempFolder()), manualClock('2025-01-01')];
  const [one, other] = [new Leases(database, clock), new Leases(database, clock)];
  for (let beat = 0; beat < 3; beat++) {
    expect([one.keep('duty'), other.keep('duty')]).toEqual([true, false]);
    clock.advance(40_000);
  }
  clock.advance(21_000);
  expect([other.keep('duty'), one.keep('duty')]).toEqual([true, false]);
  database.close();
});

it('renews the lease of running work, hears a stop from elsewhere, and gives the lease up', async () => {
  const [database, clock] = [openDatabase(tempFolder()), manualClock('2025-01-01')];
  const [one, other] = [new Leases(database, clock), new Leases(database, clock)];
  one.take('work');
  const run = one.hold('work', (signal) => once(signal, 'abort').then(() => {}));
  for (let beat = 0; beat < 4; beat++) {
    clock.advance(30_000);
    await setImmediate();
    expect(other.take('work')).toBe(false);
  }
  expect(one.writeAsHolder('work', () => 'written')).toBe('written');

  other.requestStop('work');
  clock.advance(500);
  await run.finished;
  expect(other.take('work')).toBe(true);
  expect(() => one.writeAsHolder('work', () => 'written')).toThrow(/taken it over/);
  database.close();
});

it('shares settings between engines, section by section', () => {
  const one = testCore();
  const other = testCore({ home: one.host.home });
  one.settings.update({ language: 'Korean' });
  other.settings.update({ rules: { ...other.settings.get().rules, assetCap: 10 } });
  expect(one.settings.get()).toMatchObject({ language: 'Korean', rules: { assetCap: 10, lossPerTrade: 2 } });
});
