import { describe, expect, it } from 'vitest';
import { DAY_MS, HOUR_MS, isoDate, isoTime } from '../../../../src/shared/time';
import { generatedCandles } from '../../../support/generated-candles';
import { HOSTS } from '../../../support/market-server';
import { NOW, endOf, refusalOf, rig } from './rig';

const period = ({ time, closedAt }) => `${isoTime(time).slice(0, 16)} ${isoTime(closedAt + 1).slice(0, 16)}`;

describe('daily stock bars', () => {
  it("are the last 1,000, without today's unfinished one", async () => {
    const { load, markets } = await rig();
    const { candles, ...rest } = await load('aapl', { asOfMs: endOf('2025-03-12') });
    expect(rest).toEqual({
      instrument: { symbol: 'AAPL', name: 'Apple Inc.', assetClass: 'stock', currency: 'USD' },
      timeframe: '1d',
      origin: { kind: 'yahoo', label: 'Yahoo Finance', exchange: null, cachedAt: null },
      notes: [],
    });
    expect(candles).toHaveLength(1000);
    expect(await markets.quote(rest.instrument, null)).toMatchObject({ at: NOW, source: 'Yahoo Finance' });
    // The clocks went forward in New York on 9 March.
    expect(candles.slice(-3).map(period)).toEqual([
      '2025-03-07T00:00 2025-03-07T21:00',
      '2025-03-10T00:00 2025-03-10T20:00',
      '2025-03-11T00:00 2025-03-11T20:00',
    ]);
  });

  it('carry the local date where the market opens before midnight UTC', async () => {
    const stocks = {
      'BHP.AX': { name: 'BHP', zone: 'Australia/Sydney', hours: [10, 16] as [number, number] },
    };
    const { candles } = await (await rig({ stocks })).load('BHP.AX');
    expect(period(candles.at(-1))).toBe('2025-03-12T00:00 2025-03-12T05:00');
    expect(new Set(candles.map(({ time }) => new Date(time).getUTCDay()))).toEqual(new Set([1, 2, 3, 4, 5]));
  });

  it('are not known early because today is a half day', async () => {
    const { load } = await rig({ stocks: { AAPL: { name: 'Apple Inc.', closesTodayAt: 13 } } });
    const { candles } = await load('AAPL', { asOfMs: Date.parse('2025-03-11T18:00Z') });
    expect(isoDate(candles.at(-1).time)).toBe('2025-03-10');
  });

  it('skip null rows, and count only those before the as-of time', async () => {
    const { load } = await rig({ stocks: { AAPL: { name: 'Apple Inc.', blankDates: ['2025-03-11'] } } });
    const { candles, notes } = await load('AAPL');
    expect(isoDate(candles.at(-1).time)).toBe('2025-03-10');
    expect(notes).toEqual(['Skipped 1 row that Yahoo Finance sent without prices.']);
    expect((await load('AAPL', { asOfMs: endOf('2025-03-10') })).notes).toEqual([]);
  });

  it('stay in pence', async () => {
    const given = generatedCandles({ count: 70, price: 400, weekdaysOnly: true });
    const stocks = { 'BP.L': { name: 'BP', currency: 'GBp', zone: 'Europe/London' } };
    const { instrument, candles } = await (await rig({ stocks, candles: { 'BP.L': given } })).load('BP.L');
    expect(instrument.currency).toBe('GBp');
    expect(candles.map(({ close }) => close)).toEqual(given.map(({ close }) => close));
  });
});

describe('other stock timeframes', () => {
  it.each([
    ['1h', ['2025-03-11T19:30 2025-03-11T20:00', '2025-03-12T13:30 2025-03-12T14:30']],
    ['4h', ['2025-03-11T13:30 2025-03-11T17:30', '2025-03-11T17:30 2025-03-11T20:00']],
    ['1w', ['2025-02-24T00:00 2025-03-03T00:00', '2025-03-03T00:00 2025-03-10T00:00']],
  ] as const)('end %s with the last finished bar', async (timeframe, last) => {
    const { candles } = await (await rig()).load('AAPL', { timeframe, asOfMs: endOf('2025-03-12') });
    expect(candles.slice(-2).map(period)).toEqual(last);
  });

  it('make no whole week out of a cached part of one', async () => {
    const { load, open, clock } = await rig();
    await load('AAPL');
    clock.advance(14 * DAY_MS);
    const { candles } = await open({ offline: true }).load('AAPL', { timeframe: '1w' });
    expect([candles[0], candles.at(-1)].map(({ time }) => isoDate(time))).toEqual([
      '2020-12-14',
      '2025-03-03',
    ]);
  });

  it('extend cached hours to what a fresh fetch gives', async () => {
    const used = await rig();
    await used.load('AAPL', { timeframe: '1h' });
    used.clock.advance(26 * HOUR_MS);
    const fresh = await rig({ start: isoTime(used.clock.now()) });
    expect(await used.load('AAPL', { timeframe: '1h' })).toEqual(
      await fresh.load('AAPL', { timeframe: '1h' }),
    );
  });

  it('refuse a date before Yahoo keeps hours', async () => {
    const { load } = await rig();
    expect(await refusalOf(load('AAPL', { timeframe: '1h', asOfMs: endOf('2020-01-06') }))).toEqual({
      kind: 'bad-input',
      message:
        'Yahoo Finance has no 1h bars of AAPL up to 2020-01-06; choose a later date or a longer timeframe.',
    });
  });
});

describe('a split', () => {
  const stocks = { XYZ: { name: 'XYZ', splits: [{ date: '2025-03-17', ratio: 4 }] } };

  it('after the as-of time leaves no trace', async () => {
    const asOfMs = endOf('2025-03-11');
    const before = await rig({ stocks });
    const after = await rig({ stocks, start: '2025-06-02' });
    expect(await after.load('XYZ', { asOfMs })).toEqual(await before.load('XYZ', { asOfMs }));
  });

  it('restates the cached bars, so that no false crash appears', async () => {
    const used = await rig({ stocks });
    const old = (await used.load('XYZ')).candles.at(-100);
    used.clock.advance(7 * DAY_MS);
    const history = await used.load('XYZ');
    const restated = history.candles.find(({ time }) => time === old.time);
    expect(restated.close).toBeCloseTo(old.close / 4, 4);
    expect(restated.volume).toBe(old.volume * 4);
    expect(history).toEqual(await (await rig({ stocks, start: isoTime(used.clock.now()) })).load('XYZ'));
  });

  it('is noticed from the prices alone', async () => {
    const given = generatedCandles({ count: 80, start: '2024-12-02', price: 100, weekdaysOnly: true });
    const { load, clock } = await rig({ candles: { XYZ: given } });
    await load('XYZ');
    for (const candle of given) for (const key of ['open', 'high', 'low', 'close']) candle[key] /= 2;
    clock.advance(DAY_MS);
    expect((await load('XYZ')).candles[0].close).toBeCloseTo(given[0].close, 4);
  });
});

describe('the stock cache', () => {
  it('remembers for a minute that a symbol is unknown', async () => {
    const { load, drain, clock } = await rig();
    const refusal = await refusalOf(load('NOSUCH'));
    expect(refusal.message).toContain('has no symbol NOSUCH');
    drain();
    expect(await refusalOf(load('NOSUCH'))).toEqual(refusal);
    expect(drain()).toEqual([]);
    clock.advance(HOUR_MS);
    await refusalOf(load('NOSUCH'));
    expect(drain()).not.toEqual([]);
  });

  it('fetches only the last days again, and nothing for a past date', async () => {
    const { load, open, clock, drain } = await rig();
    await load('AAPL', { asOfMs: endOf('2025-01-31') });
    drain();
    clock.advance(2 * DAY_MS);
    await open().load('AAPL', { asOfMs: endOf('2025-02-14') });
    expect(drain()).toEqual([]);
    const later = await open().load('AAPL');
    expect(drain().map(({ query }) => isoDate(Number(query.period1) * 1000))).toEqual(['2025-03-01']);
    expect(later).toEqual(await (await rig({ start: isoTime(clock.now()) })).load('AAPL'));
  });

  it.each(['500', 'throttle', 'malformed'] as const)('answers when Yahoo fails with %s', async (fault) => {
    const { load, clock, server } = await rig();
    const { candles } = await load('AAPL');
    clock.advance(DAY_MS);
    server.setFault(HOSTS.yahoo, fault);
    expect(await load('AAPL')).toMatchObject({
      candles,
      origin: { cachedAt: NOW },
      notes: [expect.stringMatching(/^Yahoo Finance .*, so these prices are from the cache\.$/)],
    });
    expect(await refusalOf(load('HPQ'))).toEqual({
      kind: 'unavailable',
      message: expect.stringMatching(
        /^No prices for HPQ: Yahoo Finance .*; try again later or use a price file\.$/,
      ),
    });
  });
});
