import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DAY_MS, MINUTE_MS } from '../../../../src/shared/time';
import { startChannelServer } from '../../../support/channel-server';
import { commandLine } from '../../../support/cli';
import { toCsv } from '../../../support/generated-candles';
import { HOSTS } from '../../../support/market-server';
import { bars, kindsOf, setUpEntry, keepOnly, watchRig } from './rig';

/** Noon of the day after the quiet bars; a Tuesday. */
const START = '2023-04-11T15:00Z';

describe('live prices', () => {
  it('come in one request for each source, and a level that one reaches is not told again at the close', async () => {
    const candles = {
      'BTC/USDT': bars([100, 100]),
      'ETH/USDT': bars([100, 100]),
      AAPL: bars([100]),
      NVDA: bars([100]),
    };
    const { core, server, goTo, clock } = await watchRig(START, { candles });
    keepOnly(core, { level: {} });
    const [btc] = await core.watch.add({ text: 'btc eth AAPL NVDA' });
    setUpEntry(core, btc.id, { levels: [{ side: 'above', price: 110 }] });
    core.watch.start();
    await goTo(START);
    server.requests.length = 0;
    await goTo(clock.now() + 5 * MINUTE_MS);
    expect(server.requests.map(({ path }) => path).sort()).toEqual([
      '/api/v3/ticker/24hr',
      '/v7/finance/quote',
    ]);

    Object.assign(candles['BTC/USDT'][100], { close: 111, high: 111 });
    await goTo(clock.now() + 5 * MINUTE_MS);
    expect(core.watch.alerts()).toMatchObject([
      { body: expect.stringContaining('111.00 at 2023-04-11 15:10 UTC') },
    ]);
    expect(core.watch.lists.view().entries[0].changePercent).toBeCloseTo(10.78, 2);
    candles['BTC/USDT'][100].close = 100;
    await goTo(clock.now() + 5 * MINUTE_MS);
    await goTo('2023-04-12T00:01Z');
    expect(core.watch.lists.view().entries[0].sparkline.at(-1)).toBe(100);
    expect(core.watch.alerts()).toHaveLength(1);
  });

  it('are batched on other exchanges too, and survive a delisted pair or a refused cookie', async () => {
    const pairs = { binance: ['BTC/USDT', 'ETH/USDT', 'OLD/USDT'] };
    const { core, server } = await watchRig(START, { pairs, faults: { 'finance.yahoo.com': 'block' } });
    const listed = (exchange, ...symbols) =>
      symbols.map((symbol) => ({
        exchange,
        instrument: { symbol, name: null, assetClass: 'crypto', currency: null },
      }));
    const asked = [
      ...listed('binance', ...pairs.binance),
      ...['kraken', 'coinbase'].flatMap((exchange) => listed(exchange, 'BTC/USD', 'ETH/USD')),
      ...listed('upbit', 'BTC/KRW', 'ETH/KRW'),
    ];
    const missing = async () => (await core.markets.quotes(asked)).filter((one) => 'missing' in one);
    expect(await missing()).toEqual([]);
    pairs.binance.pop();
    server.requests.length = 0;
    expect(await missing()).toEqual([{ missing: 'No live price: Binance gave none for OLD/USDT.' }]);
    expect(server.requests.filter(({ host }) => host !== HOSTS.binance)).toHaveLength(3);
    await core.watch.add({ text: 'AAPL' });
    expect(core.watch.lists.view().entries).toMatchObject([
      { problem: null, price: { at: expect.stringMatching(/^2023-04-11/) } },
    ]);
  });

  it('are not asked of a shut market, and a split at its next open is no crash', async () => {
    const stocks = { AAPL: { name: 'Apple', splits: [{ date: '2023-04-10', ratio: 4 }] } };
    const weekdays = bars([100]).filter(
      ({ time }) => new Date(time).getUTCDay() % 6 && time !== Date.parse('2023-04-07'),
    );
    const { core, server, goTo } = await watchRig('2023-04-06T22:00Z', {
      stocks,
      candles: { AAPL: weekdays },
    });
    keepOnly(core, { level: {}, move: {} });
    const [{ id }] = await core.watch.add({ text: 'AAPL' });
    setUpEntry(core, id, { levels: [{ side: 'below', price: 80 }] });
    core.watch.start();
    await goTo('2023-04-06T22:00Z');
    server.requests.length = 0;
    for (const time of ['07T15:00', '07T21:00', '08T15:00', '10T12:00']) await goTo(`2023-04-${time}Z`);
    expect(server.requests).toEqual([]);
    await goTo('2023-04-10T15:00Z');
    expect(core.watch.alerts()).toEqual([]);
    expect(core.watch.lists.view().entries).toMatchObject([
      { price: { price: 25.05 }, setup: { levels: [{ price: 20 }] } },
    ]);
  });
});

describe('failures', () => {
  it('pause one symbol with the reason, hold up no other, and end when it works again', async () => {
    const { core, goTo, clock, writePrices } = await watchRig(START);
    const [lost] = await core.watch.add({
      text: 'BTC/USDT',
      prices: writePrices('lost.csv', bars([], { quiet: 90 })),
    });
    await core.watch.add({ text: 'ETH/USDT', prices: writePrices('kept.csv', bars([], { quiet: 90 })) });
    core.watch.start();
    await goTo(START);
    rmSync(core.watch.lists.view().entries[0].file);
    writePrices('kept.csv', bars([80], { quiet: 90 }));
    for (let tries = 0; tries < 7; tries++) await goTo(clock.now() + 15 * MINUTE_MS);
    expect(core.watch.alerts().map(({ title }) => title)).toEqual([
      'BTC/USDT: Paused',
      expect.stringMatching(/^ETH.*Large move/),
    ]);
    expect(core.watch.lists.view().entries[0]).toMatchObject({
      id: lost.id,
      paused: { reason: expect.stringContaining('no file') },
    });
    writePrices('lost.csv', bars([], { quiet: 90 }));
    await goTo(clock.now() + MINUTE_MS);
    expect(core.watch.status().paused).toBe(0);
  });

  it('of the whole network pause nobody, and are not taken for a quiet market', async () => {
    const { core, server, goTo, clock } = await watchRig(START, {
      candles: { 'BTC/USDT': bars([100, 80, 80, 80]) },
    });
    await core.watch.add({ text: 'btc' });
    server.setFault('*', '500');
    core.watch.start();
    for (let tries = 0; tries < 8; tries++) await goTo(clock.now() + DAY_MS / 3);
    expect(core.watch.lists.view().entries).toMatchObject([
      { paused: null, problem: expect.stringContaining('HTTP 500') },
    ]);
    server.setFault('*', null);
    await goTo(clock.now() + 15 * MINUTE_MS);
    expect(core.watch.alerts().map(kindsOf)).toEqual([expect.arrayContaining(['move']), []]);
    expect(core.watch.alerts()[1].title).toBe('BTC/USDT: Not being checked');
  });
});

it('has one monitor among processes, one alert however many check, and a successor', async () => {
  const { core, openCore, close, goTo, clock, writePrices, machine } = await watchRig('2024-01-01');
  const other = openCore();
  const [{ id }] = await core.watch.add({ text: 'BTC/USDT', prices: writePrices('p.csv', bars()) });
  for (const { watch } of [core, other]) watch.start();
  await goTo(clock.now());
  expect([core, other].map(({ watch }) => watch.status().monitor)).toEqual(['here', 'elsewhere']);
  writePrices('p.csv', bars([80]));
  await Promise.all([core.watch.checkNow([id]), other.watch.checkNow([id]), goTo(clock.now() + MINUTE_MS)]);
  await close(core);
  await goTo(clock.now() + MINUTE_MS);
  expect(other.watch.status()).toMatchObject({ monitor: 'here', unread: 1 });
  expect(machine.notices).toHaveLength(1);
});

it("sends a single pass's alerts on its own channels while another process monitors", async () => {
  const channels = await startChannelServer();
  const { core, openCore, goTo, clock, writePrices } = await watchRig('2024-01-01', {});
  await core.watch.add({ text: 'BTC/USDT', prices: writePrices('p.csv', bars()) });
  core.watch.start();
  await goTo(clock.now());
  writePrices('p.csv', bars([80]));
  await openCore(channels.env.ntfy).watch.runOnce();
  expect(channels.received).toHaveLength(1);
});

it('is driven from the command line, on a file that grows', async () => {
  const cli = commandLine();
  const path = cli.write('p.csv', toCsv(bars()));
  const refused = await cli.run('watch', 'add', 'BTC/USDT', '--prices', path, '--trigger', 'rsi.low=99');
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('from 1 to 45') });
  expect(await cli.json('watch', 'add', 'BTC/USDT', '--prices', path, '--below', '95')).toMatchObject([
    { status: 'added' },
  ]);
  cli.write('p.csv', toCsv(bars([90])));
  const { alerts } = await cli.json('watch', 'run', '--once');
  expect(alerts).toMatchObject([
    { id: 1, symbol: 'BTC/USDT', body: expect.stringContaining('level of 95.00') },
  ]);
  expect(await cli.json('watch', 'remove', 'btc')).toEqual([{ id: 1, symbol: 'BTC/USDT' }]);
  expect(await Promise.all([cli.json('watch', 'list'), cli.json('watch', 'alerts')])).toEqual([[], alerts]);
});
