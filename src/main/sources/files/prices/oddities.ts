import { plural } from '../../../../shared/figures';
import type { Candle } from '../../../../shared/market';
import { describeDuration } from '../../../../shared/time';
import { barLabel, timeframeMs, type Timeframe } from '../../../../shared/timeframe';
import { LONG_GAP_MS } from '../../../analysis/price-gate/evidence';
import { examplesOf } from './skipped-rows';

/** Notes on what would mislead an indicator. The prices stay as they are. */
export function oddityNotes(candles: readonly Candle[], timeframe: Timeframe): string[] {
  const label = (candle: Candle): string => barLabel(candle.time, timeframe);
  const pairs = candles.slice(1).map((candle, at): [Candle, Candle] => [candles[at] ?? candle, candle]);
  const notes: string[] = [];

  const gaps = pairs.filter(
    ([before, after]) => after.time - before.time > timeframeMs(timeframe) + LONG_GAP_MS,
  );
  const [before, after] = gaps.at(-1) ?? [];
  if (before && after) {
    notes.push(
      `The file has ${plural(gaps.length, 'long gap')}, the latest of ${describeDuration(after.time - before.time)} after ${label(before)}.`,
    );
  }

  const zeroLows = candles.filter((candle) => candle.low === 0).map(label);
  if (zeroLows.length > 0) notes.push(`The file rounds the low to zero on ${examplesOf(zeroLows)}.`);
  return notes;
}
