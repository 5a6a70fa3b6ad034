import { describe, expect, it } from 'vitest';
import { labelOf } from '../../../../src/shared/backtest/wording';
import { FAULTS } from '../../../support/model-server';
import { panelReply, roleOf, startPanel } from '../../../support/scripted-panel';
import { testCore } from '../../../support/test-core';
import { assetOf, backtestToEnd, debateOf, linesOf, readBack } from './support';

const isPlain = (body) => body.messages[0].content.startsWith('You decide alone');
const truthful = (body) => (isPlain(body) ? '{"reason":"It is dear.","action":"sell"}' : panelReply(body));

async function rig(reply: (body, index) => any = truthful, limits = {}) {
  const [core, model] = [testCore(), await startPanel({ reply })];
  const prices = [{ provider: 'custom', model: 'stand-in', input: '1', output: '1', asOf: '2024-01-01' }];
  const setLimits = (more) =>
    core.settings.update({ limits: { ...core.settings.get().limits, prices, ...more } });
  setLimits(limits);
  // Four debates, of two statements and three ballots each.
  const request = { assets: [assetOf('AAA-USDT.csv')], every: 40, rounds: 1, ...model.seated };
  const sent = () => model.requests.map(({ body }) => JSON.stringify(body.messages));
  return { core, model, request, sent, setLimits };
}

describe('a backtest with a model', () => {
  it('is estimated for free, labelled, and compared with one plain call', async () => {
    const { core, model, request } = await rig();
    const { plan } = await core.backtests.prepare({ ...request, plainCall: true });
    expect(plan.estimate).toMatchObject({ calls: 24 });
    expect((await core.backtests.prepare({ ...request, every: undefined })).plan.assets[0].every).toBe(7);
    expect(model.requests).toEqual([]);

    const run = await backtestToEnd(core, { ...request, plainCall: true });
    expect(labelOf(run)).toBe('replayed with a model, which may remember what happened');
    expect(run).toMatchObject({
      status: 'done',
      usage: { calls: 24 },
      headline: { decisions: 4, failed: 0 },
    });
    expect(run.usage.costUsd).toBeCloseTo(Number(core.models.spending().todayUsd), 9);
    expect(run.usage.costUsd).toBeLessThan(plan.estimate.costUsd);
    const plain = run.report.scorecard.baselines.find(({ name }) => name === 'plain');
    expect(plain.hitRate).toMatchObject({
      count: 4,
      hits: run.rows.filter(({ change }) => change < 0).length,
    });

    const debate = await debateOf(core, run.id, run.rows[1]);
    expect(debate).toMatchObject({
      warning: null,
      usage: { calls: 6 },
      verdict: { action: run.rows[1].verdict },
    });
    expect(debate.rounds[0].statements[0].model).toBe('stand-in');
    expect([model.requests.length, core.log.list()]).toEqual([24, []]);
  });

  it('stops at its budget, and resumes without paying twice', async () => {
    const { core, request, sent } = await rig();
    const stopped = await backtestToEnd(core, { ...request, budgetUsd: '0.015', fresh: true });
    expect(stopped).toMatchObject({
      status: 'stopped',
      problem: expect.stringContaining('budget of $0.015'),
    });
    expect(stopped.decided).toBeGreaterThan(0);
    expect(Number(core.models.spending().todayUsd)).toBeLessThanOrEqual(0.015);

    core.backtests.resume({ id: stopped.id });
    expect(await readBack(core, stopped.id)).toMatchObject({
      status: 'stopped',
      usage: { calls: stopped.usage.calls },
    });
    core.backtests.resume({ id: stopped.id, budgetUsd: '1' });
    expect(await readBack(core, stopped.id)).toMatchObject({
      status: 'done',
      usage: { calls: 20 },
      headline: { failed: 0 },
    });
    expect([sent().length, new Set(sent()).size]).toEqual([20, 20]);
  });

  it.each([
    ['dayUsd', 'a day'],
    ['debateUsd', 'a debate'],
  ])('keeps to the cap %s however large the budget', async (cap, period) => {
    const { core, request, sent, setLimits } = await rig(truthful, { [cap]: '0.009' });
    const stopped = await backtestToEnd(core, { ...request, budgetUsd: '10' });
    expect(stopped).toMatchObject({
      status: 'stopped',
      decided: 0,
      problem: expect.stringContaining(`$0.009 ${period}`),
    });
    expect(stopped.usage.calls).toBeGreaterThan(0);
    setLimits({ [cap]: null });
    core.backtests.resume({ id: stopped.id });
    expect([(await readBack(core, stopped.id)).status, sent().length]).toEqual(['done', 20]);
  });

  it('counts a debate with no verdict as failed, and stops when the model is gone', async () => {
    const onDay = (body, date) => body.messages[0].content.includes(`Today is ${date}`);
    const { core, request } = await rig((body) =>
      onDay(body, '2023-04-10') && roleOf(body) === 'bear'
        ? 'Hm.'
        : onDay(body, '2023-06-29')
          ? FAULTS.noCredit()
          : truthful(body),
    );
    const { id, status, rows } = await backtestToEnd(core, request);
    expect([status, rows.length]).toEqual(['stopped', 3]);
    expect((await linesOf(core, id))[1]).toMatchObject({ action: null, plan: null, odds: null });
    expect(rows[1]).toMatchObject({ verdict: null, result: 'failed', failure: expect.any(String) });

    const { headline, report } = await backtestToEnd(core, { ...request, to: '2023-06-20' });
    expect([headline.decisions, headline.failed, report.scorecard.verdicts]).toEqual([3, 1, 2]);
  });

  it('tells a blind model neither the name nor the date, in the plain call either', async () => {
    const { core, request, sent } = await rig();
    expect((await backtestToEnd(core, { ...request, blind: true, plainCall: true })).status).toBe('done');
    expect(
      sent()
        .join()
        .match(/.{0,60}(AAA|2023-).{0,40}/g),
    ).toBeNull();
  });

  it("stops a model of unknown price at the day's tokens, as its estimate said, and resumes", async () => {
    const { core, request, sent, setLimits } = await rig(truthful, { prices: [], dayTokens: 20_000 });
    const { plan } = await core.backtests.prepare(request);
    expect(plan.estimate.stoppedBy).toMatchObject({ period: 'day', unit: 'tokens' });
    const stopped = await backtestToEnd(core, request);
    expect(stopped.problem).toContain('The cap of 20,000 tokens a day is reached');
    expect(stopped.decided).toBeGreaterThan(0);
    expect(core.models.spending().todayTokens).toBeLessThanOrEqual(20_000);
    expect(() => core.backtests.resume({ id: stopped.id, budgetUsd: '1' })).toThrow("can't be kept");

    setLimits({ prices: [], dayTokens: 1_000_000 });
    core.backtests.resume({ id: stopped.id });
    expect(await core.backtests.ended(stopped.id)).toMatchObject({ status: 'done', decided: 4 });
    expect(new Set(sent()).size).toBe(sent().length);
  });

  it('refuses a budget that an unknown price would make meaningless', async () => {
    const { core, request } = await rig();
    const model = { provider: 'openai' as const, baseUrl: request.panel.model.baseUrl, model: 'unpriced' };
    const unpriced = { ...request, panel: { model, seats: {} }, budgetUsd: '1' };
    await expect(core.backtests.prepare(unpriced)).rejects.toThrow('price is unknown');
  });
});
