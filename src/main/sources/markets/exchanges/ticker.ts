import type { Quote } from '../../../../shared/market';
import { isoTime } from '../../../../shared/time';
import { isPrice } from '../prices';
import type { Runtime } from '../runtime';
import type { Pair } from '../spelling';
import { askAbout, findMarket } from './listings';

/** The last trade on that exchange alone: another's price beside its candles would mislead. */
export async function pairQuote(runtime: Runtime, pair: Pair, exchange: string): Promise<Quote | null> {
  const market = await findMarket(runtime, exchange, pair);
  if (!market?.active) return null;
  const { last, timestamp } = await askAbout(runtime, market, (client) => client.fetchTicker(market.symbol));
  if (!isPrice(last)) return null;
  return { price: last, at: isoTime(timestamp ?? runtime.clock.now()), source: market.venue };
}
