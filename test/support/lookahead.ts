import { isDeepStrictEqual } from 'node:util';
import { inventedPast, load, type Past } from './replays';
import { testCore } from './test-core';

/** The same past up to the cut, and another one after it: other prices at three times the level, series and headlines. */
function rewrittenAfter(past: Past, cutMs: number): Past {
  const other = inventedPast(past.symbol, { seed: 99, count: past.candles.length });
  const spliced = (own, others) => [
    ...own.filter(({ time }) => time <= cutMs),
    ...others.filter(({ time }) => time > cutMs),
  ];
  const tripled = other.candles.map(({ open, high, low, close, ...bar }) => ({
    ...bar,
    open: open * 3,
    high: high * 3,
    low: low * 3,
    close: close * 3,
    // On ordinary volume the price gate would doubt such a jump.
    volume: bar.volume * 10,
  }));
  return {
    symbol: past.symbol,
    candles: spliced(past.candles, tripled),
    series: past.series.map(({ name, rows }, at) => ({ name, rows: spliced(rows, other.series[at].rows) })),
    headlines: spliced(past.headlines, other.headlines),
  };
}

/**
 * Runs `observe` on a past and on one whose every row after bar `cut` is rewritten, each in a data folder of its own,
 * and names the observations that differ. It can't catch what a model remembers from its training.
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
  const [before, after] = [await run(past), await run(rewrittenAfter(past, past.candles[cut].time))];
  return Object.keys({ ...before, ...after }).filter((name) => !isDeepStrictEqual(before[name], after[name]));
}
