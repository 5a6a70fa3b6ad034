import type { MarketData } from '../../portfolio/reconcile/market-data';
import { findListing } from './listings';
import { ratesOn, type RateSource } from './rates';

const AT_ONCE = 4;

async function aFewAtOnce<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
  onDone: (count: number) => void,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  let done = 0;
  const lane = async (): Promise<void> => {
    for (const [index, item] of queue) {
      results[index] = await work(item);
      onDone(++done);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  return results;
}

export function marketData(source: RateSource, progress: (doing: string) => void): MarketData {
  return {
    listings: (wanted, currency) =>
      aFewAtOnce(
        wanted,
        (one) => findListing(one, currency, source),
        (done) => progress(`Looking up prices and splits: ${done} of ${wanted.length}`),
      ),
    rates: (wanted) =>
      aFewAtOnce(
        wanted,
        async ({ from, to, dates }) => {
          const rates = await ratesOn(from, to, dates, source);
          return Object.fromEntries([...rates].map(([day, { rate }]) => [day, rate.toFixed()]));
        },
        (done) => progress(`Looking up exchange rates: ${done} of ${wanted.length}`),
      ),
  };
}
