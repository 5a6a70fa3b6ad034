import { formatPrice } from '../../shared/figures';
import type { AssetClass, Candle, Quote } from '../../shared/market';
import { MINUTE_MS } from '../../shared/time';
import { sizeOf } from '../analysis/price-gate/evidence';
import { LEAST_SPIKE } from '../analysis/price-gate/jumps';
import { inUnitOf } from '../analysis/price-gate/mends';
import { percentChange } from '../analysis/statistics';
import { SETTLE_MS } from '../sources/markets/yahoo/sessions';
import { reading, type FactSheet } from './fact-sheet';
import type { LivePrice, Subject } from './subject';

/** The gate needs volume or later bars to believe a move of this size, and a lone trade has neither. */
const DOUBTFUL_MOVE: Record<AssetClass, number> = { stock: LEAST_SPIKE, crypto: 1.8 };
/** A market's clock may run this far ahead of ours. */
const CLOCK_SKEW_MS = 5 * MINUTE_MS;

/** Midweek, the last daily bar is newer than the last weekly one. */
export function newestBar({ bars, daily }: Pick<Subject, 'bars' | 'daily'>): Candle {
  return ('missing' in daily || daily.last.closedAt <= bars.last.closedAt ? bars : daily).last;
}

/** The last trade, checked against the closed bars. Null when the market has not moved since the newest of them. */
export function checkLivePrice(
  trade: Quote | { missing: string },
  {
    instrument,
    origin,
    asOfMs,
    bars,
    daily,
  }: Pick<Subject, 'instrument' | 'origin' | 'asOfMs' | 'bars' | 'daily'>,
): LivePrice | null {
  if ('missing' in trade) return trade;
  const lastDay = 'missing' in daily ? null : daily.last;
  const { close, closedAt } = newestBar({ bars, daily });
  const atMs = Date.parse(trade.at);
  // A closing auction is stamped a little after the bell, and belongs to that day's bar.
  const auctionEndMs = lastDay && origin.kind === 'yahoo' ? lastDay.closedAt + SETTLE_MS : 0;
  if (atMs <= Math.max(closedAt, auctionEndMs)) return null;
  if (atMs > asOfMs + CLOCK_SKEW_MS)
    return { missing: `${trade.source} dates its last trade in the future.` };
  const price = inUnitOf(trade.price, close, instrument.currency);
  const size = sizeOf(price / close);
  // Yahoo's closes are exact to seven digits only.
  if (size < 1 + 1e-6) return null;
  if (size >= DOUBTFUL_MOVE[instrument.assetClass]) {
    const missing = `${trade.source} gives a live price of ${formatPrice(price)}, too far from the last close of ${formatPrice(close)} to be trusted.`;
    const text = `${missing} It is not used; check the price before you act.`;
    return { missing, caution: { text, halvesSize: false } };
  }
  return { price, change: percentChange(close, price), atMs: Math.min(atMs, asOfMs), source: trade.source };
}

export function addLivePrice(sheet: FactSheet, live: LivePrice): void {
  if ('missing' in live) return sheet.lack('Live price', live.missing);
  sheet.add({ source: `${live.source}, last trade`, knownAtMs: live.atMs }, [
    reading('price.live', 'Live price', live.price, 'price'),
    reading('price.live.move', 'Live price, change since the last close', live.change, 'percent'),
  ]);
}
