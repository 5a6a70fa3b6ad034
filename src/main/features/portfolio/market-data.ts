import PQueue from 'p-queue';
import type { Quote } from '../../../shared/market';
import { MINUTE_MS, type Clock } from '../../../shared/time';
import type { Listing, MarketData, WantedListing } from '../../portfolio/reconcile/market-data';
import type { Markets } from '../../sources/markets/markets';
import { findListing } from './listings';
import { ratesOn } from './rates';

const AT_ONCE = 4;
/** A little under the time after which a request is given up. */
const HANG_MS = 7000;

function aFewAtOnce<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
  onDone: (count: number) => void,
): Promise<Result[]> {
  let done = 0;
  const queue = new PQueue({ concurrency: AT_ONCE }).on('completed', () => onDone(++done));
  return queue.addAll(items.map((item) => () => work(item)));
}

export interface MarketSources {
  markets: Markets;
  /** The same markets, answering from the cache alone. */
  cached: Markets;
  clock: Clock;
}

export function marketData(
  { markets, cached, clock }: MarketSources,
  progress: (doing: string) => void,
): MarketData {
  const source = { markets, nowMs: clock.now() };
  const hanging = new Set<WantedListing['asset']>();

  /** Once a source has hung, the cache answers for the other symbols, which would each wait as long. */
  async function lookUp(wanted: WantedListing, currency: string | null): Promise<Listing> {
    const startMs = clock.now();
    const found = await findListing(
      wanted,
      currency,
      hanging.has(wanted.asset) ? { ...source, markets: cached } : source,
    );
    if (found.price?.origin !== 'live' && clock.now() - startMs > HANG_MS) hanging.add(wanted.asset);
    return found;
  }
  return {
    listings: (wanted, currency) =>
      aFewAtOnce(
        wanted,
        (one) => lookUp(one, currency),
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

const KEPT_MS = 2 * MINUTE_MS;

type LiveAndCached = Record<'markets' | 'cached', Markets>;

/** Every edit prices the portfolio again, which should not ask for every quote again. */
export function sharingQuotes({ markets, cached }: LiveAndCached, clock: Clock): LiveAndCached {
  const quotes = new Map<string, { quote: Quote | null; at: number }>();
  const recent = (symbol: string): Quote | null => {
    const known = quotes.get(symbol);
    return known && clock.now() - known.at < KEPT_MS ? known.quote : null;
  };
  return {
    cached: { ...cached, quote: async ({ symbol }) => recent(symbol) },
    markets: {
      ...markets,
      async quote(instrument, exchange) {
        const known = recent(instrument.symbol);
        if (known) return known;
        const quote = await markets.quote(instrument, exchange);
        quotes.set(instrument.symbol, { quote, at: clock.now() });
        return quote;
      },
    },
  };
}
