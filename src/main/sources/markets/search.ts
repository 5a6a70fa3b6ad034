import { messageOf } from '../../../shared/errors';
import type { SymbolMatch } from '../../../shared/market';
import { DAY_MS, MINUTE_MS } from '../../../shared/time';
import { readDocument, writeDocument } from '../web/documents';
import { reasonOf } from '../web/failure';
import { findSymbols, readSymbol, writeSymbols, type ListedSymbol } from './cache/symbols';
import { checkExchange, exchangeName } from './exchanges/directory';
import { listingKey, refreshListing } from './exchanges/listings';
import { exchangesFor } from './exchanges/venues';
import type { Markets } from './markets';
import type { Runtime } from './runtime';
import { guessSymbol, tidy, YAHOO, yahooSpelling, type Spelling } from './spelling';
import { YAHOO_NAME } from './yahoo/client';

const MAX_PAIRS = 8;
const MAX_STOCKS = 8;
/** A search runs on every keystroke, so a source that failed is left alone for a while. */
const RETRY_MS = MINUTE_MS;
const USUAL_QUOTES = ['USDT', 'USD', 'USDC', 'EUR', 'KRW', 'BTC'];

/** Lower is closer: the symbol that a debate would use, then the typed ticker, a whole name, a prefix, the rest. */
function distance({ symbol, name }: SymbolMatch, text: string, guess: Spelling | null): number {
  const ticker = symbol.split('/')[0];
  const tests = [
    symbol === guess?.symbol,
    ticker === text,
    name?.toUpperCase() === text,
    symbol.startsWith(text),
    true,
  ];
  return tests.indexOf(true);
}

function quoteRank({ currency }: SymbolMatch): number {
  const rank = USUAL_QUOTES.indexOf(currency ?? '');
  return rank < 0 ? USUAL_QUOTES.length : rank;
}

function firstOfEach(matches: SymbolMatch[]): SymbolMatch[] {
  return [...Map.groupBy(matches, (match) => match.symbol).values()].flatMap((same) => same[0] ?? []);
}

function stockMatch({ symbol, name, currency, venue }: ListedSymbol): SymbolMatch {
  // Without this, choosing the fund BTC would load the coin.
  const exchange = guessSymbol(symbol)?.kind === 'stock' ? null : YAHOO;
  return { symbol, name, currency, venue, exchange, assetClass: 'stock' };
}

function pairMatches(
  runtime: Runtime,
  exchanges: string[],
  text: string,
  guess: Spelling | null,
): SymbolMatch[] {
  const pair = guess?.kind === 'pair' ? guess : null;
  const prefix = pair && !pair.quoteAssumed ? pair.symbol : text;
  return exchanges.flatMap((exchange) =>
    findSymbols(runtime.database, listingKey(exchange, pair?.perpetual ? 'swap' : 'spot'), prefix, text).map(
      ({ symbol, name, currency, venue }) => ({
        symbol,
        name,
        currency,
        venue,
        exchange,
        assetClass: 'crypto' as const,
      }),
    ),
  );
}

export function createSearch(runtime: Runtime): Markets['search'] {
  const { clock, database, offline } = runtime;
  const failures = new Map<string, { problem: string; at: number }>();

  async function attempt(service: string, refresh: () => Promise<void>): Promise<string[]> {
    if (offline) return [];
    const recent = failures.get(service);
    if (recent && clock.now() - recent.at < RETRY_MS) return [recent.problem];
    try {
      await refresh();
      return [];
    } catch (error) {
      const problem = `${service} ${reasonOf(error)}.`;
      failures.set(service, { problem, at: clock.now() });
      return [problem];
    }
  }

  const search: Markets['search'] = async (query, exchange) => {
    const text = tidy(query);
    if (!text) return { matches: [], problems: [] };
    if (exchange && exchange !== YAHOO) await checkExchange(runtime, exchange);

    const guess = guessSymbol(text, exchange);
    const pair = guess?.kind === 'pair' ? guess : null;
    const usual = exchangesFor(pair?.quote ?? 'USDT', pair?.perpetual);
    const exchanges = exchange === YAHOO ? [] : exchange ? [exchange] : usual;
    const wantsStocks = !pair || pair.quoteAssumed;
    const ticker = guess?.kind === 'stock' ? guess.symbol : yahooSpelling(text);

    const problems = await Promise.all([
      offline ? ['Rostrum is offline, so only cached symbols were searched.'] : [],
      ...exchanges.map((id) =>
        attempt(exchangeName(runtime, id), () =>
          refreshListing(runtime, id, pair?.perpetual ? 'swap' : 'spot'),
        ),
      ),
      wantsStocks ? attempt(YAHOO_NAME, () => refreshHits(runtime, ticker)) : [],
    ]);

    const closer = (a: SymbolMatch, b: SymbolMatch): number =>
      distance(a, text, guess) - distance(b, text, guess);
    const searched = exchange ? exchanges : [...new Set([...usual, ...exchangesFor('KRW')])];
    const pairs = firstOfEach(pairMatches(runtime, searched, text, guess))
      .sort((a, b) => closer(a, b) || quoteRank(a) - quoteRank(b))
      .slice(0, MAX_PAIRS);
    const hits = wantsStocks
      ? [...cachedHits(runtime, ticker), ...findSymbols(database, YAHOO, ticker, text)]
      : [];
    const stocks = firstOfEach(hits.map(stockMatch)).sort(closer).slice(0, MAX_STOCKS);
    return {
      matches: (pair ? [...pairs, ...stocks] : [...stocks, ...pairs]).sort(closer),
      problems: problems.flat(),
    };
  };

  return (query, exchange) =>
    search(query, exchange).catch((error: unknown) => ({ matches: [], problems: [messageOf(error)] }));
}

/** Options have no usable history, and coins come from the exchanges. */
const KINDS = new Set(['EQUITY', 'ETF', 'MUTUALFUND', 'INDEX', 'CURRENCY', 'FUTURE']);

const searchKey = (query: string): string => `yahoo:search:${query}`;

/** What Yahoo last answered to this query, best first. */
function cachedHits({ database }: Runtime, query: string): ListedSymbol[] {
  const symbols = readDocument<string[]>(database, searchKey(query))?.value ?? [];
  return symbols.flatMap((symbol) => readSymbol(database, YAHOO, symbol) ?? []);
}

/** Asks Yahoo, unless it answered this query within a day. */
async function refreshHits({ database, clock, yahoo }: Runtime, query: string): Promise<void> {
  const cached = readDocument<string[]>(database, searchKey(query));
  if (cached && clock.now() - cached.fetchedAt < DAY_MS) return;
  const hits = (await yahoo.search(query)).flatMap(({ symbol, quoteType, longname, shortname, exchDisp }) => {
    if (!symbol || !KINDS.has(quoteType ?? '')) return [];
    const names = { name: longname ?? shortname ?? null, venue: exchDisp ?? YAHOO_NAME };
    return { source: YAHOO, symbol, ...names, currency: null, active: true, marketJson: null };
  });
  writeSymbols(database, hits);
  writeDocument(database, searchKey(query), { value: hits.map((hit) => hit.symbol), fetchedAt: clock.now() });
}
