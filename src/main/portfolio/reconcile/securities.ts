import type { Entry, Security } from '../../../shared/portfolio/ledger';
import { notesOf } from '../../../shared/portfolio/notes';
import type { Mend } from '../../../shared/portfolio/mend';
import type { Records } from '../store/records';
import type { WantedListing } from './market-data';
import { identified } from './mends';
import { symbolsOf } from './quantities';

export const isIsin = (text: string): boolean => /^[A-Z]{2}[A-Z\d]{9}\d$/.test(text);

const securitiesIn = ({ files }: Records): Security[] => files.flatMap(({ securities }) => securities);

/** Rows that give only an ISIN join the symbol that another file has for it. */
export function withTickers(records: Records): Records {
  const tickers = new Map(
    securitiesIn(records).flatMap(({ symbol, isin }) => (isin && !isIsin(symbol) ? [[isin, symbol]] : [])),
  );
  const named = <Item extends { symbol: string }>(item: Item): Item => {
    const symbol = tickers.get(item.symbol);
    return symbol === undefined ? item : { ...item, symbol };
  };
  return {
    ...records,
    entries: records.entries.map(({ id, entry }) => ({ id, entry: named(entry) })),
    holdings: records.holdings.map((record) => ({ ...record, holding: named(record.holding) })),
  };
}

/** All that is known of each symbol in the entries, for finding it on its market. */
export function describeSymbols(
  records: Records,
  entries: Entry[],
  currency: string | null,
): WantedListing[] {
  const securities = Map.groupBy(securitiesIn(records), ({ symbol }) => symbol);
  const spellings = new Map(
    notesOf(records.notes, 'spelling').map(({ symbol, listing }) => [symbol, listing]),
  );
  const described = new Map<string, WantedListing>();
  for (const entry of entries) {
    for (const symbol of symbolsOf(entry)) {
      const latest = (fact: 'name' | 'isin' | 'market'): string | null =>
        securities.get(symbol)?.findLast((security) => security[fact])?.[fact] ?? null;
      const known = described.get(symbol) ?? {
        symbol,
        name: latest('name'),
        isin: latest('isin'),
        market: latest('market'),
        asset: entry.asset,
        listing: spellings.get(symbol) ?? null,
        paidIn: currency,
        since: entry.date,
      };
      known.paidIn = entry.currency ?? known.paidIn;
      if (entry.date < known.since) known.since = entry.date;
      described.set(symbol, known);
    }
  }
  return [...described.values()];
}

/** INFY in Mumbai and INFY in New York are different shares at different prices. */
export function twoMarketMends(records: Records, entries: Entry[]): Mend[] {
  const marketsBy = new Map<string, Set<string>>();
  for (const { accounts, securities } of records.files) {
    for (const { symbol, market } of securities) {
      if (!market) continue;
      const key = (account: string): string => JSON.stringify([account, symbol]);
      for (const { name } of accounts)
        marketsBy.set(key(name), (marketsBy.get(key(name)) ?? new Set<string>()).add(market));
    }
  }
  return [...Map.groupBy(entries, ({ symbol }) => symbol)].flatMap(([symbol, ofSymbol]) => {
    const accounts = [...new Set(ofSymbol.map(({ account }) => account))];
    const markets = new Set(
      accounts.flatMap((account) => [...(marketsBy.get(JSON.stringify([account, symbol])) ?? [])]),
    );
    const isAlsoCoin = new Set(ofSymbol.map(({ asset }) => asset)).size > 1;
    if (markets.size < 2 && !isAlsoCoin) return [];
    const both = isAlsoCoin
      ? 'a coin and a share'
      : `shares of the markets ${[...markets].sort().join(' and ')}`;
    return {
      ...identified('two-markets', symbol, both),
      kind: 'two-markets',
      symbol,
      account: null,
      date: null,
      message: `${symbol} names ${both}, which can't share a price: give the rows of one another symbol, or dismiss this if they are the same.`,
    };
  });
}
