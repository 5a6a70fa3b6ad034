import type { Candle } from '../../../shared/market';

type Prices = Omit<Candle, 'time' | 'closedAt'>;

export function isPrice(value: unknown): value is number {
  return typeof value === 'number' && Number.isFinite(value) && value > 0;
}

/** Null unless the row has four usable prices. An absent volume stays absent. */
export function readPrices({ open, high, low, close, volume }: Record<keyof Prices, unknown>): Prices | null {
  if (!isPrice(open) || !isPrice(high) || !isPrice(low) || !isPrice(close) || high < low) return null;
  return { open, high, low, close, volume: volume === 0 || isPrice(volume) ? volume : null };
}
