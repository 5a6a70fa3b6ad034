import type { Ticker } from 'ccxt';
import type { Quote } from '../../../../shared/market';
import { isoTime } from '../../../../shared/time';
import { codeOf, reasonOf } from '../../web/failure';
import { inBatches } from '../batches';
import { isPrice } from '../prices';
import type { Runtime } from '../runtime';
import type { Pair } from '../spelling';
import { addMarkets, askAbout, findMarket, type Market } from './listings';

/** Binance's most for one request. */
const BATCH_SIZE = 100;

function quoteOf({ clock }: Runtime, market: Market, ticker: Ticker | undefined): Quote | null {
  if (!isPrice(ticker?.last)) return null;
  return { price: ticker.last, at: isoTime(ticker.timestamp ?? clock.now()), source: market.venue };
}

/** One delisted pair spoils a whole request, so a refused batch is halved until that pair stands alone. */
async function askBatch(
  runtime: Runtime,
  markets: Market[],
  found: Map<string, Quote | null>,
): Promise<void> {
  const [first] = markets;
  if (!first) return;
  try {
    const symbols = markets.map(({ symbol }) => symbol);
    const tickers = await askAbout(runtime, first, async (client) => {
      if (markets.length === 1) return { [first.symbol]: await client.fetchTicker(first.symbol) };
      addMarkets(client, markets);
      return client.fetchTickers(symbols);
    });
    for (const market of markets) found.set(market.symbol, quoteOf(runtime, market, tickers[market.symbol]));
  } catch (error) {
    if (codeOf(error) !== 'refused' && codeOf(error) !== 'delisted') throw error;
    if (markets.length === 1) return;
    for (const half of inBatches(markets, Math.ceil(markets.length / 2)))
      await askBatch(runtime, half, found);
  }
}

/**
 * By pair, the last trade on that exchange alone: another's price beside its candles would mislead.
 * It stops at the first failure of the exchange, and gives that with what it has by then.
 */
export async function pairQuotes(
  runtime: Runtime,
  pairs: readonly Pair[],
  exchange: string,
): Promise<{ found: Map<string, Quote | null>; failure?: string }> {
  const found = new Map<string, Quote | null>();
  try {
    const markets: Market[] = [];
    for (const pair of new Map(pairs.map((one) => [one.symbol, one])).values()) {
      const market = await findMarket(runtime, exchange, pair);
      if (market?.active) markets.push(market);
    }
    for (const ofOneKind of Map.groupBy(markets, ({ kind }) => kind).values()) {
      for (const batch of inBatches(ofOneKind, BATCH_SIZE)) await askBatch(runtime, batch, found);
    }
  } catch (error) {
    return { found, failure: reasonOf(error) };
  }
  return { found };
}
