import { RostrumError } from '../../../shared/errors';
import type { PriceHistory } from '../../../shared/market';
import { simplified, type Message } from '../../../shared/message';
import type { TimedCandle } from '../../../shared/record/call';
import type { PricesAfter } from '../../../shared/record/views';
import { isoDate } from '../../../shared/time';
import { firstDoubt } from '../../analysis/price-gate/gate';
import type { Markets } from '../../sources/markets/markets';
import { YAHOO } from '../../sources/markets/spelling';
import { inTimeframe, readLocal } from '../prices/local-prices';
import type { FilePrices } from './file-prices';
import type { PriceSource } from './price-source';
import { rescaled, scaleOnto } from './scoring/price-scale';

export type LaterPrices = PricesAfter | { missing: Message };

type Found = Pick<PricesAfter, 'candles' | 'adjusted' | 'source'> & Pick<PriceHistory, 'doubts'>;

/** Null unless they are the prices that the debate saw, carried on. */
export function carriedOn(
  { anchor, asOfMs, timeframe }: Pick<PriceSource, 'anchor' | 'asOfMs' | 'timeframe'>,
  found: Found,
  untilMs: number,
): PricesAfter | null {
  const scale = scaleOnto(anchor, found.candles);
  if (scale === null) return null;
  const { question, isBefore } = firstDoubt(found.doubts ?? [], asOfMs);
  const later = (candles: TimedCandle[]): TimedCandle[] =>
    rescaled(
      candles.filter((bar) => bar.closedAt > asOfMs && bar.closedAt <= untilMs && isBefore(bar)),
      scale,
    );
  const { candles, adjusted, source } = found;
  return {
    timeframe,
    source,
    ...(question && { question }),
    candles: later(candles),
    adjusted: 'missing' in adjusted ? adjusted : later(adjusted),
  };
}

function fromFiles(source: PriceSource, files: FilePrices, untilMs: number): LaterPrices {
  const wanted = `a later price file of ${source.symbol} that reaches back to the weeks before ${isoDate(source.asOfMs)}`;
  let mismatch: string | null = null;
  for (const { name, ...bars } of files.after(source)) {
    const prices = carriedOn(source, { ...bars, source: name }, untilMs);
    if (prices) return { ...prices, isFile: true };
    mismatch ??= name;
  }
  const cause = mismatch
    ? `${mismatch} does not match the prices that were debated`
    : 'Its price file has no later bars';
  return { missing: `${cause}; add ${wanted}.` };
}

async function fromMarket(source: PriceSource, markets: Markets, untilMs: number): Promise<LaterPrices> {
  const { symbol, timeframe, anchor, asOfMs } = source;
  try {
    const fromMs = anchor[0]?.[0] ?? asOfMs;
    const exchange = source.exchange ?? YAHOO;
    const { candles, adjusted, doubts, origin } = await markets.span({
      symbol,
      exchange,
      timeframe,
      fromMs,
      toMs: untilMs,
    });
    if (origin.exchange !== source.exchange) {
      return {
        missing: `The exchange that was debated has not sent later prices of ${symbol}; try again later.`,
      };
    }
    return (
      carriedOn(source, { candles, adjusted, doubts, source: origin.label }, untilMs) ?? {
        missing: `The ${timeframe} bars at hand from ${origin.label} do not join on to those that were debated; try again online, or add a price file.`,
      }
    );
  } catch (error) {
    if (!(error instanceof RostrumError)) throw error;
    return { missing: simplified(error.parts) };
  }
}

async function fromSample(source: PriceSource, untilMs: number): Promise<LaterPrices> {
  const sample = await readLocal(
    { symbol: source.symbol },
    { asOfMs: undefined, nowMs: Math.max(untilMs, source.asOfMs) },
  );
  const { candles, origin } = inTimeframe(sample, source.timeframe, untilMs);
  const prices = carriedOn(source, { candles, adjusted: candles, source: origin.label }, untilMs);
  return prices ?? { missing: 'The sample has no later prices.' };
}

/** The bars that closed after the as-of time and by `untilMs`. A file stands in for a market that has none. */
export async function laterPrices(
  source: PriceSource,
  { markets, files }: { markets: Markets; files: FilePrices },
  untilMs: number,
): Promise<LaterPrices> {
  if (source.kind === 'sample') return fromSample(source, untilMs);
  if (source.kind === 'file') return fromFiles(source, files, untilMs);
  const live = await fromMarket(source, markets, untilMs);
  const reach = (prices: LaterPrices): number =>
    'missing' in prices ? 0 : (prices.candles.at(-1)?.time ?? 1);
  const filed = fromFiles(source, files, untilMs);
  return reach(filed) > reach(live) ? filed : live;
}
