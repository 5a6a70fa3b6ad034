import type { KeyboardEvent, ReactNode, UIEvent } from 'react';
import { ODDS_HEADINGS, oddsCells } from '../../shared/debate/odds-cells';
import { formatNumber, signed } from '../../shared/figures';
import type { ListedResult } from '../../shared/library/query';
import { BIN_DAYS, type LibraryItem } from '../../shared/library/views';
import { FORMAT_NAMES } from '../../shared/debate/seats';
import { DAY_MS, localDate } from '../../shared/time';
import { go } from '../route';
import { VirtualTable, widthFor, type Column } from '../ui/virtual-table';
import { SymbolCell, VerdictCell, agentsOf } from './session-table';

export const OUTCOME_NAMES: Record<ListedResult, string> = {
  right: 'Right',
  wrong: 'Wrong',
  hold: 'Held',
  pending: 'Pending',
};

const WITH_SNIPPET_PX = 50;
/** The next page is asked for this far before the end. */
const AHEAD_PX = 400;

const runAt = (time: Date): string => `${localDate(time.getTime())} ${time.toTimeString().slice(0, 5)}`;

const PRICE_COLUMNS = ['range', 'stop', 'target'] as const;

function priceColumns(items: LibraryItem[]): Column[] {
  const rows = items.map(({ verdict }) => oddsCells(verdict));
  return PRICE_COLUMNS.map((name) => ({
    title: ODDS_HEADINGS[name],
    width: widthFor([ODDS_HEADINGS[name], ...rows.map((row) => row[name])]),
    figure: true,
  }));
}

function oddsOf({ verdict }: LibraryItem): string[] {
  const cells = oddsCells(verdict);
  return [cells.right, ...PRICE_COLUMNS.map((name) => cells[name])];
}

const columnsOf = (items: LibraryItem[], inBin: boolean): Column[] => [
  { title: 'Symbol' },
  { title: 'Verdict', width: 140 },
  { title: 'Consensus', width: 80, figure: true },
  { title: ODDS_HEADINGS.right, width: 92, figure: true },
  ...priceColumns(items),
  { title: 'Outcome', width: 72 },
  { title: 'As of', width: 96, figure: true },
  { title: 'Format', width: 146 },
  { title: 'Agents', width: 80 },
  { title: inBin ? 'Kept until' : 'Run', width: inBin ? 96 : 148, figure: true },
];

interface LibraryTableProps {
  items: LibraryItem[];
  selected: readonly string[];
  onToggle(id: string): void;
  onDelete(id: string): void;
  onNearEnd(): void;
}

/** A row's link, or in the bin its checkbox. */
export function focusRow(row: Element | null | undefined): void {
  (row?.querySelector('a') ?? row?.querySelector('input'))?.focus();
}

export function LibraryTable({
  items,
  selected,
  onToggle,
  onDelete,
  onNearEnd,
}: LibraryTableProps): ReactNode {
  const [searched, inBin] = [Boolean(items[0]?.snippet), Boolean(items[0]?.deletedAt)];

  function onKey(event: KeyboardEvent): void {
    const row = (event.target as Element).closest('tr');
    const id = row?.querySelector('input')?.value;
    if (!row || !id || event.ctrlKey || event.metaKey || event.altKey) return;
    const keys: Record<string, () => void> = {
      ArrowDown: () => focusRow(row.nextElementSibling),
      ArrowUp: () => focusRow(row.previousElementSibling),
      ...(event.target instanceof HTMLAnchorElement && { ' ': () => onToggle(id) }),
      ...(!inBin && { r: () => go('replay', id), Delete: () => !event.repeat && onDelete(id) }),
    };
    if (keys[event.key]) event.preventDefault();
    keys[event.key]?.();
  }

  function onScroll({ target }: UIEvent): void {
    const { scrollHeight, scrollTop, clientHeight } = target as Element;
    if (scrollHeight - scrollTop - clientHeight < AHEAD_PX) onNearEnd();
  }

  const cells = (item: LibraryItem): ReactNode[] => [
    <>
      <input
        type="checkbox"
        value={item.id}
        aria-label={`Select ${item.symbol} as of ${item.asOf.slice(0, 10)}`}
        checked={selected.includes(item.id)}
        onChange={() => onToggle(item.id)}
      />
      <SymbolCell session={item} deleted={inBin} />
      {item.tags.map((tag) => (
        <span key={tag} className="own-tag" title={item.tags.join(', ')}>
          {' '}
          #{tag}
        </span>
      ))}
      {item.snippet && (
        <p className="snippet">
          {item.snippet.map(({ text, match }, at) => (match ? <mark key={at}>{text}</mark> : text))}
        </p>
      )}
    </>,
    <VerdictCell key="verdict" session={item} />,
    item.verdict && signed(formatNumber(item.verdict.consensus, 1)),
    ...oddsOf(item),
    item.outcome && OUTCOME_NAMES[item.outcome],
    item.asOf.slice(0, 10),
    [FORMAT_NAMES[item.format], item.timeframe].filter(Boolean).join(', '),
    agentsOf(item),
    item.deletedAt
      ? localDate(Date.parse(item.deletedAt) + BIN_DAYS * DAY_MS)
      : runAt(new Date(item.createdAt)),
  ];

  return (
    <div
      className={`card sessions library${searched ? ' searched' : ''}${inBin ? ' bin' : ''}`}
      onKeyDown={onKey}
      onScrollCapture={onScroll}
    >
      <VirtualTable
        label={inBin ? 'Deleted sessions' : 'Sessions'}
        columns={columnsOf(items, inBin)}
        rows={items}
        cells={cells}
        classOf={({ id }) => (selected.includes(id) ? 'selected' : undefined)}
        rowPx={searched ? WITH_SNIPPET_PX : undefined}
      />
    </div>
  );
}
