import { describe, expect, it } from 'vitest';
import type { Instrument } from '../../../../src/shared/market';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../../src/shared/time';
import { HOSTS } from '../../../support/market-server';
import { fearGreedAt } from '../../../support/market-server/alternative-me';
import { fundingRateAt, openInterestAt } from '../../../support/market-server/binance';
import { endOf, rig } from './rig';
import { asText } from '../../../support/as-text';

const coin = (symbol: string): Instrument => ({ symbol, name: null, assetClass: 'crypto', currency: null });
const stock = (symbol: string): Instrument => ({ symbol, name: null, assetClass: 'stock', currency: null });

describe("a coin's context", () => {
  it('is what was known at the as-of time, though later readings are cached', async () => {
    const { markets, clock } = await rig();
    await markets.context(coin('ETH/USDT'), 'binance', clock.now());
    const day = Date.parse('2025-03-11');
    const { benchmark, ...readings } = await markets.context(
      coin('ETH/USDT'),
      'binance',
      endOf('2025-03-11'),
    );
    const source = 'Binance ETH/USDT perpetual';
    expect(readings).toEqual({
      fearGreed: {
        value: {
          value: fearGreedAt(day),
          knownAt: day,
          weekBefore: { value: fearGreedAt(day - 7 * DAY_MS), knownAt: day - 7 * DAY_MS },
        },
        source: 'alternative.me',
      },
      funding: {
        value: { value: fundingRateAt(day + 16 * HOUR_MS), knownAt: day + 16 * HOUR_MS, intervalHours: 8 },
        source,
      },
      openInterest: {
        value: {
          value: openInterestAt(day + 22 * HOUR_MS),
          knownAt: day + 23 * HOUR_MS,
          dayBefore: openInterestAt(day - 2 * HOUR_MS),
        },
        source,
      },
    });
    expect(benchmark).toMatchObject({ source: 'Binance', value: { name: 'BTC/USDT' } });
    expect(benchmark['value'].candles.at(-1).time).toBe(day);
  });

  it('is fetched once, and then serves offline', async () => {
    const { markets, open, clock, drain } = await rig();
    const first = await markets.context(coin('ETH/USDT'), 'binance', clock.now());
    drain();
    clock.advance(MINUTE_MS);
    for (const offline of [false, true]) {
      expect(await open({ offline }).markets.context(coin('ETH/USDT'), 'binance', clock.now())).toEqual(
        first,
      );
    }
    expect(drain()).toEqual([]);
  });

  it('asks again after an empty reply only when some minutes have passed', async () => {
    const path = `${HOSTS.alternativeMe}/fng/`;
    const { markets, clock, server, drain } = await rig({ replies: { [path]: '{"data":[]}' } });
    const mood = async () => (await markets.context(coin('BTC/USDT'), 'binance', clock.now())).fearGreed;
    const empty = await mood();
    expect(empty).toHaveProperty('missing');
    drain();
    delete server.replies[path];
    expect(await mood()).toEqual(empty);
    expect(drain()).toEqual([]);
    clock.advance(6 * MINUTE_MS);
    expect(await mood()).toHaveProperty('value');
  });

  it('passes off no week-old reading as current', async () => {
    const { markets, open, clock } = await rig();
    await markets.context(coin('BTC/USDT'), 'binance', clock.now());
    clock.advance(7 * DAY_MS);
    expect(await open({ offline: true }).markets.context(coin('BTC/USDT'), 'binance', clock.now())).toEqual({
      fearGreed: { missing: 'alternative.me was not asked, as Rostrum is offline.' },
      funding: { missing: 'Binance was not asked, as Rostrum is offline.' },
      openInterest: { missing: 'Binance was not asked, as Rostrum is offline.' },
      benchmark: { missing: 'BTC is itself the benchmark for coins.' },
    });
  });

  it("serves a file's pair, and says what is not kept that long", async () => {
    const { markets } = await rig();
    expect(await markets.context(coin('BTC-USDT'), null, endOf('2022-06-15'))).toMatchObject({
      fearGreed: { value: { knownAt: Date.parse('2022-06-15') } },
      funding: { value: { knownAt: Date.parse('2022-06-15T16:00Z') } },
      openInterest: { missing: 'Binance keeps open interest for only about a month.' },
    });
    expect((await markets.context(coin('BTC-USDT'), null, endOf('2017-12-01'))).fearGreed).toEqual({
      missing: 'alternative.me has no reading from the 2 days before the as-of time.',
    });
  });

  it('stays on the exchange and in the currency of its candles', async () => {
    const { markets, load, clock } = await rig();
    const { instrument, origin } = await load('ETH/KRW');
    expect(await markets.context(instrument, origin.exchange, clock.now())).toMatchObject({
      funding: { missing: 'Upbit publishes no funding rates.' },
      openInterest: { missing: 'Rostrum has no source of open interest on Upbit.' },
      benchmark: { source: 'Upbit', value: { name: 'BTC/KRW' } },
    });
  });

  it('is missing after one deadline when every service hangs', async () => {
    const { markets, clock, server } = await rig({ faults: { '*': 'hang' } });
    const answer = markets.context(coin('ETH/USDT'), 'binance', clock.now()).then(asText);
    await expect.poll(() => server.requests).toHaveLength(3);
    clock.advance(10_000);
    expect(Object.values(await answer)).toEqual(
      Array.from({ length: 4 }, () => ({ missing: expect.stringContaining('did not answer in time') })),
    );
  });

  it.each([
    [{ data: [{ value: '', timestamp: '1741737600' }] }, 'has no reading'],
    [{ data: [], metadata: { error: 'Try later' } }, 'cannot read'],
  ])('takes no number from %j', async (body, reason) => {
    const { markets, clock } = await rig({
      replies: { [`${HOSTS.alternativeMe}/fng/`]: JSON.stringify(body) },
    });
    expect((await markets.context(coin('BTC/KRW'), 'upbit', clock.now())).fearGreed).toEqual({
      missing: expect.stringContaining(reason),
    });
  });
});

describe("a stock's context", () => {
  it('has its home index and no crypto data', async () => {
    const stocks = { '^KS11': { name: 'KOSPI Composite', type: 'INDEX', zone: 'Asia/Seoul' } };
    const { markets, drain } = await rig({ stocks });
    const { benchmark, ...rest } = await markets.context(stock('005930.KS'), null, endOf('2024-11-12'));
    expect(benchmark).toMatchObject({ source: 'Yahoo Finance', value: { name: 'KOSPI' } });
    expect(benchmark['value'].candles.at(-1).time).toBe(Date.parse('2024-11-12'));
    expect(Object.values(rest).flatMap(Object.keys)).toEqual(['missing', 'missing', 'missing']);
    expect(drain().map(({ host }) => host)).toEqual([HOSTS.yahoo]);
    expect((await markets.context(stock('BRK.B'), null, endOf('2024-11-12'))).benchmark).toMatchObject({
      value: { name: 'S&P 500' },
    });
  });

  it.each(['^GSPC', 'EURUSD=X', 'ABC.ZZ'])('borrows no index for %s', async (symbol) => {
    const { markets, clock } = await rig();
    expect((await markets.context(stock(symbol), null, clock.now())).benchmark).toEqual({
      missing: `Rostrum knows no home index for ${symbol}.`,
    });
  });
});
