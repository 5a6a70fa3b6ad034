import type { Candle, PriceHistory } from '../../../../shared/market';
import type { DataRequest } from '../../../../shared/requests';
import { isIntraday, timeframeMs, type Timeframe } from '../../../../shared/timeframe';
import { requireSettledFrom, settled } from '../../../analysis/price-gate/gate';
import { countLeading } from '../../../analysis/search';
import type { Markets } from '../../../sources/markets/markets';
import { MAX_BARS } from '../../../sources/markets/runtime';
import {
  filePrices,
  marketPrices,
  priceReader,
  recentBarsOf,
  studyPrices,
  type Prices,
  type StudiedPrices,
} from '../../prices/load-prices';
import { readLocal } from '../../prices/local-prices';

/** A long history, and what a debate would have been given of it at any time. */
interface PastPrices {
  whole: PriceHistory;
  at(asOfMs: number): Promise<StudiedPrices>;
}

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

const FIELDS = ['time', 'open', 'high', 'low', 'close'] as const;

/** A volume of zero and no volume give the same facts. */
function isSameBar(one: Candle, other: Candle | undefined): boolean {
  return FIELDS.every((field) => one[field] === other?.[field]) && (one.volume ?? 0) === (other?.volume ?? 0);
}

function beginsWith(whole: PriceHistory, part: PriceHistory): boolean {
  return (
    part.timeframe === whole.timeframe &&
    part.instrument.assetClass === whole.instrument.assetClass &&
    part.instrument.currency === whole.instrument.currency &&
    part.candles.every((candle, index) => isSameBar(candle, whole.candles[index]))
  );
}

type Reader = ReturnType<typeof priceReader>;

/**
 * The reader infers the timeframe, the asset class, the currency and the volume column from the rows that it is given.
 * So the file is read afresh for each date until that agrees with the whole, which it nearly always does at once.
 */
export async function filePast(
  request: DataRequest,
  { fromMs = 0, nowMs }: { fromMs: number | undefined; nowMs: number },
  markets: Markets,
): Promise<PastPrices> {
  const history = await readLocal(request, { asOfMs: undefined, nowMs });
  const recentBars = recentBarsOf(history, request);
  const whole = markets.gate(history);
  requireSettledFrom(whole, fromMs, recentBars);
  const isSound = whole.candles === history.candles && whole.doubts.length === 0;
  const isContinuous = history.instrument.assetClass === 'crypto';
  let settledMs = Infinity;

  // Notes on the whole file would leak later rows into an earlier decision.
  const pricesOf = (bars: PriceHistory, asOfMs: number): Prices =>
    filePrices({ ...bars, notes: [] }, request, asOfMs);
  const checked = (part: PriceHistory): PriceHistory =>
    settled(markets.gate({ ...part, notes: [] }), recentBars);

  /** Each date gets only the price repairs that the bars up to it call for. The indicators are reused until the repairs change. */
  let current: { mends: string; read: Reader } | undefined;
  function readerFor(count: number): Reader {
    const { candles, adjusted } = history;
    const known = isSound
      ? null
      : checked({
          ...history,
          candles: candles.slice(0, count),
          ...(Array.isArray(adjusted) && { adjusted: adjusted.slice(0, count) }),
        });
    const mends = known ? [...known.notes, known.candles[0]?.volume].join() : '';
    if (current?.mends !== mends) {
      const mended = known ? [...known.candles, ...candles.slice(count)] : candles;
      current = { mends, read: priceReader(pricesOf({ ...history, candles: mended }, nowMs)) };
    }
    return current.read;
  }

  return {
    whole: filePrices(whole, request, nowMs).bars,
    async at(asOfMs) {
      if (asOfMs < settledMs) {
        const part = await readLocal(request, { asOfMs, nowMs });
        if (!beginsWith(history, part)) return studyPrices(pricesOf(checked(part), asOfMs));
        settledMs = asOfMs;
      }
      const count = countLeading(history.candles, ({ closedAt }) => closedAt <= asOfMs);
      // A longer bar whose last rows are missing is not made until a later row shows that it is over.
      return readerFor(count)(asOfMs, isContinuous ? history.candles[count - 1]?.closedAt : asOfMs);
    },
  };
}
