import { Decimal, sum } from '../../../shared/decimal';
import type { Entry, Holding } from '../../../shared/portfolio/ledger';
import { identityOf } from '../store/identity';
import type { Row } from '../store/read-records';

/** Each item's stored twin, if it has one. Two identical fills need two rows. */
export function twinsOf<Item>(
  items: readonly Item[],
  rows: readonly Row<Item>[],
  identity: (item: Item) => string,
): (Row<Item> | undefined)[] {
  if (rows.length === 0) return items.map(() => undefined);
  const unclaimed = Map.groupBy(rows.toReversed(), ({ asRead }) => identity(asRead));
  return items.map((item) => unclaimed.get(identity(item))?.pop());
}

export interface Span {
  from: string;
  to: string;
}

export function spanOf(entries: readonly Entry[]): Span {
  const span = { from: '9999', to: '' };
  for (const { date } of entries) {
    if (date < span.from) span.from = date;
    if (date > span.to) span.to = date;
  }
  return span;
}

export const isWithin = ({ from, to }: Span, { date }: Entry): boolean => date >= from && date <= to;

/** How a file's rows overlap with a stored account's, which tells whether the file is of that account. */
export interface Overlap {
  /** The stored rows that are surely the file's own. */
  shared: (Row<Entry> | Row<Holding>)[];
  /** `all`: the file has nothing else. `some`: they agree where they meet. `clash`: they meet, and have nothing in common. */
  verdict: 'all' | 'some' | 'clash' | 'unknown';
}

/** One trade of each in the same days proves nothing, since an export can be filtered. */
const FEWEST_TO_CLASH = 2;

export function tradeOverlap(
  entries: readonly Entry[],
  rows: readonly Row<Entry>[],
  layout: string,
): Overlap {
  const span = spanOf(entries);
  const during = rows.filter(({ asRead, files }) => files.length > 0 && isWithin(span, asRead));
  const shared = twinsOf(entries, during, identityOf).filter((row) => row !== undefined);
  const alike = rows.filter(({ files }) => files.some((file) => file.layout === layout));
  const storedSpan = spanOf((shared.length > 0 ? during : alike).map(({ asRead }) => asRead));
  const met = Math.min(during.length, entries.filter((entry) => isWithin(storedSpan, entry)).length);
  if (shared.length === 0) return { shared, verdict: met >= FEWEST_TO_CLASH ? 'clash' : 'unknown' };
  if (shared.length === entries.length) return { shared, verdict: 'all' };
  return { shared, verdict: shared.length * 2 >= met ? 'some' : 'unknown' };
}

/** Two brokers may hold the same fund, but hardly in the same quantity at the same cost. */
export function holdingOverlap(holdings: readonly Holding[], rows: readonly Row<Holding>[]): Overlap {
  const lotOf = ({ symbol, quantity, cost }: Holding): string => `${symbol} ${quantity} ${cost}`;
  const shared = twinsOf(holdings, rows, lotOf).filter((row) => row !== undefined);
  if (shared.length > 0) return { shared, verdict: shared.length === holdings.length ? 'all' : 'some' };
  const lastFile = rows.reduce((id, { files }) => Math.max(id, files.at(-1)?.id ?? 0), 0);
  const before = rows.filter(({ files }) => files.at(-1)?.id === lastFile).map(({ item }) => item);
  // A later list of one account can't hold a lot that is older than any of that symbol before.
  const oldest = new Map(
    [...Map.groupBy(before, ({ symbol }) => symbol)].map(([symbol, lots]) => [
      symbol,
      lots.map(({ acquired }) => acquired ?? '').sort()[0],
    ]),
  );
  const symbols = new Set(holdings.map(({ symbol }) => symbol));
  const both = [...symbols].filter((symbol) => oldest.has(symbol)).length;
  const isMostlyNew = both * 2 < oldest.size + symbols.size - both;
  const hasOlderLot = holdings.some(
    ({ symbol, acquired }) => acquired !== null && acquired < (oldest.get(symbol) ?? ''),
  );
  return { shared, verdict: before.length > 0 && (isMostlyNew || hasOlderLot) ? 'clash' : 'unknown' };
}

/** Whether the purchases and sales of some symbol come to just what is held of it. */
export function addsUp(holdings: readonly Holding[], entries: readonly Entry[]): boolean {
  const trades = Map.groupBy(entries, ({ symbol }) => symbol);
  return [...Map.groupBy(holdings, ({ symbol }) => symbol)].some(([symbol, lots]) => {
    const changes = (trades.get(symbol) ?? []).flatMap((entry) =>
      entry.type === 'buy' || entry.type === 'sell'
        ? new Decimal(entry.quantity).times(entry.type === 'buy' ? 1 : -1)
        : [],
    );
    return sum(changes).eq(sum(lots.map(({ quantity }) => new Decimal(quantity))));
  });
}
