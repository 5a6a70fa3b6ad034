import type { Candle } from '../../../shared/market';
import { DAY_MS } from '../../../shared/time';

export interface Span {
  /** The first bar with enough history behind it. */
  firstIndex: number;
  fromMs: number;
  every: number;
}

/** The bars at whose close a decision is made. */
export function scheduleOf(candles: readonly Candle[], { firstIndex, fromMs, every }: Span): number[] {
  const first = candles.findIndex(({ closedAt }, index) => index >= firstIndex && closedAt >= fromMs);
  if (first < 0) return [];
  return Array.from(
    { length: Math.ceil((candles.length - first) / every) },
    (_, step) => first + step * every,
  );
}

/** How many bars a horizon holds on average, weekends and holidays allowed for. */
export function barsPerHorizon(candles: readonly Candle[], horizonDays: number): number {
  const spanMs = (candles.at(-1)?.time ?? 0) - (candles[0]?.time ?? 0);
  return spanMs > 0 ? Math.max(1, Math.round((horizonDays * DAY_MS * (candles.length - 1)) / spanMs)) : 1;
}
