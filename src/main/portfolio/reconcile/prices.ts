import type { Entry } from '../../../shared/portfolio/ledger';
import { notesOf } from '../../../shared/portfolio/notes';
import type { HeldPrice } from '../../../shared/portfolio/views';
import { say, type Message } from '../../../shared/message';
import type { Records } from '../store/records';
import { daysBetween } from '../../platform/days';
import { converter } from './convert';
import type { Listing, MarketData } from './market-data';
import { isSplit } from './splits';
import { dayOf } from './statements';

/** A long weekend with a holiday is not yet old. */
export const OLD_AFTER_DAYS = 5;

interface FoundPrice extends Omit<HeldPrice, 'isOld'> {
  symbol: string;
  currency: string | null;
  /** The date, or the day of import for a file that has none. */
  day: string;
}

/** On one day the user's price comes first, then a file's, then the market's. An undated file's yields to any other of the last days. */
function isBetter(a: FoundPrice, b: FoundPrice): boolean {
  const standing = ({ date, day }: FoundPrice): number =>
    daysBetween('1970-01-01', day) - (date === null ? OLD_AFTER_DAYS + 0.5 : 0);
  return standing(a) >= standing(b);
}

/** The newest price of each symbol. One from before a split is of other shares, and is not used. */
function newestPrices(records: Records, listings: Listing[], entries: Entry[]): Map<string, FoundPrice> {
  const fromMarket = listings.flatMap(({ symbol, price }) =>
    price ? { symbol, ...price, day: price.date } : [],
  );
  const fromFiles = records.holdings
    .toSorted((a, b) => a.file.id - b.file.id)
    .flatMap((record): FoundPrice[] => {
      const { symbol, price, currency, asOf: date } = record.holding;
      if (price === null || !/[1-9]/.test(price)) return [];
      return [
        { symbol, price, currency, date, day: dayOf(record), source: record.file.name, origin: 'file' },
      ];
    });
  const typed = notesOf(records.notes, 'price').map(({ symbol, price, currency, date }): FoundPrice => ({
    symbol,
    price,
    currency,
    date,
    day: date,
    source: 'typed by you',
    origin: 'typed',
  }));
  const splits = Map.groupBy(entries.filter(isSplit), ({ symbol }) => symbol);
  const newest = new Map<string, FoundPrice>();
  for (const found of [...fromMarket, ...fromFiles, ...typed]) {
    if (splits.get(found.symbol)?.some(({ date }) => date > found.day)) continue;
    const other = newest.get(found.symbol);
    if (!other || isBetter(found, other)) newest.set(found.symbol, found);
  }
  return newest;
}

interface Priceable {
  records: Records;
  listings: Listing[];
  entries: Entry[];
  currency: string | null;
}

/** Each held symbol's price in the portfolio's currency, or why it has none. */
export async function priceHoldings(
  held: Set<string>,
  { records, listings, entries, currency }: Priceable,
  { market, today }: { market: MarketData; today: string },
): Promise<Map<string, HeldPrice | { missing: Message }>> {
  const newest = newestPrices(records, listings, entries);
  const needs = [...newest.values()].flatMap(({ symbol, currency: from, day }) =>
    held.has(symbol) && currency && from && from !== currency ? { symbol, from, date: day } : [],
  );
  const convert = await converter(needs, currency, notesOf(records.notes, 'rate'), market);

  const priceOf = (symbol: string): HeldPrice | { missing: Message } => {
    const found = newest.get(symbol);
    if (!found) {
      const { missing, parts } = listings.find((listing) => listing.symbol === symbol) ?? {};
      return {
        missing: say`${parts ?? missing ?? `${symbol} has no price.`} Enter a price, or its market spelling.`,
      };
    }
    const { date, day, origin, source } = found;
    const facts = { date, origin, isOld: daysBetween(day, today) > OLD_AFTER_DAYS };
    const from = needs.find((need) => need.symbol === symbol)?.from;
    if (!from) return { ...facts, price: found.price, source };
    const price = convert(found.price, from, day);
    return price === null
      ? {
          missing: `Its price is ${found.price} ${from}, and there is no rate to ${currency} for ${day}. Enter a price in ${currency}.`,
        }
      : { ...facts, price, source: `${source}, from ${found.price} ${from}` };
  };
  return new Map([...held].map((symbol) => [symbol, priceOf(symbol)]));
}
