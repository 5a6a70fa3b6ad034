import type { DataRequest } from '../../../shared/requests';
import { isIntraday, timeframeMs, type Timeframe } from '../../../shared/timeframe';
import { requireSettledFrom } from '../../analysis/price-gate/gate';
import type { Markets } from '../../sources/markets/markets';
import { MAX_BARS } from '../../sources/markets/runtime';
import { marketPrices } from '../prices/load-prices';
import { studyPrices } from '../prices/studied-prices';
import type { PastPrices } from './past-prices';

/** The time that a debate's bars can take up, given nights, weekends and holidays. */
const windowMs = (timeframe: Timeframe): number =>
  MAX_BARS * timeframeMs(timeframe) * (isIntraday(timeframe) ? 7 : 1.6);

/**
 * Fills the cache through `live`. Each date is then read from `cached`, just as an offline debate reads it:
 * the last 1,000 bars, with later splits undone. With no first date, it takes all days, or one window of shorter bars.
 */
export async function marketPast(
  request: DataRequest,
  { fromMs, toMs }: { fromMs: number | undefined; toMs: number },
  { live, cached }: Record<'live' | 'cached', Markets>,
): Promise<PastPrices> {
  const { timeframe = '1d' } = request;
  const firstMs = fromMs ?? (isIntraday(timeframe) ? toMs : 0);
  const spanOf = (bars: Timeframe): { timeframe: Timeframe; fromMs: number; toMs: number } => ({
    timeframe: bars,
    fromMs: Math.max(0, firstMs - windowMs(bars)),
    toMs,
  });
  const whole = await live.span({ symbol: request.symbol, exchange: request.exchange, ...spanOf(timeframe) });
  requireSettledFrom(whole, fromMs ?? 0);
  const market = { symbol: whole.instrument.symbol, exchange: whole.origin.exchange ?? request.exchange };
  if (isIntraday(timeframe)) await live.span({ ...market, ...spanOf('1d') });
  return {
    whole,
    at: async (asOfMs) => studyPrices(await marketPrices({ ...market, timeframe }, asOfMs, cached)),
  };
}
