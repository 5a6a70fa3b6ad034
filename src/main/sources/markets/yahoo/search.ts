import { DAY_MS } from '../../../../shared/time';
import { readDocument, writeDocument } from '../../web/documents';
import { readSymbol, writeSymbols, type ListedSymbol } from '../cache/symbols';
import type { Runtime } from '../runtime';
import { YAHOO } from '../spelling';
import { YAHOO_NAME } from './client';

/** Options have no usable history, and coins come from the exchanges. */
const KINDS = new Set(['EQUITY', 'ETF', 'MUTUALFUND', 'INDEX', 'CURRENCY', 'FUTURE']);

const searchKey = (query: string): string => `yahoo:search:${query}`;

/** What Yahoo last answered to this query, best first. */
export function cachedHits({ database }: Runtime, query: string): ListedSymbol[] {
  const symbols = readDocument<string[]>(database, searchKey(query))?.value ?? [];
  return symbols.flatMap((symbol) => readSymbol(database, YAHOO, symbol) ?? []);
}

/** Asks Yahoo, unless it answered this query within a day. */
export async function refreshHits({ database, clock, yahoo }: Runtime, query: string): Promise<void> {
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
