import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { DAY_MS, HOUR_MS } from '../src/shared/time';
import { realCandles, watchRig } from '../test/main/features/watch/rig';
import { HOSTS, startMarketServer } from '../test/support/market-server';
import { startPanel } from '../test/support/scripted-panel';
import { testCore } from '../test/support/test-core';
import { hasTestData } from '../test/support/test-data';
import { report, timed } from './report';

/** `WATCH_BENCH_SCALE=0.1` makes a quick trial. */
const SCALE = Number(process.env.WATCH_BENCH_SCALE ?? 1);
const scaled = (count: number) => Math.max(2, Math.round(count * SCALE));

const REAL = ['BTC-USDT', 'AAPL', 'ETH-USDT', 'META', 'SOL-USDT', 'TSLA', 'JPM', 'XOM', 'KO', 'SPY'];

const nameOf = (at: number) =>
  `Z${[676, 26, 1].map((unit) => String.fromCharCode(65 + (Math.floor(at / unit) % 26))).join('')}`;

/** Invented symbols, half of them coins. */
function invented(count: number) {
  const names = Array.from({ length: count }, (_, at) => nameOf(at));
  const pairs = names.filter((_, at) => at % 2).map((name) => `${name}/USDT`);
  const stocks = Object.fromEntries(names.filter((_, at) => at % 2 === 0).map((name) => [name, { name }]));
  return {
    text: [...pairs, ...Object.keys(stocks)].join(' '),
    market: { stocks, pairs: { binance: ['BTC/USDT', ...pairs] } },
  };
}

const busiestSecond = (arrivals: number[]) =>
  Math.max(0, ...arrivals.map((from) => arrivals.filter((at) => at >= from && at < from + 1000).length));

/** On a clock that runs in real time, so that the rate limits are the real ones. */
async function passOver(count: number) {
  let aheadMs = Date.parse('2024-11-12T15:00Z') - performance.now();
  const now = () => Math.round(performance.now() + aheadMs);
  const { text, market } = invented(count);
  const server = await startMarketServer({ now, ...market });
  const { watch } = testCore({ mirror: server.url, now, env: { ROSTRUM_SEC_CONTACT: 'bench@example.com' } });
  const ids = (await watch.add({ text })).map(({ id }) => id);
  aheadMs += DAY_MS;
  server.requests.length = 0;
  const cpu = process.cpuUsage();
  const { result, ms } = await timed(() => watch.runOnce({ dueOnly: true }));
  const { user, system } = process.cpuUsage(cpu);
  const requests = server.requests.splice(0);
  await watch.refreshQuotes(ids);
  await server.close();
  const busiest = (host: string) =>
    busiestSecond(requests.filter((one) => one.host === host).map(({ arrivedAt }) => arrivedAt));
  return {
    ms,
    cpu: user + system,
    checked: result.checked,
    requests: requests.length,
    quotes: server.requests.length,
    busiest,
  };
}

it('a pass', async () => {
  await passOver(4);
  const [few, many] = [await passOver(scaled(50)), await passOver(scaled(500))];
  expect(many.checked).toBe(scaled(500));
  report(
    `A pass over ${scaled(500)} symbols against ${scaled(50)}, half coins and half stocks, each with a new bar`,
    [
      { what: 'seconds, mostly waiting on rate limits', value: many.ms / 1000 },
      { what: 'times the wall time', value: many.ms / few.ms, atMost: 12 },
      { what: "times the CPU, the stand-in's included", value: many.cpu / few.cpu, atMost: 12 },
      { what: 'times the requests', value: many.requests / few.requests, atMost: 12 },
      { what: 'requests for each symbol', value: many.requests / many.checked },
      { what: 'requests for all live prices', value: many.quotes, atMost: 6 },
      { what: 'most requests in a second: Binance', value: many.busiest(HOSTS.binance), atMost: 50 },
      { what: 'most requests in a second: Yahoo', value: many.busiest(HOSTS.yahoo), atMost: 40 },
      { what: 'most requests in a second: SEC', value: many.busiest('data.sec.gov'), atMost: 10 },
    ],
  );
});

// The sources' rate limits are kept in real time, so a simulated month takes many minutes.
it('memory', { timeout: 2_400_000 }, async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const { text, market } = invented(scaled(50));
  const { core, clock, server, goTo } = await watchRig('2024-10-01T00:02Z', market);
  await core.watch.add({ text });
  core.watch.start();
  async function heapAfter(days: number) {
    for (let step = 0; step < days * 8; step++) await goTo(clock.now() + 3 * HOUR_MS);
    server.requests.length = 0;
    collect();
    return process.memoryUsage().heapUsed / 2 ** 20;
  }
  const [warm, later] = [await heapAfter(7), await heapAfter(30)];
  expect(core.watch.lists.view().entries.filter(({ checkedAt }) => checkedAt < '2024-11-05')).toEqual([]);
  report(`A simulated month of ${scaled(50)} symbols, after a week to warm up`, [
    { what: 'heap at the start, MB', value: warm },
    { what: 'growth, MB', value: later - warm, atMost: 5 },
  ]);
});

it.skipIf(!hasTestData)('model calls', async () => {
  const model = await startPanel();
  const { core, clock, writePrices } = await watchRig('2022-01-01T00:05Z');
  const { watch, settings } = core;
  const { limits, watch: own } = settings.get();
  settings.update({
    panel: model.seated.panel,
    limits: { ...limits, concurrency: 8, debateTokens: 1e7, dayTokens: 1e9, monthTokens: 1e9 },
    // With no daily limit, the triggers and the cool-down alone decide.
    watch: { ...own, debatesPerDay: 1000 },
  });
  // A file's later rows are unknown until the clock reaches them.
  let closes = 0;
  for (const name of REAL.slice(0, scaled(REAL.length))) {
    const candles = realCandles(name).filter(
      ({ time }) => time >= Date.parse('2020-10-01') && time < Date.parse('2023-01-01'),
    );
    closes += candles.filter(({ time }) => time >= Date.parse('2022-01-01')).length;
    await watch.add({ text: name.replace('-', '/'), prices: writePrices(name, candles) });
  }
  for (let day = 0; day < 365; day++) {
    clock.advance(DAY_MS);
    await watch.runOnce();
  }
  const alerts = watch.alerts({ limit: 100_000 });
  const debates = alerts.filter(({ models }) => models.length > 0).length;
  expect(alerts.filter(({ note }) => note && !note.includes('cool-down'))).toEqual([]);
  const byTrigger = Map.groupBy(
    alerts.flatMap(({ reasons }) => reasons),
    ({ trigger }) => trigger,
  );
  report(`The real prices of 2022, ${scaled(REAL.length)} symbols, default triggers, a scripted model`, [
    { what: 'debates if each symbol had one at every close', value: closes },
    { what: 'alerts', value: alerts.length },
    ...[...byTrigger].map(([trigger, reasons]) => ({ what: `  reasons: ${trigger}`, value: reasons.length })),
    { what: 'model debates', value: debates },
    { what: 'model calls', value: model.requests.length },
    {
      what: 'calls of daily debates, at as many for each',
      value: Math.round((closes * model.requests.length) / debates),
    },
    { what: 'model debates, % of daily ones', value: (100 * debates) / closes, atMost: 10 },
  ]);
});
