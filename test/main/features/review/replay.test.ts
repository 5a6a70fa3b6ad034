import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { callsOfTurn, describeResult } from '../../../../src/shared/review/calls';
import { replaySteps, sessionAt } from '../../../../src/shared/review/steps';
import { RULES_PANEL } from '../../../../src/shared/debate/seats';
import { harvestReply, harvestToEnd, manyLosers, onList } from '../../../support/harvest';
import { FAULTS } from '../../../support/model-server';
import { startPanel } from '../../../support/scripted-panel';
import { tempFolder } from '../../../support/temp-folder';
import { debateToEnd, testCore, untilEnded } from '../../../support/test-core';
import { AUDIT, COIN, STOCK, withModel } from './sessions';

function replayOf(core, id: string) {
  const events = core.review.events(id);
  return replaySteps(events).map((step) => ({
    label: step.label,
    session: sessionAt(id, events, step) as any,
  }));
}

describe('a replay', () => {
  it.each([
    ['bull-bear', ['Dossier', 'Round 1', 'Round 2', 'Jury', 'Verdict']],
    ['war-room', ['Dossier', 'Round 1', 'Round 2', 'Verdict']],
  ])('of %s holds back every verdict until the last step', async (format, labels) => {
    const { core, debate } = await withModel();
    const session = await debate({ ...STOCK, format, rounds: 2 });
    const steps = replayOf(core, session.id);
    expect(steps.map(({ label }) => label)).toEqual(labels);
    expect(steps.slice(0, 3).map((step) => step.session.rounds.length)).toEqual([0, 1, 2]);
    for (const step of steps.slice(0, -1))
      expect(step.session).toMatchObject({ verdict: null, rulesVerdict: null, chair: null });
    expect(steps.at(-1)?.session).toEqual(session);
  });

  it('shows a failure that resuming wiped', async () => {
    const { core, debate } = await withModel((turn) => (turn === 'bear1' ? 'Hm.' : undefined));
    const { id } = await debate({ rounds: 2 });
    core.debates.resume({ id, panel: RULES_PANEL });
    await untilEnded(core, id);
    const steps = replayOf(core, id);
    expect(steps.map(({ label }) => label).join()).toBe(
      'Dossier,Round 1,Failed,Round 1 (resumed),Round 2,Jury,Verdict',
    );
    const bearAt = (step: number) => steps[step].session.rounds[0].statements[1].status;
    expect([bearAt(2), bearAt(3)]).toEqual(['failed', 'spoke']);
  });

  it('takes every session of a database from before replays', () => {
    const file = readFileSync(join(import.meta.dirname, '../../store/released/format-7.json.gz'));
    const { sql, sessions } = JSON.parse(gunzipSync(file).toString());
    const home = tempFolder();
    new Sqlite(join(home, 'rostrum.db')).exec(sql).close();
    const core = testCore({ home });
    for (const session of sessions) {
      expect(replayOf(core, session.id).at(-1)?.session.status).toBe(session.status);
      expect(core.review.analyse(session.id).rounds).toHaveLength((session.audit ?? session).rounds.length);
    }
    const listed = sessions.flatMap(({ id }) => core.review.calls(id));
    expect(listed).toHaveLength(core.database.prepare('SELECT * FROM model_replies').all().length);
    expect(listed[0]).toMatchObject({ seat: null, answered: true });
  });

  it('steps through an audit file', () => {
    const core = testCore();
    const steps = replayOf(core, core.harvestRecords.import(AUDIT));
    expect(steps.map(({ session }) => session.audit.rounds.length)).toEqual([0, 1, 2, 2]);
  });

  it('marks on the chart no verdict that was given later', async () => {
    const core = testCore();
    const [first, second] = [await debateToEnd(core, COIN), await debateToEnd(core, COIN)];
    expect(core.review.chart(first.id).verdicts).toEqual([]);
    expect(core.review.chart(second.id).verdicts).toMatchObject([{ id: first.id }]);
  });
});

describe("a turn's calls", () => {
  const BEAR = { seat: 'bear', round: 1, model: 'stand-in' };

  it('are those sent, in order: a failure, a faulty reply and its repair', async () => {
    const script = [FAULTS.throttled(0), 'No JSON here.'];
    const { core, model, debate } = await withModel((turn) =>
      turn === 'bear1' ? script.shift() : undefined,
    );
    const { id } = await debate({ rounds: 1 });
    const calls = callsOfTurn(core.review.calls(id), BEAR);
    expect(calls.map(describeResult)).toEqual([
      'Request: no reply',
      'Request: reply rejected',
      'Repair: reply used',
    ]);
    expect(calls.map(({ system, user }) => `${system}\n${user}`)).toEqual(model.prompts('bear', 1));
    expect(calls[1].reply).toBe('No JSON here.');
  });

  it('include a reused reply, and are all listed where no turn was kept', async () => {
    const { core, debate } = await withModel();
    await debate({ rounds: 1 });
    const { id } = await debate({ rounds: 1 });
    expect(callsOfTurn(core.review.calls(id), BEAR)).toMatchObject([{ fromStore: true, seat: 'bear' }]);
    core.database.exec('UPDATE model_replies SET seat = NULL, round = NULL');
    expect(callsOfTurn(core.review.calls(id), BEAR)).toHaveLength(6);
    expect(callsOfTurn(core.review.calls(id), { ...BEAR, model: null })).toEqual([]);
  });

  it("are those of the position's own batch in a harvest debate", async () => {
    const model = await startPanel({ reply: (body) => harvestReply(body) });
    const core = testCore();
    const { id } = await harvestToEnd(core, { ...onList(manyLosers(40)), ...model.seated });
    const turn = { seat: 'TaxOptimizer', round: 1, model: 'stand-in' };
    expect(callsOfTurn(core.review.calls(id), turn).length).toBeGreaterThan(1);
    expect(callsOfTurn(core.review.calls(id), { ...turn, symbol: 'S3X' })).toMatchObject([
      { reply: expect.stringContaining('"S3X"') },
    ]);
  });
});
