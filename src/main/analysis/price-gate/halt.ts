import type { Candle } from '../../../shared/market';
import { DAY_MS } from '../../../shared/time';

/** It takes a week at one price, or two days with no volume on a market that always has some. */
const FLAT_BARS = 5;
const UNTRADED_BARS = 2;
const USUAL_BARS = 20;
/** Minutes pass without a trade on many an open market. */
const SHORT_BARS = 30;

/** Some sources fill a day with no trade with its last close, and some with a copy of the last bar. */
function standsAt(price: number, bar: Candle | undefined, before: Candle | undefined): boolean {
  if (bar?.close !== price) return false;
  if (bar.high === bar.low) return true;
  const isCopy = (['open', 'high', 'low', 'close'] as const).every((key) => bar[key] === before?.[key]);
  return isCopy && (!bar.volume || bar.volume === before?.volume);
}

/** How many bars up to `index` have stood at one price, if they are enough to call the market halted; else 0. */
export function haltedBars(candles: readonly Candle[], index: number): number {
  const last = candles[index];
  if (!last) return 0;
  let from = index + 1;
  while (standsAt(last.close, candles[from - 1], candles[from - 2])) from--;
  const flat = candles.slice(from, index + 1);
  const isLong = flat.length >= SHORT_BARS || last.time - (flat[0] ?? last).time >= DAY_MS / 2;
  // Currencies and funds report no volume on any day, and thin shares on many.
  const before = candles.slice(Math.max(0, from - USUAL_BARS), from);
  const isUntraded = before.every(({ volume }) => volume) && flat.every(({ volume }) => !volume);
  // One weekly or monthly bar holds days enough by itself.
  if (isUntraded && last.closedAt - last.time > UNTRADED_BARS * DAY_MS) return flat.length;
  return isLong && flat.length >= (isUntraded ? UNTRADED_BARS : FLAT_BARS) ? flat.length : 0;
}
