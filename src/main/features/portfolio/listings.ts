import { inWholeUnits } from '../../../shared/currency';
import { Decimal } from '../../../shared/decimal';
import { answersOffered, textOf, withParts } from '../../../shared/message';
import { DAY_MS, HOUR_MS, isoDate } from '../../../shared/time';
import { splitsSince } from '../../analysis/splits';
import type { Listing, MarketPrice, WantedListing } from '../../portfolio/reconcile/market-data';
import { ratesOn, type RateSource } from './rates';
import { listingByIsin, plainListing } from './spelling';

/** A request for daily bars reaches back a little further than this. */
const TAPE_SPAN_MS = 1400 * DAY_MS;
/** A price that was fetched longer ago than this is called cached. */
const LIVE_MS = HOUR_MS;
/** Sydney opens before midnight in UTC, and no market opens later than 15:00. */
const EARLIEST_OPEN_MS = 4 * HOUR_MS;

type Found = Omit<Listing, 'symbol' | 'listing'>;

const nothing = (missing: string): Found => ({ price: null, splits: null, missing });

async function coin(code: string, currency: string, source: RateSource): Promise<Found> {
  const today = isoDate(source.nowMs);
  const last = (await ratesOn(code, currency, [today], { ...source, maxAgeDays: Infinity })).get(today);
  if (!last) return { ...nothing(`No exchange gave a price of ${code} in ${currency}.`), splits: [] };
  const { rate, date, origin } = last;
  const price: MarketPrice = {
    price: rate.toSD(10).toFixed(),
    currency,
    date,
    source: `${origin.label} close`,
    origin: origin.cachedAt ? 'cache' : 'live',
  };
  return { price, splits: [], missing: null };
}

async function share(
  listing: string,
  { since, closesOn = [] }: WantedListing,
  { markets, nowMs }: RateSource,
): Promise<Found> {
  // Asking for the old bars first makes the cached chart, and so its splits, reach back to the purchase.
  if (nowMs - Date.parse(since) > TAPE_SPAN_MS) await markets.tape(listing, Date.parse(since) + 7 * DAY_MS);
  const tape = await markets.tape(listing, nowMs);
  if ('missing' in tape && answersOffered(tape.missing).length > 0)
    return { ...nothing(textOf(tape.missing)), ...withParts(tape.missing) };
  const last = 'value' in tape && tape.value.candles.at(-1);
  if (!last) return nothing(`Yahoo Finance gave no price of ${listing}, and the cache has none.`);

  const { candles, currency, splits, checkedAt } = tape.value;
  const isFresh = nowMs - checkedAt < LIVE_MS;
  const instrument = { symbol: listing, name: null, assetClass: 'stock', currency } as const;
  const quote = isFresh ? await markets.quote(instrument, null) : null;
  const isLater = quote !== null && Date.parse(quote.at) > last.closedAt + HOUR_MS;
  const whole = inWholeUnits(currency);
  const closes = closesOn.flatMap((day) => {
    const bar = candles.findLast(({ time }) => time < Date.parse(day) + DAY_MS);
    const isNear = bar && Date.parse(day) - bar.time < 7 * DAY_MS;
    return isNear ? [[day, bar.close * splitsSince(splits, bar.closedAt) * Number(whole.worth)]] : [];
  });
  return {
    price: {
      price: new Decimal(isLater ? quote.price : last.close).toSD(7).times(whole.worth).toFixed(),
      currency: whole.currency,
      date: isLater ? quote.at.slice(0, 10) : isoDate(last.time),
      source: `${tape.source}, ${listing}`,
      origin: quote ? 'live' : 'cache',
    },
    splits: splits
      .map(({ at, ratio }) => ({ date: isoDate(at + EARLIEST_OPEN_MS), ratio }))
      .filter(({ date }) => date > since),
    closes: Object.fromEntries(closes),
    missing: null,
  };
}

export async function findListing(
  wanted: WantedListing,
  currency: string | null,
  source: RateSource,
): Promise<Listing> {
  const { symbol, asset } = wanted;
  const listing = plainListing(wanted) ?? (await listingByIsin(wanted, source.markets));
  if (!listing)
    return { symbol, listing, ...nothing(`The files do not say on which market ${symbol} trades.`) };
  const found =
    asset === 'crypto' ? coin(listing, currency ?? 'USD', source) : share(listing, wanted, source);
  return { symbol, listing, ...(await found) };
}
