import { describe, expect, it } from 'vitest';
import { RULES_PANEL } from '../../../../src/shared/debate/seats';
import { DAY_MS, MINUTE_MS } from '../../../../src/shared/time';
import { httpError } from '../../../support/model-server';
import { panelReply, roleOf, startPanel } from '../../../support/scripted-panel';
import { onGenerated } from '../../../support/test-core';
import { bars, keepOnly, watchRig } from './rig';

async function withModel({ reply = (body) => panelReply(body) as any, watch = {}, limits = {} } = {}) {
  const model = await startPanel({ reply });
  const rig = await watchRig('2026-06-01T12:00Z');
  const { core } = rig;
  const settings = core.settings.get();
  core.settings.update({
    panel: model.seated.panel,
    watch: { ...settings.watch, ...watch },
    limits: { ...settings.limits, concurrency: 8, ...limits },
  });
  keepOnly(core, { move: {} });
  const closes = { BTC: [], ETH: [] };
  for (const coin of Object.keys(closes))
    await core.watch.add({ text: `${coin}/USDT`, prices: rig.writePrices(coin, bars()) });
  function jump(coin: string) {
    const last = closes[coin].at(-1) ?? 100;
    closes[coin].push(last, last * 1.2);
    rig.writePrices(coin, bars(closes[coin]));
  }
  const alertOf = async (coin: string) => {
    jump(coin);
    await core.watch.runOnce();
    return core.watch.alerts()[0];
  };
  return { ...rig, model, jump, alertOf };
}

function gate() {
  let open: () => void;
  return { opened: new Promise<void>((resolve) => (open = resolve)), open };
}

describe('a model debates', () => {
  it('only on a trigger, after the cool-down and within the daily count', async () => {
    const { core, model, alertOf, clock } = await withModel({
      watch: { debatesPerDay: 1, coolDownHours: 48 },
    });
    await core.watch.runOnce();
    expect(model.requests).toEqual([]);
    const first = await alertOf('BTC');
    expect(first).toMatchObject({ models: ['stand-in'], note: null });
    expect(core.log.read(first.sessionId)).toMatchObject({ status: 'done', terms: { startedBy: 'watch' } });
    const calls = model.requests.length;
    expect(await alertOf('ETH')).toMatchObject({
      models: [],
      note: expect.stringContaining('limit of 1 model debate a day'),
    });
    clock.advance(DAY_MS);
    expect(await alertOf('BTC')).toMatchObject({
      models: [],
      note: expect.stringContaining('cool-down of 48 hours, which ends at 2026-06-03 12:00 UTC'),
      body: expect.stringContaining('Since the debate of 2023-04-12, by stand-in:'),
    });
    expect(model.requests).toHaveLength(calls);
    clock.advance(DAY_MS);
    expect(await alertOf('BTC')).toMatchObject({
      models: ['stand-in'],
      changes: { facts: expect.any(Array) },
    });
  });

  it('not on battery, and not where it could pass a cap', async () => {
    const prices = [{ provider: 'custom', model: 'stand-in', input: '10', output: '10', asOf: '2026-01-01' }];
    const { core, model, machine, alertOf } = await withModel({ limits: { prices, dayUsd: '0.01' } });
    machine.onBattery = true;
    expect((await alertOf('BTC')).note).toBe('No model debated: local models pause on battery.');
    machine.onBattery = false;
    expect((await alertOf('BTC')).note).toContain('could pass the spending cap of $0.01 a day');
    expect([model.requests, core.watch.status().modelDebatesToday]).toEqual([[], 0]);
  });

  it("not where a model of unknown price could pass the day's tokens", async () => {
    const { model, alertOf } = await withModel({ limits: { dayTokens: 15_000 } });
    expect((await alertOf('BTC')).note).toContain('could pass the spending cap of 15,000 tokens a day');
    expect(model.requests).toEqual([]);
  });

  it("is told beforehand which cap would stop all the symbols' debates", async () => {
    const { core } = await withModel({ limits: { dayTokens: 80_000 } });
    const { debateAll, lists } = core.watch;
    const entries = lists.entries([1, 2]);
    expect((await debateAll.estimate(entries.slice(1))).estimate).toMatchObject({
      calls: 12,
      stoppedBy: null,
    });
    expect((await debateAll.estimate(entries)).estimate).toMatchObject({
      calls: 24,
      stoppedBy: { period: 'day' },
    });
  });

  it('or fails, and the alert still comes with the rule debate', async () => {
    const { core, alertOf } = await withModel({ reply: () => httpError(401, 'Incorrect API key') });
    const alert = await alertOf('BTC');
    expect(alert).toMatchObject({ models: [], note: expect.stringContaining('gave no verdict') });
    expect(core.log.read(alert.sessionId).verdict.action).toBe(alert.action);
    // It began no cool-down.
    expect((await alertOf('BTC')).note).toContain('gave no verdict');
  });

  it('not in a terminal where none was named, and the alert says so', async () => {
    const { core, alertOf } = await withModel();
    core.watch.modelDebates.panel = RULES_PANEL;
    expect((await alertOf('BTC')).note).toContain('started in a terminal without a model');
  });

  it('although the debate that it is compared with is deleted meanwhile', async () => {
    let onRequest = () => {};
    const { core, alertOf } = await withModel({
      watch: { coolDownHours: 0 },
      reply: (body) => (onRequest(), panelReply(body)),
    });
    core.watch.modelDebates.panel = RULES_PANEL;
    const { sessionId } = await alertOf('BTC');
    core.watch.modelDebates.panel = null;
    onRequest = () => void (core.log.has(sessionId) && core.library.bin.put([sessionId]));
    expect(await alertOf('BTC')).toMatchObject({ models: ['stand-in'], note: null, changes: null });
  });

  it("behind the user's own debate, and joins an alert that was in the inbox and sent at once", async () => {
    const { opened, open } = gate();
    const { core, model, machine, jump, goTo, clock } = await withModel({
      reply: (body) => opened.then(() => panelReply(body)),
    });
    const own = core.debates.start(await core.debates.prepare(onGenerated('SOL/USDT')));
    jump('BTC');
    core.watch.start();
    await goTo(clock.now());
    expect(core.watch.status()).toMatchObject({ pending: 1, unread: 1 });
    expect(machine.notices).toHaveLength(1);
    expect(core.watch.alerts()).toMatchObject([
      { models: [], note: expect.stringContaining('will join this alert') },
    ]);
    expect(model.prompts().join()).not.toContain('BTC/USDT');
    open();
    await Array.fromAsync(core.running.watch(own));
    await goTo(clock.now() + MINUTE_MS);
    expect(core.watch.alerts()).toMatchObject([{ models: ['stand-in'], note: null }]);
  });

  it('and the alert is unread and sent again only if the verdict is not that of the rules', async () => {
    const outcomes = new Set<boolean>();
    for (const winner of ['bull', 'bear']) {
      const position = winner === 'bull' ? 90 : 0;
      const { core, machine, jump } = await withModel({
        reply: (body) =>
          panelReply(body, { vote: winner, position, confidence: roleOf(body) === winner ? 0.9 : 0.1 }),
      });
      jump('BTC');
      const [early] = (await core.watch.checkNow([1])).alerts;
      core.watch.markRead();
      await core.watch.runOnce();
      const [joined] = core.watch.alerts();
      const agrees = joined.action === early.action;
      outcomes.add(agrees);
      expect(joined).toMatchObject({ id: early.id, models: ['stand-in'], read: agrees });
      expect(machine.notices).toHaveLength(agrees ? 1 : 2);
    }
    expect(outcomes.size).toBe(2);
  });
});

it('debates all, one after another, after an estimate that asks no model', async () => {
  const { core, model } = await withModel();
  const { debateAll, lists } = core.watch;
  const entries = lists.entries([1, 2]);
  expect(await debateAll.estimate(entries)).toMatchObject({ symbols: 2, estimate: { calls: 24 } });
  expect(model.requests).toEqual([]);
  debateAll.start(entries);
  await expect.poll(() => debateAll.progress.running).toBe(false);
  const shown = lists
    .view()
    .entries.map(({ symbol, lastVerdict }) => ({ symbol, sessionId: lastVerdict.sessionId, message: null }));
  expect(debateAll.progress.done).toEqual(shown);
});

it('says which symbols "Debate all" never tried, and why', async () => {
  const { core, writePrices } = await withModel({ reply: () => httpError(401, 'Incorrect API key') });
  await core.watch.add({ text: 'SOL/USDT', prices: writePrices('SOL', bars()) });
  const { debateAll, lists } = core.watch;
  lists.pause([3]);
  debateAll.start(lists.entries([1, 2, 3]));
  await expect.poll(() => debateAll.progress.running).toBe(false);
  expect(debateAll.progress).toMatchObject({
    done: [{ symbol: 'BTC/USDT', message: expect.stringContaining('key') }],
    untried: [
      { symbol: 'SOL/USDT', message: 'Not tried while paused.' },
      { symbol: 'ETH/USDT', message: expect.stringContaining('what stopped BTC/USDT') },
    ],
  });
});
