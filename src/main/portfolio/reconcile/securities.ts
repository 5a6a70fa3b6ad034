import { Decimal } from '../../../shared/decimal';
import { UNDOTTED_CLASS, type Entry, type Security } from '../../../shared/portfolio/ledger';
import { notesOf } from '../../../shared/portfolio/notes';
import type { Mend } from '../../../shared/portfolio/mend';
import { withEnding } from '../../sources/markets/stock-markets';
import { isIsin } from '../import/instruments';
import { compareText } from '../lots/lot';
import type { Records } from '../store/records';
import { HOME_MARKETS, marketByEnding, type WantedListing } from './market-data';
import { identified } from './mends';
import { symbolsOf } from './quantities';
import { dayOf } from './statements';

const securitiesIn = ({ files }: Records): Security[] => files.flatMap(({ securities }) => securities);

/** The same for `BRK.B`, `BRK-B`, `BRK/B` and `BRK B`, and for `INFY.NS` and a file's `INFY` on an Indian market. */
function spellingKey(symbol: string, country: string | undefined): string {
  const market = marketByEnding(symbol);
  const bare = (market ? symbol.replace(/\.[A-Z]+$/i, '') : symbol).replace(UNDOTTED_CLASS, '$1-$2');
  const ticker = bare.replace(/^([A-Z]{1,5})[./ ]([A-Z])$/, '$1-$2');
  const place = market?.country ?? country;
  return place === 'IN' ? withEnding(ticker, '.NS') : `${ticker} ${place === 'US' ? '' : (place ?? '')}`;
}

/** The symbol that each other name of a security gives way to. */
function aliasesIn(records: Records, currency: string | null): Map<string, string> {
  const lastUsed = new Map<string, string>();
  const paidIn = new Map<string, string | null>();
  const noteUse = (symbol: string, day: string): void => {
    if (day >= (lastUsed.get(symbol) ?? '')) lastUsed.set(symbol, day);
  };
  for (const { entry } of records.entries) {
    if (entry.asset === 'crypto') continue;
    noteUse(entry.symbol, entry.date);
    if (entry.currency) paidIn.set(entry.symbol, entry.currency);
    for (const other of symbolsOf(entry)) if (other !== entry.symbol) noteUse(other, `${entry.date} after`);
  }
  for (const record of records.holdings)
    if (record.holding.asset === 'share') noteUse(record.holding.symbol, dayOf(record));

  const securities = securitiesIn(records);
  const countries = new Map(securities.flatMap(({ symbol, market }) => (market ? [[symbol, market]] : [])));
  const isins = new Map(securities.flatMap(({ symbol, isin }) => (isin ? [[symbol, isin]] : [])));
  const aliases = new Map(
    notesOf(records.notes, 'same-symbol').map(({ symbol, sameAs }) => [symbol, sameAs]),
  );
  const join = (symbols: string[], into = symbols[0] ?? ''): void => {
    for (const symbol of symbols) if (symbol !== into && !aliases.has(symbol)) aliases.set(symbol, into);
  };
  const used = [...lastUsed.keys()];
  // After a rename the market knows only the new ticker.
  const newestFirst = [...new Set([...used, ...isins.keys()])].sort(
    (a, b) =>
      Number(isIsin(a)) - Number(isIsin(b)) || compareText(lastUsed.get(b) ?? '', lastUsed.get(a) ?? ''),
  );
  for (const [isin, symbols] of Map.groupBy(
    newestFirst,
    (symbol) => isins.get(symbol) ?? (isIsin(symbol) && symbol),
  ))
    if (isin) join(symbols);
  // As for its price, a ticker with no market and no ISIN is of the country whose money paid for it.
  const countryOf = (symbol: string): string | undefined =>
    countries.get(symbol) ??
    isins.get(symbol)?.slice(0, 2) ??
    HOME_MARKETS[paidIn.get(symbol) ?? currency ?? ''];
  const rootOf = (symbol: string): string => aliases.get(symbol) ?? symbol;
  // A price or a listing may be given under any spelling, and those of the rows come first.
  const noted = records.notes.flatMap((note) =>
    'symbol' in note && !lastUsed.has(note.symbol) ? note.symbol : [],
  );
  for (const symbols of Map.groupBy([...used, ...noted], (symbol) =>
    spellingKey(symbol, countryOf(symbol)),
  ).values())
    join([...new Set(symbols.map(rootOf))]);
  return new Map([...aliases].map(([symbol, into]) => [symbol, rootOf(into)]));
}

const SYMBOL_FIELDS = ['symbol', 'toSymbol', 'parent'];

/** Shares that were exchanged for others of the same security were split, or only renamed. */
export function renamed(entry: Entry, nameOf: (symbol: string) => string): Entry[] {
  const names = Object.entries(entry).flatMap(([field, value]) =>
    SYMBOL_FIELDS.includes(field) && typeof value === 'string' ? [[field, nameOf(value)]] : [],
  );
  const result: Entry = { ...entry, ...Object.fromEntries(names) };
  if (result.type !== 'exchange' || result.symbol !== result.toSymbol || result.cash) return [result];
  const { type: _type, toSymbol: _toSymbol, quantity, toQuantity, ...place } = result;
  const added = new Decimal(toQuantity).minus(quantity);
  return added.isZero() ? [] : [{ ...place, type: 'split', change: { added: added.toFixed() } }];
}

/** One ISIN is one holding, whatever its tickers were, and so is one ticker however it is spelt. */
export function withOneSymbolEach(records: Records, currency: string | null): Records {
  const aliases = aliasesIn(records, currency);
  if (aliases.size === 0) return records;
  const nameOf = (symbol: string): string => aliases.get(symbol) ?? symbol;
  const named = <Item extends { symbol: string }>(item: Item): Item => ({
    ...item,
    symbol: nameOf(item.symbol),
  });
  const isAliased = ({ asset, symbol }: Pick<Entry, 'asset' | 'symbol'>): boolean =>
    asset === 'share' && aliases.has(symbol);
  return {
    ...records,
    aliases,
    entries: records.entries.flatMap((row) =>
      [row.entry.symbol, ...symbolsOf(row.entry)].some((symbol) => isAliased({ ...row.entry, symbol }))
        ? renamed(row.entry, nameOf).map((entry) => ({ ...row, entry }))
        : row,
    ),
    holdings: records.holdings.map((row) =>
      isAliased(row.holding) ? { ...row, holding: named(row.holding) } : row,
    ),
    skipped: records.skipped.map((one) => ({
      ...one,
      row: { ...one.row, symbol: one.row.symbol && nameOf(one.row.symbol) },
    })),
    notes: records.notes.map((note) =>
      'symbol' in note && note.kind !== 'same-symbol' ? named(note) : note,
    ),
  };
}

/** All that is known of each symbol in the entries, for finding it on its market. */
export function describeSymbols(
  records: Records,
  entries: Entry[],
  currency: string | null,
): WantedListing[] {
  const securities = Map.groupBy(
    securitiesIn(records),
    ({ symbol }) => records.aliases?.get(symbol) ?? symbol,
  );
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
        listing:
          spellings.get(symbol) ??
          (UNDOTTED_CLASS.test(symbol) ? symbol.replace(UNDOTTED_CLASS, '$1-$2') : null),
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
