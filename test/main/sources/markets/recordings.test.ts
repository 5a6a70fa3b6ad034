import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { HOUR_MS, isoDate, isoTime } from '../../../../src/shared/time';
import { HOSTS } from '../../../support/market-server';
import { hasTestData, testData } from '../../../support/test-data';
import { endOf, refusalOf, rig } from './rig';

const text = (file: string) => readFileSync(testData('replies', file), 'utf8');
const json = (file: string) => JSON.parse(text(file));
const ohlcv = ({ open, high, low, close, volume }) => [open, high, low, close, volume];

function replay(nowMs: number, host: string, files: Record<string, string>) {
  const replies = Object.fromEntries(Object.entries(files).map(([path, file]) => [host + path, text(file)]));
  return rig({ start: isoTime(nowMs), replies });
}

const replayChart = (symbol: string, file: string) =>
  replay(Date.parse('2025-02-22'), HOSTS.yahoo, { [`/v8/finance/chart/${symbol}`]: `yahoo/${file}.json` });

describe.skipIf(!hasTestData)('recorded replies', () => {
  it('of Binance', async () => {
    const rows = json('binance/klines-1m.json');
    const { load } = await replay(rows.at(-1)[0] + 5000, HOSTS.binance, {
      '/api/v3/exchangeInfo': 'binance/exchangeInfo.json',
      '/api/v3/klines': 'binance/klines-1m.json',
    });
    const { candles } = await load('BTCUSDT', { timeframe: '1m' });
    expect(candles.map((candle) => [candle.time, ...ohlcv(candle), candle.closedAt])).toEqual(
      rows.slice(0, -1).map((row) => row.slice(0, 7).map(Number)),
    );
  });

  it("of Binance's futures listing", async () => {
    const { markets, clock } = await replay(Date.parse('2021-07-21T09:00Z'), HOSTS.binanceFutures, {
      '/fapi/v1/exchangeInfo': 'binance/futures-exchangeInfo.json',
    });
    const instrument = { symbol: 'BTC/USDT', name: null, assetClass: 'crypto', currency: 'USDT' } as const;
    expect((await markets.context(instrument, 'binance', clock.now())).funding).toMatchObject({
      source: 'Binance BTC/USDT perpetual',
    });
  });

  it('of Kraken', async () => {
    const rows = json('kraken/OHLC.json').result.XXBTZUSD;
    const { load } = await replay(rows.at(-1)[0] * 1000 + 5000, HOSTS.kraken, {
      '/0/public/Assets': 'kraken/Assets.json',
      '/0/public/AssetPairs': 'kraken/AssetPairs.json',
      '/0/public/OHLC': 'kraken/OHLC.json',
    });
    const { candles } = await load('XBT/USD', { exchange: 'kraken', timeframe: '1m' });
    expect(candles.map(ohlcv)).toEqual(
      rows.slice(0, -1).map((row) => [1, 2, 3, 4, 6].map((at) => Number(row[at]))),
    );
  });

  it("of Kraken's ticker", async () => {
    const replies = { [`${HOSTS.kraken}/0/public/Ticker`]: text('kraken/Ticker.json') };
    const { markets } = await rig({ replies, pairs: { kraken: ['BTC/EUR'] } });
    const instrument = { symbol: 'BTC/EUR', name: null, assetClass: 'crypto', currency: 'EUR' } as const;
    expect((await markets.quote(instrument, 'kraken')).price).toBe(
      Number(json('kraken/Ticker.json').result.XXBTZEUR.c[0]),
    );
  });

  it('of Coinbase', async () => {
    const rows = json('coinbase/candles-1h.json').candles.toReversed();
    const { load, markets } = await replay(rows.at(-1).start * 1000 + 1.5 * HOUR_MS, HOSTS.coinbase, {
      '/api/v3/brokerage/market/products': 'coinbase/products.json',
      '/api/v3/brokerage/market/products/BTC-USD/candles': 'coinbase/candles-1h.json',
      '/api/v3/brokerage/market/products/BTC-USD/ticker': 'coinbase/ticker.json',
    });
    const { candles, instrument } = await load('BTC-USD', { exchange: 'coinbase', timeframe: '1h' });
    expect(candles.map(ohlcv)).toEqual(rows.map((row) => ohlcv(row).map(Number)));
    expect((await markets.quote(instrument, 'coinbase')).price).toBe(
      Number(json('coinbase/ticker.json').trades[0].price),
    );
  });

  it('of Upbit', async () => {
    const [row] = json('upbit/candles-1h.json');
    const time = Date.parse(`${row.candle_date_time_utc}Z`);
    const { load, markets } = await replay(time + 1.5 * HOUR_MS, HOSTS.upbit, {
      '/v1/market/all': 'upbit/market-all.json',
      '/v1/candles/minutes/60': 'upbit/candles-1h.json',
    });
    const { candles } = await load('BTC/USDT', { exchange: 'upbit', timeframe: '1h' });
    expect(candles).toMatchObject([{ time, close: Number(row.trade_price) }]);
    expect((await markets.search('waves', 'upbit')).matches[0]).toMatchObject({
      name: 'Waves',
      venue: 'Upbit',
    });
  });

  it('of alternative.me', async () => {
    const [{ value, timestamp }] = json('alternative-me/fng.json').data;
    const knownAt = timestamp * 1000;
    const { markets } = await replay(knownAt + HOUR_MS, HOSTS.alternativeMe, {
      '/fng/': 'alternative-me/fng.json',
    });
    const instrument = { symbol: 'BTC/KRW', name: null, assetClass: 'crypto', currency: 'KRW' } as const;
    expect((await markets.context(instrument, 'upbit', knownAt)).fearGreed).toMatchObject({
      value: { value: Number(value), knownAt },
    });
    expect((await markets.context(instrument, 'upbit', knownAt - 1)).fearGreed).toHaveProperty('missing');
  });

  it("of Yahoo's chart across a split", async () => {
    const { load } = await replayChart('NVDA', 'chart-NVDA-1y-split');
    const [quote] = json('yahoo/chart-NVDA-1y-split.json').chart.result[0].indicators.quote;
    const before = (await load('NVDA', { asOfMs: endOf('2021-07-19') })).candles;
    const after = (await load('NVDA', { asOfMs: endOf('2021-07-20') })).candles;
    expect(isoDate(before[0].time)).toBe('2021-02-01');
    expect(before[0].close).toBeCloseTo(quote.close[0] * 4, 4);
    expect(before[0].volume).toBe(quote.volume[0] / 4);
    expect(after[0].close).toBeCloseTo(quote.close[0], 4);
    expect(after).toHaveLength(before.length + 1);
  });

  it("of Yahoo's chart with a dividend, which changes no price", async () => {
    const { load } = await replayChart('AAPL', 'chart-AAPL-split-dividend');
    const [quote] = json('yahoo/chart-AAPL-split-dividend.json').chart.result[0].indicators.quote;
    const { candles } = await load('AAPL', { asOfMs: endOf('2020-11-06') });
    expect(candles.map(({ close }) => close)).toEqual(quote.close.map((close) => expect.closeTo(close, 3)));
  });

  it("of Yahoo's chart in pence", async () => {
    const { load } = await replayChart('OCDO.L', 'chart-OCDO.L-pence');
    const { instrument, candles } = await load('ocdo.l', { asOfMs: endOf('2020-01-02') });
    const [quote] = json('yahoo/chart-OCDO.L-pence.json').chart.result[0].indicators.quote;
    expect(instrument.currency).toBe('GBp');
    expect(candles).toMatchObject([{ close: quote.close[0], closedAt: Date.parse('2020-01-02T16:30Z') - 1 }]);
  });

  it("of Yahoo's empty chart", async () => {
    const { load } = await replayChart('AAPL', 'chart-empty');
    expect((await refusalOf(load('AAPL', { timeframe: '1m' }))).message).toMatch(
      /^Yahoo Finance has no 1m bars/,
    );
  });

  it("of Yahoo's search, without its options", async () => {
    const { markets } = await replay(Date.parse('2025-02-22'), HOSTS.yahoo, {
      '/v1/finance/search': 'yahoo/search-AAPL.json',
    });
    expect((await markets.search('AAPL', 'yahoo')).matches.map(({ symbol }) => symbol)).toEqual([
      'AAPL',
      'AAPU',
    ]);
  });
});
