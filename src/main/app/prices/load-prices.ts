import { RostrumError } from '../../../shared/errors';
import type { PriceHistory } from '../../../shared/market';
import type { DataRequest } from '../../../shared/requests';
import { DAY_MS } from '../../../shared/time';
import { timeframeMs } from '../../../shared/timeframe';
import type { Message } from '../../../shared/message';
import { RECENT_BARS, settled } from '../../analysis/price-gate/gate';
import type { Markets } from '../../sources/markets/markets';
import { parseAsOf } from './as-of';
import { divides, inTimeframe, readLocal, type Cutoff } from './local-prices';

export interface Prices {
  asOfMs: number;
  bars: PriceHistory;
  daily: PriceHistory | { missing: Message };
}

/** How many of a file's bars a debate reads: its last ones in the timeframe that was asked for, and its last days. */
export function recentBarsOf(file: PriceHistory, { timeframe = file.timeframe }: DataRequest): number {
  return (RECENT_BARS * Math.max(timeframeMs(timeframe), DAY_MS)) / timeframeMs(file.timeframe);
}

/** A file's bars in the timeframe that was asked for, and in days. */
export function filePrices(history: PriceHistory, { timeframe }: DataRequest, asOfMs: number): Prices {
  return {
    asOfMs,
    bars: inTimeframe(history, timeframe ?? history.timeframe, asOfMs),
    daily: divides(history.timeframe, '1d')
      ? inTimeframe(history, '1d', asOfMs)
      : { missing: `They need daily bars, and the file has ${history.timeframe} bars.` },
  };
}

async function fromFile(request: DataRequest, cutoff: Cutoff, markets: Markets): Promise<Prices> {
  const gated = markets.gate(await readLocal(request, cutoff));
  const history = settled(gated, recentBarsOf(gated, request));
  return filePrices(history, request, cutoff.asOfMs ?? history.candles.at(-1)?.closedAt ?? cutoff.nowMs);
}

export async function marketPrices(
  { symbol, exchange, timeframe = '1d' }: DataRequest,
  asOfMs: number,
  markets: Markets,
): Promise<Prices> {
  const bars = await markets.history({ symbol, exchange, timeframe, asOfMs });
  if (timeframe === '1d') return { asOfMs, bars, daily: bars };
  const sameMarket = { symbol: bars.instrument.symbol, exchange: bars.origin.exchange ?? undefined };
  try {
    return { asOfMs, bars, daily: await markets.history({ ...sameMarket, timeframe: '1d', asOfMs }) };
  } catch (error) {
    if (!(error instanceof RostrumError)) throw error;
    return { asOfMs, bars, daily: { missing: error.parts } };
  }
}

/** The request's bars and their daily bars. What was asked for is loaded or fails; nothing stands in for it. */
export function loadPrices(request: DataRequest, markets: Markets, nowMs: number): Promise<Prices> {
  const asOfMs = request.asOf === undefined ? undefined : parseAsOf(request.asOf, nowMs);
  return request.file || request.sample
    ? fromFile(request, { asOfMs, nowMs }, markets)
    : marketPrices(request, asOfMs ?? nowMs, markets);
}
