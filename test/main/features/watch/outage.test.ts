import Sqlite from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import { migrate } from '../../../../src/main/store/migrate';
import { MIGRATIONS } from '../../../../src/main/store/migrations';
import { readInbox } from '../../../../src/main/features/watch/store/alerts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../../src/shared/time';
import { commandLine } from '../../../support/cli';
import { HOSTS, startMarketServer } from '../../../support/market-server';
import { debateToEnd } from '../../../support/test-core';
import { bars, keepOnly, kindsOf, setUpEntry, watchRig } from './rig';

/** The day after the quiet bars, with New York open. Every closed bar is in the cache after the first check. */
const START = '2023-04-11T15:00Z';

async function watching(text = 'btc AAPL') {
  const candles = { 'BTC/USDT': bars([100, 100]), AAPL: bars([100]) };
  const rig = await watchRig(START, { candles });
  keepOnly(rig.core, { level: {} });
  const ids = (await rig.core.watch.add({ text })).map(({ id }) => id);
  const problems = () => rig.core.watch.lists.view().entries.map(({ problem }) => problem);
  return { ...rig, watch: rig.core.watch, candles, ids, problems };
}

describe('a live price that cannot be had', () => {
  it.each(['500', 'geo-block', 'malformed'] as const)(
    'fails the check (%s), and the level that was crossed is told when the exchange is back',
    async (fault) => {
      const { core, watch, server, clock, candles, ids, problems } = await watching();
      setUpEntry(core, ids[0], { levels: [{ side: 'above', price: 110 }] });
      server.setFault(HOSTS.binance, fault);
      clock.advance(10 * MINUTE_MS);
      Object.assign(candles['BTC/USDT'][100], { close: 111, high: 111 });
      const message = expect.stringMatching(/^No live price: Binance /);
      expect(await watch.checkNow(ids)).toMatchObject({
        checked: 1,
        failed: [{ symbol: 'BTC/USDT', message }],
      });
      expect(problems()).toEqual([message, null]);
      expect(watch.status().failing).toBe(1);
      expect(Date.parse(watch.lists.view().entries[0].price.at)).toBeLessThanOrEqual(Date.parse(START));

      server.setFault(HOSTS.binance, null);
      clock.advance(MINUTE_MS);
      const { failed, alerts } = await watch.checkNow(ids);
      expect([failed, alerts.map(kindsOf), problems()]).toEqual([[], [['level']], [null, null]]);
    },
  );

  it('fails the check of a stock whose chart was fetched a moment ago', async () => {
    const { watch, server, ids } = await watching('AAPL');
    server.setFault('*', '500');
    expect(await watch.checkNow(ids)).toMatchObject({
      checked: 0,
      failed: [{ message: expect.stringMatching(/Yahoo Finance .*HTTP 500/) }],
    });
  });

  it('is shown when the monitor or the window meets it, and an hour of it raises one alert', async () => {
    const { watch, server, clock, goTo, ids, problems } = await watching();
    server.setFault(HOSTS.binance, '500');
    clock.advance(MINUTE_MS);
    await watch.refreshQuotes(ids);
    expect(problems()).toEqual([expect.stringContaining('HTTP 500'), null]);

    const failed = [];
    watch.monitor.onPass = (report) => failed.push(...report.failed.map(({ symbol }) => symbol));
    watch.start();
    const wait = async (minutes: number) => {
      for (let waited = 0; waited < minutes; waited += 5) await goTo(clock.now() + 5 * MINUTE_MS);
    };
    await wait(50);
    expect([failed[0], watch.alerts()]).toEqual(['BTC/USDT', []]);
    await wait(90);
    expect(watch.alerts()).toMatchObject([
      { title: 'BTC/USDT: Not being checked', body: expect.stringContaining('HTTP 500') },
    ]);
    server.setFault(HOSTS.binance, null);
    await wait(5);
    expect(problems()).toEqual([null, null]);
  });

  it('no longer counts once the market has shut and its last bar is read', async () => {
    const { watch, server, clock, ids, problems } = await watching('AAPL');
    server.setFault('*', '500');
    await watch.checkNow(ids);
    server.setFault('*', null);
    clock.advance(7 * HOUR_MS);
    expect(await watch.checkNow(ids)).toMatchObject({ checked: 1, failed: [] });
    expect(problems()).toEqual([null]);
  });
});

it('marks the symbols that an outage keeps it from trying', async () => {
  const coins = Array.from({ length: 16 }, (_, at) => `C${at}/USDT`);
  const { core, server, clock } = await watchRig(START, { pairs: { binance: coins } });
  core.settings.update({ watch: { ...core.settings.get().watch, quoteMinutes: 0 } });
  await core.watch.add({ text: coins.join() });
  server.setFault('*', '500');
  clock.advance(DAY_MS);
  const { checked, failed } = await core.watch.runOnce({ dueOnly: true });
  expect([checked, failed.length, core.watch.status().failing]).toEqual([0, 16, 16]);
  expect(failed.map(({ message }) => message)).toContainEqual(expect.stringContaining('not tried'));
});

it('does not take an exchange whose bars have stopped for a quiet one', async () => {
  const { watch, clock, ids } = await watching('btc');
  clock.advance(2 * DAY_MS);
  await watch.checkNow(ids);
  clock.advance(3 * DAY_MS);
  expect((await watch.checkNow(ids)).failed).toMatchObject([
    { message: expect.stringContaining('no new bar of BTC/USDT since 2023-04-12') },
  ]);
});

describe('symbols that are added', () => {
  it('while their source is down are marked unchecked until it is back', async () => {
    const { core, server, clock } = await watchRig(START, { faults: { '*': '500' } });
    const added = await core.watch.add({ text: 'btc AAPL' });
    const unchecked = { status: 'added', checked: false, message: expect.stringContaining('HTTP 500') };
    expect(added).toMatchObject([unchecked, unchecked]);
    expect(core.watch.lists.view().entries[0]).toMatchObject({ checkedAt: null, problem: unchecked.message });
    server.setFault('*', null);
    clock.advance(5 * MINUTE_MS);
    expect(await core.watch.runOnce({ dueOnly: true })).toMatchObject({ checked: 2, failed: [] });
  });

  it('offline wait for no rate limit', async () => {
    const { core, clock } = await watchRig(START);
    clock.sleep = () => Promise.reject(new Error('It waited.'));
    const added = await core.watch.add({ text: Array.from({ length: 200 }, (_, at) => `S${at}`).join() });
    expect(added.filter(({ status, checked }) => status === 'added' && !checked)).toHaveLength(200);
    expect((await core.watch.checkNow(added.map(({ id }) => id))).failed).toHaveLength(200);
  });
});

it('gives a row the verdict, stop and target of its own timeframe only', async () => {
  const rising = Array.from({ length: 700 }, (_, day) => 100 + day * 0.3 + (day % 5));
  const candles = { 'ETH/USDT': bars([...rising, 310], { quiet: 0, start: '2021-05-11' }) };
  const { core, clock } = await watchRig(START, { candles });
  keepOnly(core, { exit: {} });
  const ids = [];
  for (const timeframe of ['1d', '1w'] as const)
    ids.push((await core.watch.add({ text: 'eth', timeframe }))[0].id);
  const weekly = await debateToEnd(core, { symbol: 'ETH/USDT', timeframe: '1w', format: 'bull-bear' });
  const verdicts = core.watch.lists.view().entries.map(({ lastVerdict }) => lastVerdict?.sessionId);
  expect(verdicts).toEqual([undefined, weekly.id]);
  const { stop, entry } = weekly.verdict.plan;
  const close = stop + (stop - entry) / 10;
  Object.assign(candles['ETH/USDT'][700], { close, low: Math.min(close, 300), high: Math.max(close, 320) });
  clock.advance(MINUTE_MS);
  await core.watch.checkNow(ids);
  expect(core.watch.lists.view().entries.map(({ changed }) => changed !== null)).toEqual([false, true]);
});

it('says in the terminal what could not be checked, and fails', async () => {
  const server = await startMarketServer();
  onTestFinished(server.close);
  const cli = commandLine({ mirror: server.url });
  await cli.run('watch', 'add', 'btc', 'eth');
  server.setFault('*', '500');
  expect((await cli.run('watch', 'add', 'AAPL')).stdout).toMatch(/^unchecked +AAPL/);
  const { code, stdout, stderr } = await cli.run('watch', 'run', '--once');
  expect([code, stdout.trim()]).toEqual([1, '3 symbols could not be checked, so an alert may be missing.']);
  expect(stderr).toMatch(/BTC\/USDT and ETH\/USDT: No live price: Binance/);
  expect((await cli.run('watch', 'list')).stdout).toMatch(/price age[^]*failed[^]*unchecked[^]*HTTP 500/);
});

it('lets an alert that an older format held back for its debate into the inbox, and sends it', () => {
  const database = new Sqlite(':memory:');
  migrate(database, MIGRATIONS.slice(0, 17));
  database.exec(`INSERT INTO channels (name, address_saved) VALUES ('slack', 1);
    INSERT INTO watch_alerts (entry_id, symbol, at, in_inbox, model_turn, json) VALUES
      (1, 'OLD', 1, 1, NULL, '{"title": "Told", "body": "", "sessionId": null}'),
      (1, 'NEW', 2, 0, 'waiting', '{"title": "Held", "body": "", "sessionId": null}')`);
  migrate(database, MIGRATIONS);
  expect(readInbox(database, {}).map(({ title }) => title)).toEqual(['Held', 'Told']);
  expect(database.prepare('SELECT channel, title FROM outbox ORDER BY 1').raw().all()).toEqual([
    ['slack', 'Held'],
    ['system', 'Held'],
  ]);
});
