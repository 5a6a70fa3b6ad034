import { describe, expect, it } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS, isoDate, isoTime } from '../../../../src/shared/time';
import { generatedCandles } from '../../../support/generated-candles';
import { HOSTS } from '../../../support/market-server';
import { NOW, endOf, refusalOf, rig, stepsOf } from './rig';

describe('candles from an exchange', () => {
  it('gives the last 1,000 closed bars from the market-data host of Binance', async () => {
    const { load, drain } = await rig();
    const { candles, ...rest } = await load('BTC/USDT');
    expect(rest).toEqual({
      instrument: { symbol: 'BTC/USDT', name: 'Bitcoin', assetClass: 'crypto', currency: 'USDT' },
      timeframe: '1d',
      origin: { kind: 'exchange', label: 'Binance', exchange: 'binance', cachedAt: null },
      notes: [],
    });
    expect(candles).toHaveLength(1000);
    expect(stepsOf(candles)).toEqual([DAY_MS]);
    expect(candles.at(-1).closedAt).toBe(endOf('2025-03-11'));
    expect(new Set(drain().map(({ host }) => host))).toEqual(new Set([HOSTS.binance]));
  });

  it.each([
    ['binance', 'BTC/USDT'],
    ['kraken', 'BTC/USD'],
    ['coinbase', 'BTC/USD'],
    ['upbit', 'BTC/KRW'],
  ])(
    'reads every field and the live price from %s, for a pair with a short past',
    async (exchange, symbol) => {
      const given = generatedCandles({ count: 437, start: '2024-01-01' });
      const { load, open } = await rig({ candles: { [symbol]: given } });
      const { candles, instrument, origin } = await load(symbol, { exchange });
      expect(candles).toEqual(given.slice(0, -1));
      // A later run has only the cached listing to go on.
      expect(await open().markets.quote(instrument, exchange)).toEqual({
        price: given.at(-1).close,
        at: NOW,
        source: origin.label,
      });
    },
  );

  it('pages through Upbit for BTC/KRW at 4h', async () => {
    const { candles, origin } = await (await rig()).load('BTC/KRW', { timeframe: '4h' });
    expect(origin.exchange).toBe('upbit');
    expect(candles).toHaveLength(1000);
    expect(stepsOf(candles)).toEqual([4 * HOUR_MS]);
    expect(isoTime(candles.at(-1).time)).toBe('2025-03-12T08:00:00.000Z');
  });

  it('builds a timeframe that the exchange lacks', async () => {
    const { load } = await rig();
    const built = await load('BTC/USD', { exchange: 'coinbase', timeframe: '4h' });
    const [first, second] = (await load('BTC/USD', { exchange: 'coinbase', timeframe: '2h' })).candles.slice(
      -3,
    );
    expect(built.candles).toHaveLength(1000);
    expect(built.candles.at(-1)).toEqual({
      ...first,
      closedAt: second.closedAt,
      high: Math.max(first.high, second.high),
      low: Math.min(first.low, second.low),
      close: second.close,
      volume: first.volume + second.volume,
    });
    expect(built.notes).toEqual(["The 4h bars are built from Coinbase's 2h bars."]);
  });

  it.each([
    ['1w', '2017-08-21', '2025-03-03'],
    ['1mo', '2017-09-01', '2025-02-01'],
  ] as const)('gives only whole %s bars', async (timeframe, first, last) => {
    const { candles, notes } = await (await rig()).load('BTC/USDT', { timeframe });
    expect([candles[0], candles.at(-1)].map(({ time }) => isoDate(time))).toEqual([first, last]);
    expect(notes).toHaveLength(1);
  });

  it('gives a perpetual its own candles', async () => {
    const { load, drain } = await rig();
    expect((await load('BTC/USDT:USDT')).instrument.symbol).toBe('BTC/USDT:USDT');
    expect(new Set(drain().map(({ host }) => host))).toEqual(new Set([HOSTS.binanceFutures]));
  });

  it('pages across a long halt, and says that bars are absent', async () => {
    const given = generatedCandles({ count: 900, start: '2022-09-24' }).toSpliced(100, 650);
    const { load } = await rig({ candles: { 'BTC/USD': given } });
    const { candles, notes } = await load('BTC/USD', { exchange: 'coinbase' });
    expect(candles).toEqual(given);
    expect(notes).toEqual(['Coinbase has no prices for 650 bars within this history.']);
  });

  it('skips a row without a close', async () => {
    const given = generatedCandles({ count: 71, start: '2025-01-01' });
    given[69].close = null;
    const { load } = await rig({ candles: { 'BTC/USDT': given } });
    expect((await load('BTC/USDT')).candles).toEqual(given.slice(0, 69));
  });
});

describe("Kraken's 720 bars", () => {
  it('are the same however many older ones are cached', async () => {
    const used = await rig();
    await used.load('BTC/USD');
    used.clock.advance(30 * DAY_MS);
    const fresh = await rig({ start: isoTime(used.clock.now()) });
    const [again, first] = await Promise.all([used.load('BTC/USD'), fresh.load('BTC/USD')]);
    expect(again).toEqual(first);
    expect(first.candles).toHaveLength(719);
    expect(first.notes).toEqual(['Kraken keeps only its newest bars, which limits this history to 719.']);
  });

  it('never stand in for an older date', async () => {
    const { load } = await rig();
    const asOfMs = endOf('2021-06-15');
    const { candles, origin } = await load('BTC/USD', { asOfMs });
    expect([origin.exchange, candles.length, candles.at(-1).closedAt]).toEqual(['coinbase', 1000, asOfMs]);
    expect(await refusalOf(load('BTC/USD', { asOfMs, exchange: 'kraken' }))).toEqual({
      kind: 'bad-input',
      message:
        'Kraken keeps only its newest bars and has no 1d bars of BTC/USD up to 2021-06-15; choose another date, timeframe or exchange.',
    });
  });

  it('give way to a longer history when few of them precede the date', async () => {
    const { candles, notes } = await (await rig()).load('BTC/USD', { asOfMs: endOf('2023-05-01') });
    expect(candles).toHaveLength(1000);
    expect(notes).toEqual(['Kraken keeps too few old bars, so these prices are from Coinbase.']);
  });
});

describe('the candle cache', () => {
  it('fetches only what is new, without the listing, in a later run', async () => {
    const { load, open, clock, drain } = await rig();
    const first = await load('BTC/USDT');
    drain();
    expect(await open().load('BTC/USDT')).toEqual(first);
    expect(drain()).toEqual([]);

    clock.advance(3 * DAY_MS);
    const later = await open().load('BTC/USDT');
    expect(drain()).toMatchObject([{ path: '/api/v3/klines', query: { limit: '5' } }]);
    expect(later.candles.slice(0, -3)).toEqual(first.candles.slice(3));
  });

  it('gives the same bars whatever it holds and whenever it is asked', async () => {
    const asOfMs = endOf('2023-08-01');
    const used = await rig();
    await used.load('BTC/USDT');
    await used.load('BTC/USDT', { asOfMs: endOf('2021-01-01') });
    const onTheDay = await rig({ start: isoTime(asOfMs + 1) });
    expect(await used.load('BTC/USDT', { asOfMs })).toEqual(await onTheDay.load('BTC/USDT', { asOfMs }));
  });

  it('leaves out the bar in progress when the as-of time is later than now', async () => {
    const { candles } = await (await rig()).load('BTC/USDT', { asOfMs: endOf('2025-03-12') });
    expect(candles.at(-1).closedAt).toBe(endOf('2025-03-11'));
  });

  it('does not keep a bar that only a fast clock called closed', async () => {
    const { load, server, clock } = await rig({ start: '2025-03-12T00:01:00Z' });
    server.setNow(clock.now() - 3 * MINUTE_MS);
    await load('BTC/USDT');
    server.setNow(clock.now);
    expect(await load('BTC/USDT')).toEqual(await (await rig()).load('BTC/USDT'));
  });

  it('does not remember an empty reply', async () => {
    const klines = `${HOSTS.binance}/api/v3/klines`;
    const { load, server } = await rig({ replies: { [klines]: '[]' } });
    expect((await refusalOf(load('BTC/USDT', { exchange: 'binance' }))).kind).toBe('bad-input');
    delete server.replies[klines];
    expect((await load('BTC/USDT', { exchange: 'binance' })).candles).toHaveLength(1000);
  });

  it('answers offline a week later, with its age and no request', async () => {
    const { load, open, clock, drain } = await rig();
    const { candles, instrument } = await load('BTC/USDT');
    drain();
    clock.advance(7 * DAY_MS);
    const offline = open({ offline: true });
    const cached = await offline.load('btcusdt');
    expect(cached.origin.cachedAt).toBe(NOW);
    expect(cached.candles).toEqual(candles.slice(7));
    expect(await offline.markets.quote(instrument, 'binance')).toBeNull();
    expect(await refusalOf(offline.load('ETH/USDT'))).toEqual({
      kind: 'unavailable',
      message:
        'Rostrum is offline and has no cached 1d bars of ETH/USDT up to 2025-03-19; load them once online, or use a price file.',
    });
    expect(drain()).toEqual([]);
  });

  it('never joins two cached stretches across a hole', async () => {
    const { load, open } = await rig();
    await load('BTC/USDT', { asOfMs: endOf('2021-06-01') });
    await load('BTC/USDT');
    const { candles, notes } = await open({ offline: true }).load('BTC/USDT', {
      asOfMs: endOf('2023-01-01'),
    });
    expect(stepsOf(candles)).toEqual([DAY_MS]);
    expect(notes).toEqual(['The cache holds only 200 bars of this history.']);
  });

  it('shares one fetch between requests made at once', async () => {
    const { load, clock, drain } = await rig();
    const together = [load('BTC/USDT'), load('BTC/USDT'), load('btcusdt', { asOfMs: clock.now() - 5 })];
    const [first, ...others] = await Promise.all(together);
    expect(others).toEqual([first, first]);
    const urls = drain().map((request) => JSON.stringify(request));
    expect(urls).toEqual([...new Set(urls)]);
  });
});
