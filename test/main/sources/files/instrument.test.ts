import { expect, it } from 'vitest';
import { symbolFromFileName } from '../../../../src/main/sources/files/price-file';
import { generatedCandles, toCsv } from '../../../support/generated-candles';
import { HEADER, read, refusal } from './price-files';

const everyDay = generatedCandles({ count: 60 });
const CALENDARS = {
  'every day': everyDay,
  weekdays: generatedCandles({ count: 60, weekdaysOnly: true }),
  'all but Saturdays': everyDay.filter((bar) => new Date(bar.time).getUTCDay() !== 6),
  months: everyDay.slice(0, 12).map((bar, month) => ({ ...bar, time: Date.UTC(2023, month) })),
};

it.each([
  ['BTC/USDT', 'weekdays', 'crypto', 'USDT'],
  ['ETH-USD', 'months', 'crypto', 'USD'],
  ['XBTEUR', 'every day', 'crypto', 'EUR'],
  ['KRW-BTC', 'every day', 'crypto', 'KRW'],
  ['FOOUSD', 'every day', 'crypto', 'USD'],
  ['FOO', 'every day', 'crypto', null],
  ['FOO', 'all but Saturdays', 'stock', null],
  ['FOO', 'months', 'stock', null],
  ['EUR/USD', 'all but Saturdays', 'stock', 'USD'],
  ['XAUUSD', 'all but Saturdays', 'stock', 'USD'],
  ['GBTC', 'weekdays', 'stock', null],
  ['BRK.B', 'weekdays', 'stock', null],
  ['005930.KS', 'weekdays', 'stock', 'KRW'],
  ['BP.L', 'weekdays', 'stock', 'GBp'],
])('takes %s with bars for %s as %s in %s', (symbol, calendar, assetClass, currency) => {
  expect(read(toCsv(CALENDARS[calendar]), { symbol }).instrument).toEqual({
    symbol,
    name: null,
    assetClass,
    currency,
  });
});

const signed = (...signs) => [HEADER, ...signs.map((s, at) => `2024-01-1${at},${s}10,${s}12,${s}9,${s}11,5`)];

it.each([
  ['$', 'XYZ', 'USD'],
  ['$', 'XYZ.TO', 'CAD'],
  ['€', 'XYZ', 'EUR'],
  ['£', 'XYZ.L', 'GBP'],
  ['¥', 'XYZ', null],
])('takes %s prices of %s as %s', (sign, symbol, currency) => {
  expect(read(signed(sign, sign), { symbol }).instrument.currency).toBe(currency);
});

it('refuses prices in two currencies', () => {
  expect(refusal(signed('€', '£'))).toMatch(/several currencies \(EUR, GBP\)/);
});

it.each([
  ['C:\\Users\\me\\aapl (1).CSV', 'AAPL'],
  ['prices/^GSPC.csv', '^GSPC'],
  ['BRK-B.csv', 'BRK-B'],
  ['005930.KS.csv', '005930.KS'],
  ['yahoo-INFY.NS-2024.csv', 'INFY.NS'],
  ['msft_us_d.csv', 'MSFT'],
  ['Quote-Equity-TCS-EQ-01-01-2024-to-01-01-2025.csv', 'TCS'],
  ['NASDAQ_NVDA, 1D.csv', 'NVDA'],
  ['BTC-USDT.1h.csv', 'BTC/USDT'],
  ['SOLUSDT-5m-2025-01.csv', 'SOL/USDT'],
  ['eth_usd.csv', 'ETH/USD'],
  ['XBTUSD_1440.csv', 'BTC/USD'],
  ['GBPJPY_Daily.csv', 'GBPJPY=X'],
  ['data.csv', 'DATA'],
])('finds the symbol in %s', (name, symbol) => {
  expect(symbolFromFileName(name)).toBe(symbol);
});
