import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkTransfer } from '../../src/main/features/backup/jobs';
import { copiesFolder, listCopies } from '../../src/main/store/backup/copies';
import { MIGRATIONS } from '../../src/main/store/migrations';
import { generatedTrades } from '../support/generated-trades';
import { startPanel } from '../support/scripted-panel';
import { asFile, testCore, untilEnded } from '../support/test-core';
import { RELEASED, countOf, expectWhole, valueOf, writeReleased } from './support/database';
import { momentsOf, sabotage, type Moment, type Work } from './support/kill';
import { lostFrom } from './support/shown';

// Each kill starts the command afresh, so all 100 run only on request.
const ALL = Boolean(process.env.ROSTRUM_ALL_KILLS);
const KILLS = ALL ? { debate: 25, import: 25, migration: 25 } : { debate: 4, import: 4, migration: 3 };

type Aftermath = Awaited<ReturnType<typeof sabotage>>;

/** `check` says where the kill landed. Most must land mid-work, or the test would prove little. */
async function expectSafeKills(work: Work, moments: Moment[], check: (run: Aftermath) => Promise<string>) {
  const landings: Record<string, number> = {};
  for (const moment of moments) {
    let run = await sabotage(work, moment);
    // The command can end before a kill from outside reaches it.
    if (!run.wasKilled) run = await sabotage(work, { ...moment, fromOutside: false });
    expect({ ...moment, wasKilled: run.wasKilled }).toMatchObject({ wasKilled: true });
    expectWhole(run.home);
    const landing = await check(run);
    landings[landing] = (landings[landing] ?? 0) + 1;
  }
  if (ALL) console.info(landings);
  const midWork = Object.entries(landings).flatMap(([where, count]) => (where.startsWith('mid') ? count : 0));
  expect(midWork.reduce((sum, count) => sum + count)).toBeGreaterThan(moments.length / 2);
}

// Windows has no SIGKILL to tell a kill by.
describe.skipIf(process.platform === 'win32')('a kill', { timeout: ALL ? 900_000 : 180_000 }, () => {
  it.each(['bull-bear', 'war-room'])('in a %s debate loses nothing shown, and it resumes', async (format) => {
    const model = await startPanel();
    const work: Work = (cli) => [
      'debate',
      'OAK',
      '--prices',
      cli.prices(),
      '--format',
      format,
      ...model.flags,
    ];
    const moments = await momentsOf(work, [/INTO model_charges/, /INTO model_replies/], KILLS.debate);

    await expectSafeKills(work, moments, async ({ home, stdout }) => {
      const inFlight = countOf(home, "model_charges WHERE state = 'reserved'");
      const core = testCore({ home });
      expect(lostFrom(stdout, core)).toBe('');
      const [{ id, status }] = core.sessions.list();
      expect(countOf(home, "model_charges WHERE state = 'reserved'")).toBe(0);
      if (status === 'done') return 'after the verdict';

      expect(status).toBe('failed');
      const kept = core.log.events(id);
      core.debates.resume({ id });
      expect((await untilEnded(core, id)).verdict).not.toBeNull();
      expect(core.log.events(id).slice(0, kept.length)).toEqual(kept);
      return inFlight > 0 ? 'mid-debate, with a call in flight' : 'mid-debate, between calls';
    });
  });

  it('would expose a debate that showed events before storing them', async () => {
    const model = await startPanel();
    const moment = { step: 'shown', occurrence: 5, storesLate: true };
    const { home, stdout } = await sabotage(() => ['demo', ...model.flags], moment);
    expect(lostFrom(stdout, testCore({ home }))).toContain('Round1');
  });

  it('in an import leaves all of its files or none', async () => {
    const files = { 'a.csv': generatedTrades(2500), 'b.csv': generatedTrades(500).replaceAll(',S', ',T') };
    const work: Work = (cli) => [
      'portfolio',
      'import',
      ...Object.entries(files).map(([name, text]) => cli.write(name, text)),
    ];
    const moments = await momentsOf(work, [/INTO portfolio_imports/, /^shown/], KILLS.import);

    await expectSafeKills(work, moments, async ({ home, stdout }) => {
      const stored = () => [countOf(home, 'portfolio_imports'), countOf(home, 'portfolio_rows')];
      const isStored = stdout !== '' || stored()[0] > 0;
      expect(stored()).toEqual(isStored ? [2, 3000] : [0, 0]);
      if (isStored) return 'after the commit';
      await testCore({ home }).portfolio.import(
        Object.entries(files).map(([name, text]) => asFile(name, text)),
      );
      expect(stored()).toEqual([2, 3000]);
      return 'mid-import';
    });
  });

  it('in a migration leaves the old format or the new, with every session', async () => {
    const work: Work = ({ home }) => (writeReleased(home), ['sessions', 'list']);
    // Each new migration changes the seeded draw, so most kills are kept among the changes of the schema.
    const anywhere = Math.floor(KILLS.migration / 3);
    const moments = [
      ...(await momentsOf(work, [/^VACUUM INTO/, /^(CREATE|ALTER) /], KILLS.migration - anywhere)),
      ...(await momentsOf(work, [/^VACUUM INTO/, /^shown/], anywhere)),
    ];

    await expectSafeKills(work, moments, async ({ home }) => {
      const format = valueOf(home, 'PRAGMA user_version');
      expect([7, MIGRATIONS.length]).toContain(format);
      const { sessions, portfolio } = testCore({ home });
      expect(sessions.list().map(({ id }) => sessions.readAny(id))).toMatchObject(RELEASED.sessions);
      expect(portfolio.rows({ symbol: '', page: 0 })).toMatchObject(RELEASED.rows);
      const copies = listCopies(home).map(({ name }) => checkTransfer(join(copiesFolder(home), name), name));
      expect(copies.length).toBeGreaterThan(0);
      for (const copy of copies) expect(copy.sessions).toBe(RELEASED.sessions.length);
      return format === 7 ? 'mid-migration' : 'after the commit';
    });
  });
});
