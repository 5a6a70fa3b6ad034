import type { Ticker } from 'ccxt';
import type { Quote } from '../../../../shared/market';
import { isoTime } from '../../../../shared/time';
import { codeOf, reasonOf } from '../../web/failure';
import { inBatches } from '../batches';
import { isPrice } from '../prices';
import type { Runtime } from '../runtime';
import type { Pair } from '../spelling';
import { askAbout, findMarket, type Market } from './listings';

/** Binance's most for one request. */
const BATCH_SIZE = 100;

function quoteOf({ clock }: Runtime, market: Market, ticker: Ticker | undefined): Quote | null {
  if (!isPrice(ticker?.last)) return null;
  return { price: ticker.last, at: isoTime(ticker.timestamp ?? clock.now()), source: market.venue };
}

async function marketQuote(runtime: Runtime, market: Market): Promise<Quote | null> {
  return quoteOf(
    runtime,
    market,
    await askAbout(runtime, market, (client) => client.fetchTicker(market.symbol)),
  );
}

/** The last trade on that exchange alone: another's price beside its candles would mislead. */
export async function pairQuote(runtime: Runtime, pair: Pair, exchange: string): Promise<Quote | null> {
  const market = await findMarket(runtime, exchange, pair);
  return market?.active ? marketQuote(runtime, market) : null;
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
    if (markets.length === 1) return void found.set(first.symbol, await marketQuote(runtime, first));
    const symbols = markets.map(({ symbol }) => symbol);
    const tickers = await askAbout(runtime, first, (client) => {
      const unknown = markets.filter(({ symbol, marketJson }) => marketJson && !client.markets?.[symbol]);
      if (unknown.length > 0) {
        const added = unknown.map(({ marketJson }) => JSON.parse(marketJson ?? ''));
        client.setMarkets([...Object.values(client.markets ?? {}), ...added]);
      }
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

/** By pair. It stops at the first failure of the exchange, and gives that with what it has by then. */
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
