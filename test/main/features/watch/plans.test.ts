import { describe, expect, it } from 'vitest';
import { debateInMemory } from '../../../../src/main/debate/round-loop';
import { candlesOf } from '../../../../src/main/features/debates/research';
import { DAY_MS } from '../../../../src/shared/time';
import { commandLine } from '../../../support/cli';
import { generatedCandles, toCsv } from '../../../support/generated-candles';
import { asFile, debateToEnd, untilEnded } from '../../../support/test-core';
import { bars, keepOnly, setUpEntry, watchRig } from './rig';

const level = (side, price, action) => ({ side, price, action, timeframe: '1d', basis: { kind: 'range' } });
const BUY = {
  action: 'BUY',
  plan: { entry: 100, stop: 90, target: 120 },
  levels: [level('below', 95, 'HOLD')],
};
const HOLD = { action: 'HOLD', plan: null, levels: [level('above', 105, 'BUY'), level('below', 94, null)] };

/** A watched file whose quiet bars end on 2023-04-10, with every trigger off but the last debate's exits. */
async function setUp() {
  const rig = await watchRig('2023-04-11T01:00Z');
  const { core, clock, writePrices } = rig;
  const { watch } = core;
  keepOnly(core, { exit: {}, level: {} });
  const [{ id }] = await watch.add({ text: 'BTC/USDT', prices: writePrices('p.csv', bars()) });

  /** Stores a debate on these bars, with the given verdict. */
  async function debate(verdict, { candles = bars(), name = 'p.csv', live = false } = {}) {
    const request = { symbol: 'BTC/USDT', file: asFile(name, toCsv(candles)), horizonDays: 10 };
    const { research, sessions } = await core.debates.prepare(request, 'estimate');
    const [opened] = sessions;
    const { events } = await debateInMemory(opened);
    const last = events.pop();
    if (live) {
      const { dossier } = opened;
      dossier.facts = [...dossier.facts, { ...dossier.facts[0], id: 'price.live' }];
      dossier.asOf = '2023-04-11T01:00:00.000Z';
    }
    core.log.create(opened, candlesOf(research), [
      ...events,
      { ...last, verdict: { ...last.verdict, holderStop: undefined, ...verdict } },
    ]);
    return opened.id;
  }
  async function see(candles) {
    clock.advance(Math.max(0, candles.at(-1).closedAt + 1 - clock.now()));
    writePrices('p.csv', candles);
    const { alerts, failed } = await watch.checkNow([id]);
    expect(failed).toEqual([]);
    return alerts;
  }
  const titlesOn = async (then) => (await see(bars(then))).map(({ title }) => title);
  return { ...rig, watch, id, debate, see, titlesOn };
}

const split = (candles) =>
  candles.map((bar) => ({
    ...bar,
    ...Object.fromEntries(['open', 'high', 'low', 'close'].map((key) => [key, bar[key] / 4])),
  }));

describe('a watched plan', () => {
  it('alerts on a close past its level and a touch of its stop, once each, and then ends', async () => {
    const { core, watch, debate, see, titlesOn } = await setUp();
    const sessionId = await debate(BUY);
    await watch.watchPlan(sessionId);
    const dip = { close: 99, low: 93 };
    expect(await titlesOn([dip])).toEqual([]);
    expect(await titlesOn([dip, 94])).toEqual(['BTC/USDT closed below 95.00']);
    await watch.watchPlan(sessionId);
    expect(await titlesOn([dip, 94, 94])).toEqual([]);

    const stopped = [dip, 94, 94, { close: 96, low: 89 }];
    const [alert] = await see(bars(stopped));
    expect(alert.title).toBe('BTC/USDT fell through its stop at 90.00');
    expect(alert.reasons.filter(({ text }) => text.includes('90.00'))).toEqual([
      {
        trigger: 'exit',
        text: 'BTC/USDT fell through its stop at 90.00 on 2023-04-14, to 89.00. That ends the BUY of 2023-04-10.',
        plan: { sessionId, title: alert.title },
      },
    ]);
    expect(core.log.read(alert.sessionId).dossier.turningPoints).toBeDefined();
    expect(core.log.read(alert.sessionId).dossier.baseRates).toBeDefined();
    expect(watch.lists.view().entries[0].changed.text).toBe('fell through its stop at 90.00');
    expect((await titlesOn([...stopped, 121])).join()).not.toContain('its target');
  });

  it("replaces an earlier plan, and leaves the user's own levels alone", async () => {
    const { core, watch, id, debate, titlesOn } = await setUp();
    const own = [{ side: 'above', price: 150 }];
    setUpEntry(core, id, { levels: own });
    const [first, second] = [await debate(BUY), await debate(HOLD)];
    await watch.watchPlan(first);
    expect(watch.planStatus(second)).toMatchObject({ watched: null, replaces: 'the BUY of 2023-04-10' });
    await watch.watchPlan(second);
    expect(watch.unwatchPlan(first).watched).toBeNull();
    expect(await titlesOn([94.5])).toEqual([]);
    expect(await titlesOn([94.5, 106])).toEqual(['BTC/USDT closed above 105.00']);
    watch.unwatchPlan(second);
    expect(watch.lists.view().entries).toMatchObject([{ plan: null, setup: { levels: own } }]);
  });

  it('tells at once of a level that was passed before it was chosen', async () => {
    const { watch, debate, titlesOn } = await setUp();
    const sessionId = await debate(HOLD);
    expect(await titlesOn([93, 100])).toEqual([]);
    const { watched } = await watch.watchPlan(sessionId);
    expect(watched.levels.map(({ reached }) => reached)).toEqual([undefined, 'on 2023-04-11']);
    expect(watch.alerts().map(({ title }) => title)).toEqual(['BTC/USDT closed below 94.00']);
  });

  it('takes no low from before its live price for a touch', async () => {
    const { watch, debate, titlesOn } = await setUp();
    await watch.watchPlan(await debate(BUY, { live: true }));
    const early = { close: 100, low: 89 };
    expect(await titlesOn([early])).toEqual([]);
    expect(await titlesOn([early, early])).toEqual(['BTC/USDT fell through its stop at 90.00']);
  });

  it('watches the stop of what a holder keeps', async () => {
    const { watch, debate, titlesOn } = await setUp();
    await watch.watchPlan(await debate({ ...HOLD, holderStop: { price: 91, chance: 0.2 } }));
    expect(await titlesOn([90])).toEqual(['BTC/USDT fell through its stop at 91.00']);
  });

  it('lapses with its horizon', async () => {
    const { watch, debate, titlesOn } = await setUp();
    const sessionId = await debate(BUY);
    await watch.watchPlan(sessionId);
    expect(await titlesOn([...Array.from({ length: 10 }, () => 100), 89])).toEqual([]);
    expect(watch.planStatus(sessionId)).toMatchObject({
      watched: null,
      refusal: 'Its horizon ended on 2023-04-20. Debate BTC/USDT again.',
    });
  });

  it.each(['after it was chosen', 'before it was chosen', 'before its debate'])(
    'moves with a split %s',
    async (when) => {
      const { watch, debate, see, writePrices } = await setUp();
      const quartered = {
        plan: { entry: 25, stop: 22.5, target: 30 },
        levels: [level('below', 23.75, 'HOLD')],
      };
      const sessionId = await (when === 'before its debate'
        ? debate({ ...BUY, ...quartered }, { candles: split(bars()) })
        : debate(BUY));
      if (when === 'before it was chosen') await see(split(bars()));
      if (when === 'before its debate') writePrices('p.csv', split(bars()));
      await watch.watchPlan(sessionId);
      await see(split(bars([100])));
      expect(watch.alerts()).toEqual([]);
      expect(watch.planStatus(sessionId).watched.levels.map(({ price }) => price)).toEqual([22.5, 30, 23.75]);
      expect((await see(split(bars([100, 120]))))[0].title).toBe('BTC/USDT reached its target at 30.00');
    },
  );
});

it('adds a market for a plan, alerts on its live price, and takes it off again', async () => {
  const candles = generatedCandles({ count: 300, drift: 0.004, noise: 0.01, start: '2023-01-01' });
  const today = candles.at(-1);
  const rig = await watchRig(new Date(today.time + DAY_MS / 2).toISOString(), {
    candles: { 'SOL/USDT': candles },
  });
  const { watch } = rig.core;
  const { id, verdict } = await debateToEnd(rig.core, { symbol: 'SOL/USDT' });
  await watch.watchPlan(id);
  await watch.watchPlan(id);
  expect(watch.lists.view().entries).toMatchObject([{ symbol: 'SOL/USDT', plan: { sessionId: id } }]);

  keepOnly(rig.core, {});
  rig.clock.advance(600_000);
  today.close = today.low = verdict.plan.stop * 0.99;
  const { alerts } = await watch.runOnce({ dueOnly: true });
  expect(alerts.map(({ title }) => title)).toEqual([
    expect.stringMatching(/^SOL\/USDT fell through its stop at/),
  ]);
  watch.unwatchPlan(id);
  expect(watch.lists.view().entries).toEqual([]);
});

it('watches the stop of an alert that a live price raised', async () => {
  const candles = generatedCandles({ count: 300, drift: 0.004, noise: 0.01, start: '2023-01-01' });
  const today = candles.at(-1);
  const { core, clock } = await watchRig(new Date(today.time + DAY_MS / 2).toISOString(), {
    candles: { 'SOL/USDT': candles },
  });
  keepOnly(core, { exit: {}, level: {} });
  const [{ id }] = await core.watch.add({ text: 'SOL/USDT' });
  setUpEntry(core, id, { levels: [{ side: 'above', price: today.close * 1.02 }] });
  async function alertsAt(price: number) {
    clock.advance(600_000);
    today.close = price;
    return (await core.watch.runOnce({ dueOnly: true })).alerts;
  }
  expect(await alertsAt(today.close)).toEqual([]);
  const [{ sessionId }] = await alertsAt(today.close * 1.03);
  const { plan } = core.sessions.read(sessionId).verdict;
  expect(plan.entry).toBeCloseTo(today.close, 2);
  expect(await alertsAt(plan.stop * 1.01)).toEqual([]);
  expect(await alertsAt(plan.stop * 0.99)).toMatchObject([{ reasons: [{ trigger: 'exit' }] }]);
});

it("starts an alert's odds from the price that raised it, although an older one is cached", async () => {
  const candles = generatedCandles({ count: 300, start: '2023-01-02', weekdaysOnly: true });
  const today = candles.at(-1);
  const { core, clock } = await watchRig(new Date(today.time + 16 * 3_600_000).toISOString(), {
    candles: { XOM: candles },
  });
  keepOnly(core, { move: {} });
  const [{ id }] = await core.watch.add({ text: 'XOM' });
  await core.watch.checkNow([id]);
  clock.advance(10_000);
  today.close = today.low = today.close * 0.85;
  const [{ sessionId }] = (await core.watch.checkNow([id])).alerts;
  expect(core.sessions.read(sessionId).dossier.forecast.price).toBeCloseTo(today.close, 1);
});

it('says why a plan cannot be watched', async () => {
  const { core, watch, debate } = await setUp();
  const { whatIfs } = core.followUps;
  const whatIf = await untilEnded(
    core,
    whatIfs.start(await whatIfs.prepare({ id: await debate(BUY), move: 1 })),
  );
  const refused = [
    [whatIf.id, /what-if/],
    [(await debateToEnd(core, { symbol: 'BTC/USDT', sample: true })).id, /sample/],
    [await debate(BUY, { name: 'other.csv' }), /other\.csv, which is not being watched/],
    [await debate({ ...HOLD, levels: [] }), /no stop, target or level/],
  ];
  for (const [id, why] of refused) {
    expect(watch.planStatus(id).refusal).toMatch(why);
    await expect(watch.watchPlan(id)).rejects.toThrow(why);
  }
  expect(watch.lists.view().entries[0].plan).toBeNull();
});

it('is watched and dropped from the terminal', async () => {
  const { run, json, write } = commandLine();
  const start = new Date(Date.now() - 301 * DAY_MS).toISOString().slice(0, 10);
  const file = write('p.csv', toCsv(generatedCandles({ count: 300, start })));
  const { id } = await json('debate', 'BTC/USDT', '--prices', file);
  expect(await run('watch', 'plan', id)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--prices'),
  });
  await run('watch', 'add', 'BTC/USDT', '--prices', file);
  expect((await run('watch', 'plan', id)).stdout).toMatch(
    /^BTC\/USDT: Watching [^]*until[^]*No monitor is running/,
  );
  expect(await json('watch', 'plan', id, '--undo')).toMatchObject({ symbol: 'BTC/USDT', watched: null });
}, 60_000);
