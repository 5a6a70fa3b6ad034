import type { Quote } from '../../../shared/market';
import { MINUTE_MS, type Clock } from '../../../shared/time';
import type { Markets } from '../../sources/markets/markets';

const KEPT_MS = 2 * MINUTE_MS;

type Both = Record<'markets' | 'cached', Markets>;

/** Every edit prices the portfolio again, which should not ask for every quote again. */
export function sharingQuotes({ markets, cached }: Both, clock: Clock): Both {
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
