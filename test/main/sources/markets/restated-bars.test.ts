import { expect, it } from 'vitest';
import { quotedAt } from '../../../../src/main/sources/markets/yahoo/history';
import { generatedCandles } from '../../../support/generated-candles';

it('rounds a bar once for many dates, with the results of a fresh chart on both sides of a split', () => {
  const candles = generatedCandles({ count: 30 });
  const instrument = { symbol: 'ACME', assetClass: 'stock' };
  const chart: any = { instrument, candles, splits: [{ at: candles[20].time, ratio: 3 }] };
  const upTo = (bar: number, from = chart) => quotedAt(from, '1d', 0, candles[bar].closedAt).candles;
  for (const bar of [5, 10, 25, 10]) expect(upTo(bar)).toEqual(upTo(bar, structuredClone(chart)));
  expect(upTo(5)[0].close / upTo(25)[0].close).toBeCloseTo(3, 5);
  expect(upTo(5)[0]).toBe(upTo(10)[0]);
});
