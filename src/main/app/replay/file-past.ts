import type { Candle, PriceHistory } from '../../../shared/market';
import type { DataRequest } from '../../../shared/requests';
import { requireSettledFrom, settled } from '../../analysis/price-gate/gate';
import { countLeading } from '../../analysis/search';
import type { Markets } from '../../sources/markets/markets';
import { filePrices, recentBarsOf, type Prices } from '../prices/load-prices';
import { readLocal } from '../prices/local-prices';
import { priceReader, studyPrices } from '../prices/studied-prices';
import type { PastPrices } from './past-prices';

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

  // Notes on the whole file would tell a decision of later rows.
  const pricesOf = (bars: PriceHistory, asOfMs: number): Prices =>
    filePrices({ ...bars, notes: [] }, request, asOfMs);
  const checked = (part: PriceHistory): PriceHistory =>
    settled(markets.gate({ ...part, notes: [] }), recentBars);

  /** A date sees only the mends that its own bars call for. The indicators serve until those change. */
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
