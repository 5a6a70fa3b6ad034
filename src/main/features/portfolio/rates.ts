import { Decimal } from '../../../shared/decimal';
import { RostrumError } from '../../../shared/errors';
import type { Origin, PriceHistory } from '../../../shared/market';
import { DAY_MS, isoDate } from '../../../shared/time';
import { daysBetween } from '../../platform/days';
import { isFiat } from '../../portfolio/import/currencies';
import type { Markets } from '../../sources/markets/markets';
import { YAHOO } from '../../sources/markets/spelling';

/** Currencies have no close on weekends and holidays, so the last one before stands. */
const FIAT_GAP_DAYS = 5;

export interface Rate {
  rate: Decimal;
  /** Of the close that gave it. */
  date: string;
  origin: Origin;
}

export interface RateSource {
  markets: Markets;
  nowMs: number;
  /** How old a close may be. By default, no older than a weekend or a holiday explains. */
  maxAgeDays?: number;
}

async function dailyBars(
  from: string,
  to: string,
  day: string,
  source: RateSource,
): Promise<PriceHistory | null> {
  const where = isFiat(from) ? { symbol: `${from}${to}=X`, exchange: YAHOO } : { symbol: `${from}/${to}` };
  // A day's bar may close after midnight in UTC.
  const asOfMs = Math.min(Date.parse(day) + 2 * DAY_MS, source.nowMs);
  try {
    return await source.markets.history({ ...where, timeframe: '1d', asOfMs });
  } catch (error) {
    if (error instanceof RostrumError) return null;
    throw error;
  }
}

/** The pair's close on each day that has one. A request gives 1,000 bars, so a long history takes several. */
async function closes(
  from: string,
  to: string,
  dates: string[],
  source: RateSource,
): Promise<Map<string, Rate>> {
  const found = new Map<string, Rate>();
  const yesterday = isoDate(source.nowMs - DAY_MS);
  let history: PriceHistory | null = null;
  for (const day of dates.toSorted().toReversed()) {
    const dayMs = Date.parse(day);
    if (dayMs < (history?.candles[0]?.time ?? Infinity)) history = await dailyBars(from, to, day, source);
    if (!history) break;
    const bar = history.candles.findLast(({ time }) => time <= dayMs);
    if (!bar) continue;
    const date = isoDate(bar.time);
    const maxAgeDays = source.maxAgeDays ?? (isFiat(from) ? FIAT_GAP_DAYS : Number(day > yesterday));
    if (daysBetween(date, day) <= maxAgeDays) {
      found.set(day, { rate: new Decimal(bar.close), date, origin: history.origin });
    }
  }
  return found;
}

/** The currencies to pass through, the shortest way first. No coin is assumed to be worth a dollar. */
function routes(from: string, to: string): string[][] {
  const ways = isFiat(from)
    ? [[from, to]]
    : [
        [from, to],
        [from, 'USD', to],
        [from, 'USDT', 'USD', to],
      ];
  return [...new Set(ways.map((way) => [...new Set(way)].join()))].map((way) => way.split(','));
}

/** What one unit of a currency or coin was worth in another, on each of the days for which that can be had. */
export async function ratesOn(
  from: string,
  to: string,
  dates: string[],
  source: RateSource,
): Promise<Map<string, Rate>> {
  if (isFiat(from) && !isFiat(to)) {
    const inverse = await ratesOn(to, from, dates, source);
    return new Map([...inverse].map(([day, one]) => [day, { ...one, rate: one.rate.pow(-1).toSD(10) }]));
  }
  const found = new Map<string, Rate>();
  for (const [, first = to, ...rest] of routes(from, to)) {
    const lacking = dates.filter((day) => !found.has(day));
    const rates = await closes(from, first, lacking, source);
    for (const [index, next] of rest.entries()) {
      const leg = await closes(rest[index - 1] ?? first, next, [...rates.keys()], source);
      for (const [day, soFar] of rates) {
        const further = leg.get(day);
        if (further) rates.set(day, { ...soFar, rate: soFar.rate.times(further.rate) });
        else rates.delete(day);
      }
    }
    for (const [day, rate] of rates) found.set(day, rate);
  }
  return found;
}
