import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Decimal } from 'decimal.js';
import { expect, it } from 'vitest';
import { restoreFile } from '../../../src/main/features/backup/restore';
import type { Core } from '../../../src/main/app/core';
import { insertReservation, settleCharge } from '../../../src/main/models/money/charges';
import { reserveCharge, spentThisMonth } from '../../../src/main/sources/social/charges';
import { keepCopy } from '../../../src/main/store/backup/copies';
import { writeBackup } from '../../../src/main/store/backup/write-backup';
import { startPanel } from '../../support/scripted-panel';
import { tempFolder } from '../../support/temp-folder';
import { debateToEnd, onGenerated, testCore } from '../../support/test-core';

const NOW = '2025-03-05T10:30:00Z';
const WORST_CASE = { promptTokens: 9000, completionTokens: 9000, nanoUsd: 9e9 };

const reserve = (core: Core, sessionId = 'a') =>
  insertReservation(core as never, {
    sessionId,
    provider: 'custom',
    address: 'x',
    model: 'm',
    ...WORST_CASE,
  });

const settle = (core: Core, id: number, usd: number | null) =>
  settleCharge(core as never, id, {
    state: 'answered',
    durationMs: 1,
    promptTokens: 100,
    completionTokens: 10,
    nanoUsd: usd && usd * 1e9,
  });

/** The clock stands still, so every charge is of one millisecond. */
function spend(core: Core, usd: number, sessionId?: string) {
  settle(core, reserve(core, sessionId), usd);
  settle(core, reserve(core, sessionId), null);
  reserveCharge(core, 'x', new Decimal(usd).div(10), '1000');
}

const spent = (core: Core) => ({
  usd: core.models.spending().monthUsd,
  tokens: core.database
    .prepare('SELECT total(prompt_tokens + completion_tokens) FROM model_charges')
    .pluck()
    .get(),
  x: spentThisMonth(core, 'x').toFixed(),
});

async function backupOf(core: Core) {
  const file = join(tempFolder(), 'backup.db');
  await writeBackup(core.host.home, file);
  return file;
}

async function restore({ backups }: Core, file: string) {
  const { id } = await backups.begin();
  await backups.send(id, 0, readFileSync(file, 'base64'));
  return backups.restore(id);
}

it('keeps dollars, tokens and X charges, once each, through restores back and forth', async () => {
  const core = testCore({ now: NOW });
  spend(core, 1);
  const older = await backupOf(core);
  spend(core, 2);
  const newer = await backupOf(core);
  for (const file of [older, older, newer]) {
    await restore(core, file);
    expect(spent(core)).toEqual({ usd: '3', tokens: 440, x: '0.3' });
  }
  await restore(core, older);
  spend(core, 4);
  await restore(core, newer);
  expect(spent(core)).toEqual({ usd: '7', tokens: 660, x: '0.7' });
});

it('counts a call that was in flight during the backup as it ended', async () => {
  const core = testCore({ now: NOW });
  const [refused, answered] = [reserve(core), reserve(core)];
  const file = await backupOf(core);
  settleCharge(core as never, refused, null);
  settle(core, answered, 1);
  const inFlight = reserve(core, 'b');
  await restore(core, file);
  settle(core, inFlight, 2);
  expect(spent(core)).toMatchObject({ usd: '3', tokens: 220 });
});

it("adds another machine's charges, and each reply keeps its own", async () => {
  const [here, there, model] = [testCore(), testCore(), await startPanel()];
  const { id } = await debateToEnd(there, { ...onGenerated('BTC/USDT'), rounds: 1, ...model.seated });
  spend(here, 1);
  const file = await backupOf(there);
  const tokens = Number(spent(there).tokens) + 220;
  for (let times = 0; times < 2; times++) {
    await restore(here, file);
    expect(spent(here)).toEqual({ usd: '1', tokens, x: '0.1' });
    expect(here.models.sentCalls(id)).toEqual(there.models.sentCalls(id));
  }
});

it.each([
  ['whose other tables are damaged, from itself', false, { usd: '7', tokens: 660, x: '0.7' }],
  ['that cannot be read, from its last copy', true, { usd: '3', tokens: 440, x: '0.3' }],
])('keeps the spending of a database %s', async (_, isUnreadable, expected) => {
  const [core, home] = [testCore({ now: NOW }), tempFolder()];
  const path = join(home, 'rostrum.db');
  const copyOver = () => {
    core.database.pragma('wal_checkpoint(TRUNCATE)');
    copyFileSync(core.database.name, path);
  };
  spend(core, 1);
  const file = await backupOf(core);
  spend(core, 2);
  copyOver();
  keepCopy(home, 'daily');
  spend(core, 4);
  copyOver();
  const page = core.database
    .prepare("SELECT rootpage FROM sqlite_schema WHERE name = 'events'")
    .pluck()
    .get();
  const at = isUnreadable ? 0 : (Number(page) - 1) * 4096;
  writeFileSync(path, readFileSync(path).fill(7, at, at + 4096));

  expect((await restoreFile({ ...core.host, home }, file)).replacedKeptAt).toMatch(/damaged-/);
  expect(spent(testCore({ home, now: NOW }))).toEqual(expected);
});
