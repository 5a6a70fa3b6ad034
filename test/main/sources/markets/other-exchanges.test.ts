import { describe, expect, it } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../../../src/shared/time';
import { HOSTS } from '../../../support/market-server';
import { rig } from './rig';

const BITCOIN = { symbol: 'BTC/USDT', name: null, assetClass: 'crypto', currency: 'USDT' } as const;
const TODAY = Date.parse('2025-03-12');
const at = (hour: number) => String(TODAY + hour * HOUR_MS);

const answering = (host: string, wrap: (rows: unknown[]) => unknown, rows: Record<string, unknown[]>) =>
  rig({
    replies: Object.fromEntries(
      Object.entries(rows).map(([path, list]) => [host + path, JSON.stringify(wrap(list))]),
    ),
  });

describe('derivatives beyond Binance', () => {
  it('on OKX use the realised rate, and coins rather than contracts', async () => {
    const instId = 'BTC-USDT-SWAP';
    const { markets, clock } = await answering('www.okx.com', (data) => ({ code: '0', msg: '', data }), {
      '/api/v5/public/instruments': [
        { instId, instType: 'SWAP', uly: 'BTC-USDT', settleCcy: 'USDT', ctVal: '0.01', state: 'live' },
      ],
      '/api/v5/public/funding-rate-history': [
        { instId, fundingTime: at(8), fundingRate: '0.0009', realizedRate: '-0.0002' },
        { instId, fundingTime: at(4), fundingRate: '0.0009', realizedRate: '0.0001' },
      ],
      '/api/v5/rubik/stat/contracts/open-interest-history': [
        [at(15), '3100000', '31000', '1860000000'],
        [at(14), '3000000', '30000', '1800000000'],
      ],
    });
    expect(await markets.context(BITCOIN, 'okx', clock.now())).toMatchObject({
      funding: { value: { value: -0.0002, intervalHours: 4 } },
      openInterest: { value: { value: 30_000, dayBefore: null } },
    });
  });

  it('on Bybit keep a rate of zero, and say how interest is counted', async () => {
    const symbol = 'BTCUSDT';
    const wrap = (list) => ({ retCode: 0, retMsg: 'OK', result: { category: 'linear', symbol, list } });
    const coins = { baseCoin: 'BTC', quoteCoin: 'USDT', settleCoin: 'USDT' };
    const { markets, clock } = await answering('api.bybit.com', wrap, {
      '/v5/market/instruments-info': [
        { symbol, contractType: 'LinearPerpetual', status: 'Trading', ...coins },
      ],
      '/v5/market/funding/history': [{ symbol, fundingRate: '0', fundingRateTimestamp: at(8) }],
      '/v5/market/open-interest': [{ openInterest: '52000', timestamp: at(14) }],
    });
    expect(await markets.context(BITCOIN, 'bybit', clock.now())).toMatchObject({
      funding: { value: { value: 0, intervalHours: null } },
      openInterest: { value: { value: 52_000 }, source: 'Bybit BTC/USDT perpetual, both sides counted' },
    });
  });

  it.each([
    ['a past date', '2024-06-03T20:30Z', '2024-06-03T16:00Z'],
    ['this morning', '2025-03-12T07:00Z', '2025-03-12T00:00Z'],
  ])('on Bybit give the rate that had settled by %s', async (_when, asOf, settled) => {
    const symbol = 'BTCUSDT';
    const rateAt = (time: number) => ((time / HOUR_MS) % 1000) / 1e6;
    const wrap = (list) => ({ body: { retCode: 0, retMsg: 'OK', result: { category: 'linear', list } } });
    // It refuses a start with no end, and sends the newest rows before the end. Its interval is today's alone.
    const bybit = (world, path, { startTime, endTime, limit }) => {
      if (path.endsWith('instruments-info')) {
        const coins = { baseCoin: 'BTC', quoteCoin: 'USDT', settleCoin: 'USDT' };
        return wrap([
          { symbol, contractType: 'LinearPerpetual', status: 'Trading', fundingInterval: 60, ...coins },
        ]);
      }
      if (!path.endsWith('funding/history')) return wrap([]);
      if (!endTime) return { body: { retCode: 10001, retMsg: 'params error: Time Is Invalid', result: {} } };
      const newest = Math.floor(Math.min(Number(endTime), world.now()) / (8 * HOUR_MS)) * 8 * HOUR_MS;
      const times = Array.from({ length: Number(limit) }, (_, back) => newest - back * 8 * HOUR_MS);
      return wrap(
        times
          .filter((time) => time >= Number(startTime))
          .map((time) => ({ symbol, fundingRate: String(rateAt(time)), fundingRateTimestamp: String(time) })),
      );
    };
    const { markets, server } = await rig({ services: { 'api.bybit.com': bybit } });
    const knownAt = Date.parse(settled);
    expect((await markets.context(BITCOIN, 'bybit', Date.parse(asOf))).funding).toMatchObject({
      value: { value: rateAt(knownAt), knownAt, intervalHours: 8 },
    });
    const { query } = server.requests.find(({ path }) => path.endsWith('funding/history'));
    expect(Number(query.endTime)).toBe(Date.parse(asOf) + 1);
  });
});

it("dates a day that starts at the exchange's own midnight, and keeps its true close", async () => {
  const opens = [3, 2, 1, 0].map((daysAgo) => TODAY - daysAgo * DAY_MS - 8 * HOUR_MS);
  const { load } = await answering(HOSTS.binanceUs, (rows) => rows, {
    '/api/v3/klines': opens.map((time) => [time, '10', '12', '9', '11', '5']),
  });
  const { candles } = await load('BTC/USDT', { exchange: 'binanceus' });
  expect(candles).toHaveLength(3);
  expect(candles.at(-1)).toMatchObject({ time: TODAY - DAY_MS, closedAt: TODAY - 8 * HOUR_MS - 1 });
});
