import { badInput } from '../../../shared/errors';
import type { Instrument, PriceHistory, Quote } from '../../../shared/market';
import { marketContext, pairIn } from './context';
import { checkExchange, listExchanges } from './exchanges/directory';
import { pairHistory } from './exchanges/history';
import { pairQuote } from './exchanges/ticker';
import { exchangesFor } from './exchanges/venues';
import { SourceFailure } from '../web/failure';
import { sharing } from '../web/in-flight';
import type { HistoryRequest, Markets, MarketsHost } from './markets';
import { createRuntime, type Runtime } from './runtime';
import { createSearch } from './search';
import { YAHOO, guessSymbol, readSymbol } from './spelling';
import { stockHistory, stockQuote } from './yahoo/history';
import { stockTape } from './yahoo/tape';

export type { HistoryRequest, Markets, MarketsHost } from './markets';

const exchangeId = (typed: string | undefined): string | undefined =>
  typed?.trim().toLowerCase() || undefined;

async function history(runtime: Runtime, request: HistoryRequest): Promise<PriceHistory> {
  const exchange = exchangeId(request.exchange);
  const isOnExchange = exchange !== undefined && exchange !== YAHOO;
  if (isOnExchange) await checkExchange(runtime, exchange);
  const spelling = readSymbol(request.symbol, exchange);
  if (spelling.kind === 'pair') return pairHistory(runtime, spelling, { ...request, exchange });
  if (isOnExchange)
    throw badInput(`${spelling.symbol} is not a crypto pair; leave out the exchange for a stock.`);
  return stockHistory(runtime, spelling.symbol, request);
}

async function quote(
  runtime: Runtime,
  instrument: Instrument,
  exchange: string | null,
): Promise<Quote | null> {
  try {
    if (instrument.assetClass === 'stock') {
      const stock = guessSymbol(instrument.symbol, YAHOO);
      return stock && (await stockQuote(runtime, stock.symbol));
    }
    const pair = pairIn(instrument);
    const venue = exchange ?? exchangesFor(pair?.quote ?? '')[0];
    return pair && venue ? await pairQuote(runtime, pair, venue) : null;
  } catch (error) {
    if (error instanceof SourceFailure) return null;
    throw error;
  }
}

export function createMarkets(host: MarketsHost): Markets {
  const runtime = createRuntime(host);
  const search = createSearch(runtime);
  const share = sharing();
  const key = (...parts: unknown[]): string => JSON.stringify(parts);
  return {
    search: (query, exchange) =>
      share(key('search', query, exchange), () => search(query, exchangeId(exchange))),
    history: (request) => share(key('history', request), () => history(runtime, request)),
    context: (...request) => share(key('context', request), () => marketContext(runtime, ...request)),
    tape: (...request) => share(key('tape', request), () => stockTape(runtime, ...request)),
    quote: (...request) => share(key('quote', request), () => quote(runtime, ...request)),
    exchanges: () => share(key('exchanges'), () => listExchanges(runtime)),
  };
}
