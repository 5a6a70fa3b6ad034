import type { Candle } from '../../../shared/market';
import { splitsSince, type Split } from '../splits';

/**
 * In points; null when the two volumes can't be of the same shares.
 * The off-exchange volume is as traded, while the bar's has been multiplied by every split since.
 */
export function offExchangeShare(offExchange: number, bar: Candle, splits: readonly Split[]): number | null {
  if (!bar.volume) return null;
  const share = (offExchange / (bar.volume / splitsSince(splits, bar.closedAt))) * 100;
  return share <= 100 ? share : null;
}
