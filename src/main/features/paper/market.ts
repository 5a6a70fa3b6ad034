import { inWholeUnits } from '../../../shared/currency';
import { RostrumError, badInput, unavailable } from '../../../shared/errors';
import type { Candle } from '../../../shared/market';
import type { PaperListing } from '../../../shared/paper/account';
import { DAY_MS } from '../../../shared/time';
import { timeframeMs, type Timeframe } from '../../../shared/timeframe';
import { firstDoubt } from '../../analysis/price-gate/gate';
import { unitWorth } from '../../debate/constitution/sizing';
import type { PriceSpan } from '../../sources/markets/markets';
import type { Foundation } from '../foundation';
import { ratesOn } from '../portfolio/rates';
import { fileBars } from './files';
import {
  converter,
  quotedBars,
  rateDay,
  type AssetPrices,
  type FileBars,
  type Followed,
  type PaperBar,
} from './prices';

type Parts = Pick<Foundation, 'markets' | 'clock' | 'host' | 'database' | 'reader'>;

/** The listing's closed bars since a time, from its own exchange and no other. */
export async function loadBars(
  { markets, clock }: Parts,
  { instrument: { symbol }, exchange, timeframe }: PaperListing,
  fromMs: number,
): Promise<{ span: PriceSpan; bars: PaperBar[] }> {
  const where = { symbol, exchange: exchange ?? 'yahoo', timeframe };
  const span = await markets.span({ ...where, fromMs, toMs: clock.now() });
  if (span.origin.exchange !== exchange) {
    throw unavailable(
      `Its exchange did not answer, and the prices of ${span.origin.label} are not taken in its place.`,
    );
  }
  if ('missing' in span.adjusted) throw unavailable(span.adjusted.missing);
  return { span, bars: quotedBars(span, span.adjusted) };
}

async function ratesFor(
  { markets, clock }: Parts,
  unit: string,
  to: string,
  days: string[],
): Promise<AssetPrices['rateAt']> {
  const from = inWholeUnits(unit).currency ?? unit;
  const source = { markets, nowMs: clock.now() };
  return converter(unit, from === to ? null : await ratesOn(from, to, [...new Set(days)], source));
}

/**
 * Refuses an asset that the account could not value. Returns whether it must be taken at par, which only a dollar
 * coin with no rate is, as in a verdict's size, and a file that names no currency.
 */
export async function needsPar(
  parts: Parts,
  { instrument, anchor }: PaperListing,
  bar: Pick<PaperBar, 'time'>,
  to: string,
): Promise<boolean> {
  const { symbol, currency } = instrument;
  if (currency === null && anchor) return true;
  if (currency === null)
    throw badInput(`The currency of ${symbol} is unknown, so it can't be valued in ${to}.`);
  if ((await ratesFor(parts, currency, to, [rateDay(bar)]))(bar) !== undefined) return false;
  if (unitWorth(currency, to).worth === '1') return true;
  throw unavailable(
    `${symbol} is priced in ${currency} and the account is in ${to}, and no exchange rate could be had. Try again later, or keep the account in ${inWholeUnits(currency).currency}.`,
  );
}

async function marketBars(
  parts: Parts,
  listing: PaperListing,
  fromMs: number,
): Promise<Pick<AssetPrices, 'bars' | 'problem'>> {
  const { span, bars } = await loadBars(parts, listing, fromMs - DAY_MS);
  const { question, isBefore } = firstDoubt(span.doubts ?? [], fromMs);
  if (question) return { bars: bars.filter(isBefore), problem: question };
  const cause = parts.host.offline ? 'Rostrum is offline.' : `${span.origin.label} could not be reached.`;
  return { bars, problem: parts.host.offline || span.origin.cachedAt !== null ? cause : null };
}

async function loadFileBars(parts: Parts, asset: Followed, fromMs: number): Promise<FileBars> {
  const { reader } = parts;
  const isLarge = reader.hasManyLaterBars({ symbol: asset.instrument.symbol, timeframe: asset.timeframe });
  return reader.runIf(isLarge, 'fileBars', { asset, fromMs }) ?? fileBars(parts, asset, fromMs);
}

/** Never fails for want of data: what is lacking is said in `problem`. */
export async function loadPrices(
  parts: Parts,
  asset: Followed,
  fromMs: number,
  to: string,
): Promise<AssetPrices> {
  const { assetClass, currency } = asset.instrument;
  const isRestated = assetClass === 'stock' || asset.anchor !== undefined;
  try {
    const { bars, problem } = await (asset.anchor ? loadFileBars : marketBars)(parts, asset, fromMs);
    const days = bars.filter(({ closedAt }) => closedAt > asset.last.closedAt).map(rateDay);
    return {
      bars,
      isRestated,
      rateAt: await ratesFor(parts, asset.isAtPar ? to : (currency ?? ''), to, days),
      problem,
    };
  } catch (error) {
    if (!(error instanceof RostrumError)) throw error;
    return { bars: [], isRestated, rateAt: () => undefined, problem: error.message };
  }
}

const WEEK_MS = 7 * DAY_MS;

/** Two weeks of bars show every usual opening time, even across a holiday. */
export const TIMETABLE_MS = 2 * WEEK_MS;

/**
 * Whether a bar should have opened since `sinceMs`, going by the market's weekly timetable. A bar is reported only
 * once it closes, and until then an order that has filled in it still looks as if it were waiting.
 */
export function hasOpenedSince(bars: readonly Candle[], sinceMs: number, nowMs: number): boolean {
  return bars.some(({ time }) => time + (Math.floor((sinceMs - time) / WEEK_MS) + 1) * WEEK_MS <= nowMs);
}

/** The same for a file, which tells only when one of its bars opened. Any day or bar since may have been a session. */
export function mayHaveOpenedSince(
  openMs: number,
  timeframe: Timeframe,
  sinceMs: number,
  nowMs: number,
): boolean {
  const stepMs = Math.min(timeframeMs(timeframe), DAY_MS);
  return Math.floor((nowMs - openMs) / stepMs) > Math.floor((sinceMs - openMs) / stepMs);
}
