import { copyFileSync, existsSync, readFileSync, readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { restoreFile } from '../../../../src/main/features/backup/restore';
import type { Core } from '../../../../src/main/app/core';
import { removeChecksum } from '../../../../src/main/store/backup/checksum';
import { keepCopy, listCopies } from '../../../../src/main/store/backup/copies';
import { writeBackup } from '../../../../src/main/store/backup/write-backup';
import { openDatabase } from '../../../../src/main/store/database';
import { commandLine } from '../../../support/cli';
import { startPanel } from '../../../support/scripted-panel';
import { tempFolder } from '../../../support/temp-folder';
import { debateToEnd, onGenerated, testCore } from '../../../support/test-core';

function dump(path: string) {
  const database = new Sqlite(path);
  const schema = database.prepare<[], any>('SELECT type, name, sql FROM sqlite_schema ORDER BY name').all();
  const rows = (name: string) =>
    database
      .prepare(`SELECT * FROM "${name}"`)
      .all()
      .map((row) => JSON.stringify(row))
      .sort();
  const all = schema.map((entry) => [entry, entry.type === 'table' && rows(entry.name)]);
  const health = database.pragma('integrity_check', { simple: true });
  database.close();
  return { all, health };
}

function releasedAt(path: string) {
  const released = JSON.parse(
    gunzipSync(readFileSync(join(import.meta.dirname, '../../store/released/format-7.json.gz'))).toString(),
  );
  new Sqlite(path).exec(released.sql).close();
  return released.sessions;
}

async function backedUp() {
  const [core, file] = [testCore(), join(tempFolder(), 'backup.db')];
  const { id } = await debateToEnd(core, onGenerated('BTC/USDT'));
  core.library.journals.write(id, { tags: ['kept'], note: 'quokka', did: '' });
  core.library.index.step(true);
  await writeBackup(core.host.home, file);
  return { core, file, id };
}

async function restoreInApp({ backups }: Core, file: string) {
  const { id } = await backups.begin();
  await backups.send(id, 0, readFileSync(file, 'base64'));
  return backups.restore(id);
}

describe('restore', () => {
  it('gives an equal database, keeps what it replaces, and the app goes on', async () => {
    const { core, file, id } = await backedUp();
    const before = dump(file);
    core.library.journals.write(id, { tags: [], note: 'wombat', did: '' });
    await debateToEnd(core, onGenerated('ETH/USDT'));
    expect(core.library.page({ text: 'wombat' }).items).toHaveLength(1);
    const replaced = dump(core.database.name);

    const { replacedKeptAt } = await restoreInApp(core, file);
    expect([dump(core.database.name), dump(replacedKeptAt)]).toEqual([before, replaced]);
    await debateToEnd(core, onGenerated('SOL/USDT'));
    const found = ['quokka', 'wombat', 'SOL/USDT'].map((text) => core.library.page({ text }).items.length);
    expect([found, dump(core.database.name).health]).toEqual([[1, 0, 1], 'ok']);
  });

  it('refuses a bad file whole, with the reason', async () => {
    const { core, file } = await backedUp();
    const [bad, before] = [`${file}.bad`, dump(core.database.name)];
    const altered = (sql: string) => () => {
      removeChecksum(bad);
      new Sqlite(bad).exec(sql).close();
    };
    const faults: [RegExp, () => unknown][] = [
      [/not a Rostrum backup/, () => writeFileSync(bad, 'date,close')],
      [/not a Rostrum backup/, altered('PRAGMA user_version = 0')],
      [/cut short/, () => truncateSync(bad, 50_000)],
      [/damaged/, () => writeFileSync(bad, readFileSync(bad).fill(7, 8192, 20_000))],
      [
        /damaged \((?!it has changed)/,
        () => (removeChecksum(bad), writeFileSync(bad, readFileSync(bad).fill(7, 8192, 20_000))),
      ],
      [/newer version/, altered('PRAGMA user_version = 999')],
      [/table extra, which is not/, altered('CREATE TABLE extra (a)')],
      [
        /trigger t, which is not/,
        altered('CREATE TRIGGER t AFTER INSERT ON events BEGIN DELETE FROM settings; END'),
      ],
      [/table settings altered/, altered('ALTER TABLE settings ADD COLUMN more TEXT')],
      [/lacks the table leases/, altered('DROP TABLE leases')],
      [/settings cannot be read/, altered("INSERT OR REPLACE INTO settings VALUES ('language', '{')")],
    ];
    for (const [reason, spoil] of faults) {
      copyFileSync(file, bad);
      spoil();
      await expect(restoreFile(core.host, bad)).rejects.toMatchObject({
        kind: 'bad-input',
        message: expect.stringMatching(reason),
      });
    }
    expect([dump(core.database.name), readdirSync(join(core.host.home, 'transfers'))]).toEqual([before, []]);
  });

  it('is refused while a debate runs or another engine is open, and leaves both able to write', async () => {
    const { core, file } = await backedUp();
    const model = await startPanel({ delayMs: 60_000 });
    const id = core.debates.start(
      await core.debates.prepare({ ...onGenerated('ETH/USDT'), ...model.seated }),
    );
    await expect(restoreInApp(core, file)).rejects.toThrow(/A debate is running/);
    await core.debates.stop(id);
    const other = testCore({ home: core.host.home });
    await expect(restoreInApp(core, file)).rejects.toThrow(/Another Rostrum/);
    await expect(restoreFile(core.host, file)).rejects.toThrow(/Another Rostrum/);
    core.library.bin.put([id]);
    other.library.bin.restore([id]);
    expect(core.sessions.list()).toHaveLength(2);
  });

  it('migrates an older backup, whose sessions can then be searched', async () => {
    const [core, file] = [testCore(), join(tempFolder(), 'old.db')];
    const sessions = releasedAt(file);
    await restoreInApp(core, file);
    expect(core.sessions.list().map(({ id }) => core.sessions.readAny(id))).toMatchObject(sessions);
    for (const { id, symbol } of core.sessions.list()) {
      expect(core.library.page({ text: symbol }).items).toContainEqual(expect.objectContaining({ id }));
    }
  });
});

it('backs up one moment while another connection keeps writing', async () => {
  const [core, file] = [testCore(), join(tempFolder(), 'backup.db')];
  core.database.exec("INSERT INTO candle_sets VALUES ('large', zeroblob(15000000))");
  const before = core.settings.update({ language: 'Korean' });
  let [writes, done] = [0, false];
  const writing = writeBackup(core.host.home, file).finally(() => (done = true));
  while (!done) {
    core.settings.update({ language: writes++ % 2 ? 'Hindi' : 'Thai' });
    await new Promise(setImmediate);
  }
  await writing;
  const copy = new Sqlite(file);
  expect(copy.prepare("SELECT json ->> '$' FROM settings WHERE key = 'language'").pluck().get()).toBe(
    before.language,
  );
  expect(writes).toBeGreaterThan(2);
  copy.close();
});

describe('the copy before a migration', () => {
  it('is made once when two commands start together', async () => {
    const home = tempFolder();
    releasedAt(join(home, 'rostrum.db'));
    const [before, cli] = [dump(join(home, 'rostrum.db')), commandLine({ env: { ROSTRUM_HOME: home } })];
    const runs = await Promise.all([cli.run('sessions', 'list'), cli.run('sessions', 'list')]);
    expect(runs).toMatchObject([{ code: 0 }, { code: 0 }]);
    expect(listCopies(home).map(({ name }) => dump(join(home, 'copies', name)))).toEqual([before]);
    const last = [1, 2, 3, 4].map(() => keepCopy(home, 'before-update')).at(-1);
    expect([listCopies(home).length, existsSync(last)]).toEqual([3, true]);
  });

  it("stops the migration if it can't be made", () => {
    const home = tempFolder();
    releasedAt(join(home, 'rostrum.db'));
    const before = dump(join(home, 'rostrum.db'));
    writeFileSync(join(home, 'copies'), '');
    expect(() => openDatabase(home)).toThrow(/could not write the copy.*Nothing was changed/);
    expect(dump(join(home, 'rostrum.db'))).toEqual(before);
  });
});

it('from the command line: annotates, backs up without overwriting, and mends a damaged database', async () => {
  const cli = commandLine();
  const [{ id }, file] = [await cli.json('demo'), cli.write('backup.db', 'precious')];
  await cli.run('sessions', 'note', id, '--did', '삼성전자를 샀다');
  expect([(await cli.run('backup', file)).code, readFileSync(file, 'utf8')]).toEqual([2, 'precious']);
  await cli.json('backup', file, '--force');
  await cli.json('sessions', 'delete', id);
  const { replacedKeptAt: copy } = await cli.json('restore', file);

  writeFileSync(join(cli.home, 'rostrum.db'), 'damaged');
  expect(await cli.run('sessions', 'list')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`rostrum restore "${copy}"`),
  });
  const { replacedKeptAt } = await cli.json('restore', file);
  expect(readFileSync(replacedKeptAt, 'utf8')).toBe('damaged');
  expect(await cli.json('sessions', 'search', '전자', '--symbol', 'aapl')).toMatchObject([
    { id, symbol: 'AAPL' },
  ]);
});

it.each([
  ['cut short', (path: string) => truncateSync(path, 20_000)],
  ['overwritten far in', (path: string) => writeFileSync(path, readFileSync(path).fill(7, 16_384, 40_000))],
])('restores over a database that is %s, and keeps that', async (_, spoil) => {
  const [{ core, file }, home] = [await backedUp(), tempFolder()];
  const path = join(home, 'rostrum.db');
  copyFileSync(file, path);
  openDatabase(home).close();
  spoil(path);
  const damaged = readFileSync(path);
  const { replacedKeptAt } = await restoreFile({ ...core.host, home }, file);
  expect([readFileSync(replacedKeptAt).equals(damaged), dump(path)]).toEqual([true, dump(file)]);
});
