import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { atr, bollinger, ema, rsi, valueAt } from '../../../src/main/analysis/indicators';
import { findPivots, nearestLevels, pivotsKnownAt } from '../../../src/main/analysis/pivots';
import { study } from '../../../src/main/analysis/study';
import { generatedCandles } from '../../support/generated-candles';
import { hasTestData, testData } from '../../support/test-data';

const series = (...values) => Float64Array.from(values);
const listed = (values) => Array.from(values, (_, index) => valueAt(values, index));

describe('worked by hand', () => {
  it('seeds an EMA with a simple mean', () => {
    expect(listed(ema(series(2, 4, 6, 12, 2), 3))).toEqual([null, null, 4, 8, 5]);
  });

  it("smooths RSI in Wilder's way", () => {
    // Gains 2, 0 and losses 0, 1 seed 1 and 0.5; a gain of 3 makes them 2 and 0.25.
    expect(listed(rsi(series(10, 12, 11, 14), 2))).toEqual([null, null, 100 / 1.5, 200 / 2.25]);
  });

  it('leaves RSI undefined for a price that never moves', () => {
    expect(valueAt(rsi(series(5, 5, 5, 5), 2), 3)).toBeNull();
  });

  it('sets bands at two population deviations', () => {
    const { upper, lower } = bollinger(series(2, 4, 4, 4, 5, 5, 7, 9), 8);
    expect([upper[7], lower[7]]).toEqual([9, 1]);
  });

  it('counts a gap in the true range', () => {
    const candles = [
      { high: 11, low: 9, close: 10 },
      { high: 15, low: 14, close: 14 },
      { high: 15, low: 12, close: 13 },
    ];
    expect(listed(atr(candles as never, 2))).toEqual([null, null, 4]);
  });

  it('knows a pivot only five bars later', () => {
    const lows = [9, 8, 7, 6, 5, 4, 5, 6, 7, 8, 9, 10];
    const pivots = findPivots(lows.map((low) => ({ low, high: 20 })) as never);
    expect(pivotsKnownAt(pivots, 9)).toEqual([]);
    expect(nearestLevels(pivotsKnownAt(pivots, 10), 9).supports).toEqual([
      { kind: 'low', index: 5, price: 4 },
    ]);
  });
});

it('gives each bar the same values whatever follows it', () => {
  const candles = generatedCandles();
  const lines = (count) => {
    const { ema50, rsi14, macd, bands, atr14, pivots } = study(candles.slice(0, count), '1d');
    return [
      ...[ema50, rsi14, macd.histogram, bands.upper, atr14].map((line) => line.slice(0, 200)),
      pivotsKnownAt(pivots, 199),
    ];
  };
  expect(lines(400)).toEqual(lines(200));
});

describe.skipIf(!hasTestData)('against published tables', () => {
  const table = (name) =>
    parse(readFileSync(testData('indicators', name)), {
      columns: true,
      cast: (cell, { header }) => (header ? cell : cell === '' ? null : Number(cell)),
    });
  const largestError = (values, rows, column) =>
    Math.max(
      ...listed(values).map((value, index) => {
        const expected = rows[index][column];
        return value === null || expected === null
          ? value === expected
            ? 0
            : Infinity
          : Math.abs(value - expected);
      }),
    );

  it("matches Skender's, warm-up included", () => {
    const rows = table('skender-502.csv');
    const { ema20, rsi14, macd, bands, atr14 } = study(rows as never, '1d');
    const columns = {
      ema20,
      rsi14,
      atr14,
      macd: macd.line,
      macd_signal: macd.signal,
      macd_histogram: macd.histogram,
      bb_middle: bands.middle,
      bb_upper: bands.upper,
      bb_lower: bands.lower,
    };
    expect(rows).toHaveLength(502);
    for (const [column, values] of Object.entries(columns))
      expect(largestError(values, rows, column)).toBeLessThan(1e-9);
  });

  it("matches StockCharts' RSI and bands", () => {
    const closesOf = (rows) => series(...rows.map(({ close }) => close));
    const [rsiRows, bandRows] = [table('stockcharts-rsi14.csv'), table('stockcharts-bollinger20.csv')];
    expect(largestError(rsi(closesOf(rsiRows)), rsiRows, 'rsi14')).toBeLessThan(0.005);
    expect(largestError(bollinger(closesOf(bandRows)).upper, bandRows, 'bb_upper')).toBeLessThan(1e-6);
  });
});
