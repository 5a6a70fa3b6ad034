import { barEnd, timeframeMs } from '../../src/shared/timeframe';

/** Seeded numbers in [0, 1), from the Park-Miller generator. */
export function seededRandom(seed: number) {
  let state = (seed * 7919 + 104729) % 2147483647;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** An invented random walk. `drift` and `noise` are fractions per bar; `drift` may vary with the bar's index. */
export function generatedCandles({
  count = 400,
  seed = 1,
  start = '2023-01-01',
  price = 20_000,
  drift = 0 as number | ((index: number) => number),
  noise = 0.02,
  timeframe = '1d' as const,
  weekdaysOnly = false,
} = {}) {
  const random = seededRandom(seed);
  const round = (value) => Number(value.toPrecision(7));
  const candles = [];
  let open = price;
  for (let time = Date.parse(start); candles.length < count; time += timeframeMs(timeframe)) {
    if (weekdaysOnly && [0, 6].includes(new Date(time).getUTCDay())) continue;
    const step = typeof drift === 'function' ? drift(candles.length) : drift;
    const close = round(open * (1 + step + (random() * 2 - 1) * noise));
    const high = round(Math.max(open, close) * (1 + (random() * noise) / 2));
    const low = round(Math.min(open, close) * (1 - (random() * noise) / 2));
    const volume = Math.round(1000 + random() * 1000);
    candles.push({ time, closedAt: barEnd(time, timeframe), open, high, low, close, volume });
    open = close;
  }
  return candles;
}

export function toCsv(candles) {
  const stamp = (time) =>
    new Date(time).toISOString().replace('T00:00:00.000Z', daily ? '' : 'T00:00:00.000Z');
  const daily = candles.every((candle) => candle.time % 86_400_000 === 0);
  const rows = candles.map((c) => [stamp(c.time), c.open, c.high, c.low, c.close, c.volume].join(','));
  return ['date,open,high,low,close,volume', ...rows, ''].join('\n');
}
