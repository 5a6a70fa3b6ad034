import { useState, type ComponentType, type ReactNode } from 'react';
import { formatPrice } from '../../shared/figures';
import type { WatchEntry, WatchList } from '../../shared/watch/views';
import { api, useQuery } from '../engine';
import { InlineError } from '../ui/states';
import { useNow } from '../ui/time';
import { VirtualTable, type Column } from '../ui/virtual-table';
import { EntryEditor } from './editor/entry-editor';
import {
  AgeCell,
  ChangeCell,
  ChangedCell,
  NextCell,
  PriceCell,
  RegimeCell,
  SparklineCell,
  SymbolCell,
  VerdictCell,
  isOutOfDate,
  type CellProps,
} from './entry-cells';
import { sortAfterClick, sorted, type Sort } from './sorting';
import { changing, useWatch } from './watch-store';

const QUOTE_EVERY_MS = 30_000;

const COLUMNS: (Column & { by?: Sort['by']; Cell: ComponentType<CellProps> })[] = [
  { title: 'Symbol', Cell: SymbolCell, by: 'symbol', width: 140 },
  { title: 'Price', Cell: PriceCell, by: 'price', figure: true },
  { title: 'Price age', Cell: AgeCell, by: 'age', width: 76, figure: true },
  { title: 'Change', Cell: ChangeCell, by: 'change', width: 76, figure: true },
  { title: '30 bars', Cell: SparklineCell, width: 88 },
  { title: 'Regime', Cell: RegimeCell, by: 'regime', width: 78 },
  { title: 'Last verdict', Cell: VerdictCell, by: 'verdict', width: 136 },
  { title: 'What changed', Cell: ChangedCell, by: 'changed' },
  { title: 'Next check', Cell: NextCell, by: 'next', width: 100 },
];

/** Wide enough for the longest price and its currency, since 0.000000166 must not be cut. */
function priceWidth(entries: readonly WatchEntry[]): number {
  return 54 + 8.5 * Math.max(6, ...entries.map(({ price }) => (price ? formatPrice(price.price).length : 0)));
}

interface EntryTableProps {
  list: WatchList;
  lists: readonly WatchList[];
  entries: readonly WatchEntry[];
  isShown(entry: WatchEntry): boolean;
}

export function EntryTable({ list, lists, entries, isShown }: EntryTableProps): ReactNode {
  const sort = useWatch((state) => state.sort);
  const now = useNow();
  const [editedId, setEditedId] = useState<number | null>(null);
  const edited = entries.find(({ id }) => id === editedId);
  const ids = entries.filter(({ paused }) => !paused).map(({ id }) => id);
  const quotes = useQuery({
    queryKey: ['watch quotes', ids],
    // The call stores the prices, and the watch's view then has them.
    queryFn: () => changing(api.watch.refreshQuotes({ ids })).then(() => null),
    enabled: ids.length > 0,
    refetchInterval: QUOTE_EVERY_MS,
  });
  // An old change would be read as today's.
  const rows = entries
    .filter(isShown)
    .map((entry) => (isOutOfDate(entry, now) ? { ...entry, changePercent: null } : entry));

  const columns = COLUMNS.map(({ by, ...column }) => ({
    ...column,
    ...(by === 'price' && { width: priceWidth(rows) }),
    sort: by && {
      order: by === sort.by ? sort.order : undefined,
      onSort: () => useWatch.setState({ sort: sortAfterClick(sort, by) }),
    },
  }));
  return (
    <div className="card entries">
      <VirtualTable
        label={`Symbols in ${list.name}`}
        columns={[...columns, { title: 'Setup', width: 52 }]}
        rows={sorted(rows, sort)}
        cells={(entry) => [
          ...COLUMNS.map(({ title, Cell }) => <Cell key={title} entry={entry} now={now} />),
          <button
            key="edit"
            className="link"
            aria-label={`Edit ${entry.symbol}`}
            onClick={() => setEditedId(entry.id)}
          >
            Edit
          </button>,
        ]}
      />
      {rows.length === 0 && <p className="state">No symbol matches. Try fewer words.</p>}
      <InlineError error={quotes.error && `These are the last prices seen. ${quotes.error.message}`} />
      {edited && <EntryEditor entry={edited} list={list} lists={lists} onClose={() => setEditedId(null)} />}
    </div>
  );
}
