import { badInput } from '../../../shared/errors';
import type { PriceHistory } from '../../../shared/market';
import type { Hours } from '../../platform/market-calendar';
import { sharing } from '../../platform/queues';
import { throughGate } from '../jump-answers';
import { marketContext } from './context';
import { checkExchange, listExchanges } from './exchanges/directory';
import { pairBars, pairHistory } from './exchanges/history';
import type { HistoryRequest, Markets, MarketsHost, PriceSpan, SpanRequest } from './markets';
import { lastTrade, quote, quotes } from './quotes';
import { createRuntime, type Runtime } from './runtime';
import { createSearch } from './search';
import { YAHOO, readSymbol, type Spelling } from './spelling';
import { cachedChart } from './yahoo/chart-cache';
import { inUnitOfBars, stockHistory } from './yahoo/history';
import { stockSpan } from './yahoo/span';
import { stockTape } from './yahoo/tape';

export type { Markets, MarketsHost } from './markets';

const exchangeId = (typed: string | undefined): string | undefined =>
  typed?.trim().toLowerCase() || undefined;

async function resolve(
  runtime: Runtime,
  request: Pick<HistoryRequest, 'symbol' | 'exchange'>,
): Promise<{ spelling: Spelling; exchange: string | undefined }> {
  const exchange = exchangeId(request.exchange);
  const isOnExchange = exchange !== undefined && exchange !== YAHOO;
  if (isOnExchange) await checkExchange(runtime, exchange);
  const spelling = readSymbol(request.symbol, exchange);
  if (isOnExchange && spelling.kind !== 'pair')
    throw badInput(`${spelling.symbol} is not a crypto pair; leave out the exchange for a stock.`);
  return { spelling, exchange };
}

async function history(runtime: Runtime, request: HistoryRequest): Promise<PriceHistory> {
  const { spelling, exchange } = await resolve(runtime, request);
  return spelling.kind === 'pair'
    ? pairHistory(runtime, spelling, { ...request, exchange })
    : stockHistory(runtime, spelling.symbol, request);
}

async function span(runtime: Runtime, request: SpanRequest): Promise<PriceSpan> {
  const { spelling, exchange } = await resolve(runtime, request);
  const window = { timeframe: request.timeframe, sinceMs: request.fromMs, asOfMs: request.toMs };
  if (spelling.kind !== 'pair') return stockSpan(runtime, spelling.symbol, window);
  const prices = await pairBars(runtime, spelling, { ...window, exchange });
  return { ...prices, adjusted: prices.candles };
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
    span: (request) => share(key('span', request), () => span(runtime, request)),
    gate: (prices) => throughGate(runtime.database, prices),
    inUnitOfBars: (symbol, live) => inUnitOfBars(runtime, symbol, live),
    context: (...request) => share(key('context', request), () => marketContext(runtime, ...request)),
    tape: (...request) => share(key('tape', request), () => stockTape(runtime, ...request)),
    quote: (...request) => share(key('quote', request), () => quote(runtime, ...request)),
    lastTrade: (...request) => lastTrade(runtime, ...request),
    quotes: (listed) => quotes(runtime, listed),
    exchanges: () => share(key('exchanges'), () => listExchanges(runtime)),
  };
}

/** A stock's regular session, known once its daily bars have been loaded. It makes no request. */
export function marketHours(host: Omit<MarketsHost, 'offline'>, symbol: string): Hours | null {
  return cachedChart(createRuntime({ ...host, offline: true }), symbol, '1d')?.value.hours ?? null;
}
