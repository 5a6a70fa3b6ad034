import { isDeepStrictEqual } from 'node:util';
import { inventedPast, load, type Past } from './replays';
import { testCore } from './test-core';

/** The same past up to the cut, and another one after it: other prices at `factor` times the level, series and headlines. */
function rewrittenAfter(past: Past, cutMs: number, factor: number): Past {
  const other = inventedPast(past.symbol, { seed: 99, count: past.candles.length });
  const spliced = (own, others) => [
    ...own.filter(({ time }) => time <= cutMs),
    ...others.filter(({ time }) => time > cutMs),
  ];
  const scale =
    (factor * past.candles.find(({ time }) => time === cutMs).close) /
    other.candles.find(({ time }) => time === cutMs).close;
  const moved = other.candles.map(({ open, high, low, close, ...bar }) => ({
    ...bar,
    open: open * scale,
    high: high * scale,
    low: low * scale,
    close: close * scale,
    // On ordinary volume the price gate would doubt such a jump.
    volume: bar.volume * 10,
  }));
  return {
    symbol: past.symbol,
    candles: spliced(past.candles, moved),
    series: past.series.map(({ name, rows }, at) => ({ name, rows: spliced(rows, other.series[at].rows) })),
    headlines: spliced(past.headlines, other.headlines),
  };
}

/**
 * Runs `observe` on a past and on two whose every row after bar `cut` is rewritten, each in a data folder of its own,
 * and names the observations that differ. One future soars and one falls, so that a peek at its mere direction shows
 * too. It can't catch what a model remembers from its training.
 */
export async function findLookahead(
  past: Past,
  cut: number,
  observe: (core, request) => Promise<Record<string, unknown>>,
): Promise<string[]> {
  const run = (data: Past) => {
    const core = testCore({ now: '2026-01-01' });
    return observe(core, load(core, data));
  };
  const rewritten = (factor: number) => run(rewrittenAfter(past, past.candles[cut].time, factor));
  const [before, up, down] = [await run(past), await rewritten(3), await rewritten(0.85)];
  return Object.keys({ ...before, ...up, ...down }).filter(
    (name) => ![up, down].every((after) => isDeepStrictEqual(before[name], after[name])),
  );
}
