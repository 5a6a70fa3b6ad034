import { describe, expect, it } from 'vitest';
import { commandLine } from '../../../support/cli';
import { generatedCandles } from '../../../support/generated-candles';
import { startPanel } from '../../../support/scripted-panel';
import { hasTestData } from '../../../support/test-data';
import { kindsOf, realCandles, setUpEntry, keepOnly, watchRig } from './rig';
import { workedTriggers } from './worked-alerts';

const DAY = 86_400_000;
const START = '2022-03-20T12:00Z';
const END = '2022-05-13T12:00Z';
const SUMMER_TIME = '2022-03-27T01:00Z';
const ASLEEP = [
  ['2022-04-05T12:00Z', '2022-04-12T12:00Z'],
  ['2022-04-14T12:00Z', '2022-05-04T12:00Z'],
];
const OUTAGE = ['2022-05-05T12:00Z', '2022-05-07T03:00Z'];

const isWithin = ([from, to]: string[], time: number) => time > Date.parse(from) && time < Date.parse(to);
const hourOf = (time) => new Date(time).toISOString().slice(0, 13);

/** The moments at which the machine is awake: just after each close, and at 08:30 of both winter and summer time. */
const moments = Array.from({ length: 60 }, (_, day) => Date.parse('2022-03-21') + day * DAY)
  .flatMap((midnight) => [1, 450, 510].map((minutes) => midnight + minutes * 60_000))
  .filter((time) => time < Date.parse(END) && !ASLEEP.some((span) => isWithin(span, time)));

const SCHEDULES = {
  'BTC/USDT': { schedule: null, minuteOn: (_midnight) => 1 },
  'ETH/USDT': {
    schedule: { kind: 'time', time: '08:30', zone: 'Europe/London' },
    minuteOn: (midnight) => (midnight + DAY > Date.parse(SUMMER_TIME) ? 450 : 510),
  },
};

function workedAlerts(symbol: string, candles, level: number) {
  const lastClosed = (time) => candles.findLastIndex((bar) => bar.time + DAY <= time);
  const deadlineAfter = (time) =>
    [0, DAY]
      .map((ahead) => time - (time % DAY) + ahead)
      .map((midnight) => midnight + SCHEDULES[symbol].minuteOn(midnight) * 60_000)
      .find((deadline) => deadline > time);
  let checked = Date.parse(START);
  const triggers = workedTriggers(candles, lastClosed(checked), level);
  return moments.flatMap((time) => {
    if (time < deadlineAfter(checked) || isWithin(OUTAGE, time)) return [];
    const kinds = new Set(triggers.slice(lastClosed(checked) + 1, lastClosed(time) + 1).flat());
    checked = time;
    return kinds.size > 0 ? `${hourOf(time)} ${symbol} ${[...kinds].sort()}` : [];
  });
}

/** Runs the built command at the replay's time, and kills it while its alert is held for a model that never answers. */
async function killedMonitor({ home, server }, timeMs: number) {
  const model = await startPanel({ reply: () => new Promise(() => {}) });
  const shift = `const{now}=Date,at=now();Date.now=()=>now()-at+${timeMs}`;
  const env = {
    ROSTRUM_HOME: home,
    NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(shift)}`,
  };
  const { child, ended } = commandLine({ mirror: server.url, env }).start('watch', 'run', ...model.flags);
  await expect.poll(() => model.requests.length, { timeout: 60_000 }).toBeGreaterThan(0);
  child.kill('SIGKILL');
  await ended;
}

async function replay(candles: Record<string, any[]>, levels: Record<string, number>) {
  const rig = await watchRig(START, { candles });
  let { core } = rig;
  core.settings.update({ watch: { ...core.settings.get().watch, quoteMinutes: 0, localOnBattery: true } });
  keepOnly(core, { level: {}, move: {}, rsi: {}, volume: {}, breakout: {} });
  for (const { id, symbol } of await core.watch.add({ text: 'btc eth' })) {
    const { schedule } = SCHEDULES[symbol];
    setUpEntry(core, id, { schedule, levels: [{ side: 'below', price: levels[symbol] }] });
  }
  const expected = Object.keys(SCHEDULES)
    .flatMap((symbol) => workedAlerts(symbol, candles[symbol], levels[symbol]))
    .sort();
  const killedAt = expected.at(-1).slice(0, 13);

  let afterKill;
  core.watch.start();
  await rig.goTo(START);
  for (const time of moments) {
    rig.server.setFault('*', isWithin(OUTAGE, time) ? '500' : null);
    if (hourOf(time) === killedAt) {
      await rig.close(core);
      await rig.goTo(time);
      await killedMonitor(rig, time);
      core = rig.openCore();
      afterKill = core.watch.status();
      core.watch.start();
    }
    await rig.goTo(time);
  }

  expect(afterKill).toMatchObject({ monitor: 'nobody', pending: 1 });
  const alerts = core.watch.alerts();
  const inbox = alerts.map((alert) => `${hourOf(alert.at)} ${alert.symbol} ${kindsOf(alert)}`).sort();
  expect(expected.length).toBeGreaterThan(6);
  expect(expected.filter((line) => line.startsWith('2022-04-13T00'))).not.toEqual([]);
  expect(alerts.filter(({ note }) => note)).toMatchObject([
    { note: expect.stringContaining('Rostrum ended') },
  ]);
  expect(alerts.map(({ sessionId }) => core.log.read(sessionId).status)).toEqual(alerts.map(() => 'done'));
  // One for each alert, and the model debate that was killed.
  expect(core.log.list()).toHaveLength(alerts.length + 1);
  expect(core.watch.status()).toMatchObject({ paused: 0, pending: 0, unread: alerts.length });
  return { inbox, expected };
}

describe("alerts across a change of the clocks, a week's sleep, an outage and a kill", () => {
  it.skipIf(!hasTestData)('equal the worked list on the real prices of 2022', async () => {
    const candles = { 'BTC/USDT': realCandles('BTC-USDT'), 'ETH/USDT': realCandles('ETH-USDT') };
    const { inbox, expected } = await replay(candles, { 'BTC/USDT': 40_000, 'ETH/USDT': 2900 });
    expect(inbox).toEqual(expected);
  });

  it.skipIf(hasTestData)(
    'equal the worked list on generated prices, where the real ones are absent',
    async () => {
      const drift = (day: number) => (day % 9 === 0 ? 0.07 : day % 13 === 0 ? -0.1 : 0);
      const [btc, eth] = [3, 4].map((seed) =>
        generatedCandles({ seed, drift, start: '2021-03-01', count: 460 }),
      );
      const levels = { 'BTC/USDT': btc[400].close, 'ETH/USDT': eth[420].close };
      const { inbox, expected } = await replay({ 'BTC/USDT': btc, 'ETH/USDT': eth }, levels);
      expect(inbox).toEqual(expected);
    },
  );
});
