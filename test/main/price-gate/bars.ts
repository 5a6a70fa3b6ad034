import { gatePrices } from '../../../src/main/analysis/price-gate/gate';
import { isoDate } from '../../../src/shared/time';
import { generatedCandles } from '../../support/generated-candles';

/** An invented share with a gentle rise. */
export const sound = (options = {}) =>
  generatedCandles({ count: 300, price: 120, drift: 0.002, noise: 0.015, weekdaysOnly: true, ...options });

/** Multiplies the prices of the bars from `from` up to `to`, and their volume by another factor. */
export const times = (candles, from, to, factor, volumeFactor = 1) =>
  candles.map((bar, at) =>
    at < from || at >= to
      ? bar
      : {
          ...bar,
          ...Object.fromEntries(['open', 'high', 'low', 'close'].map((key) => [key, bar[key] * factor])),
          volume: bar.volume === null ? null : bar.volume * volumeFactor,
        },
  );

/** As they were quoted, before anyone adjusted them for a split on bar `at`. */
export const unadjusted = (candles, at, ratio) => times(candles, 0, at, ratio, 1 / ratio);

export const withoutVolume = (candles) => candles.map((bar) => ({ ...bar, volume: null }));

export const dayOf = (candles, at) => isoDate(candles[at].time);

export const historyOf = (candles, { instrument = {}, ...more }: any = {}) => ({
  instrument: { symbol: 'ACME', name: null, assetClass: 'stock', currency: 'USD', ...instrument },
  timeframe: '1d',
  origin: { kind: 'file', label: 'acme.csv', exchange: null, cachedAt: null },
  notes: [],
  candles,
  ...more,
});

export const gate = (candles, more = {}, answers = {}) =>
  gatePrices(historyOf(candles, more), new Map(Object.entries(answers)));

/** The largest share by which any price differs between two histories of the same bars. */
export const furthestOff = (got, wanted) =>
  got.length === wanted.length
    ? Math.max(
        ...got.flatMap((bar, at) =>
          ['open', 'high', 'low', 'close'].map((key) => Math.abs(bar[key] / wanted[at][key] - 1)),
        ),
      )
    : Infinity;
