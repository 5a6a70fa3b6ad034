import { MAPPED_TABLE, OWN_TABLE, type BrokerFile } from '../../../shared/portfolio/broker-file';
import type { Entry } from '../../../shared/portfolio/ledger';
import { symbolsOf } from '../reconcile/quantities';
import type { AnyRow, Row, Stored } from '../store/read-records';
import type { SourceFile } from '../store/records';
import { isWithin, spanOf } from './overlap';

/** Whether the row as it was written has the entry's quantity, day and year. */
function mayHaveGiven(text: string, entry: Entry): boolean {
  const numbers = new Set(text.match(/\d+(\.\d+)?/g)?.map(Number));
  const [year = 0, , day = 0] = entry.date.split('-').map(Number);
  return (
    'quantity' in entry &&
    numbers.has(Number(entry.quantity)) &&
    numbers.has(day) &&
    (numbers.has(year) || numbers.has(year % 100))
  );
}

const cashOf = (entry: Entry): string | null =>
  'amount' in entry && entry.amount ? `${entry.date} ${entry.amount}` : null;

/**
 * The stored rows that the file covers, and now reads in another way: an early import took a cash merger for a transfer,
 * and the user may have corrected a table or its mapping. `linked` are read as before, and `fresh` has no stored row.
 */
export function outdatedRows(
  name: string,
  read: BrokerFile,
  stored: Stored,
  { linked, fresh }: { linked: Set<AnyRow>; fresh: Entry[] },
): AnyRow[] {
  const mayDiffer = (file: SourceFile): boolean =>
    file.isEarly || (file.name === name && [OWN_TABLE, MAPPED_TABLE].includes(file.layout));
  if (!stored.files.some(mayDiffer)) return [];
  const entries = read.entries.map(({ entry }) => entry);
  const span = spanOf(entries);
  const accounts = new Set(read.accounts.map((account) => account.name));
  const symbols = new Set([...entries.flatMap(symbolsOf), ...read.skipped.map(({ symbol }) => symbol)]);
  const agreeing = new Set([...linked].flatMap(({ files }) => files));
  const paid = new Set(fresh.flatMap((entry) => cashOf(entry) ?? []));
  const skipped = Map.groupBy(read.skipped, ({ symbol }) => symbol);
  const isOpen = (row: AnyRow): boolean =>
    !row.removed &&
    row.item === row.asRead &&
    !linked.has(row) &&
    row.files.length > 0 &&
    row.files.every(mayDiffer);

  const isReread = ({ asRead, files }: Row<Entry>): boolean => {
    const isSameFile = files.some((file) => file.name === name);
    if (isSameFile && skipped.get(asRead.symbol)?.some(({ text }) => mayHaveGiven(text, asRead))) return true;
    if (!accounts.has(asRead.account) || !isWithin(span, asRead) || !files.some((file) => agreeing.has(file)))
      return false;
    if (isSameFile) return true;
    // An older export may have stopped in the middle of its last day.
    if (asRead.date === span.to && ['buy', 'sell'].includes(asRead.type))
      return paid.has(cashOf(asRead) ?? '');
    const isSameKind = read.layout !== OWN_TABLE && files.some((file) => file.layout === read.layout);
    return paid.has(cashOf(asRead) ?? '') || (isSameKind && symbols.has(asRead.symbol));
  };

  const setAside = stored.skipped.filter(isOpen);
  const texts = new Set(
    setAside.length > 0
      ? [...read.entries.map((one) => one.written()), ...read.skipped.map(({ text }) => text)]
      : [],
  );
  const isOwn = ({ item, files }: AnyRow): boolean =>
    accounts.has(item.account ?? '') || files.some((file) => agreeing.has(file) || file.name === name);
  return [
    ...stored.entry.filter((row) => isOpen(row) && isReread(row)),
    ...setAside.filter((row) => isOwn(row) && texts.has(row.item.text)),
  ];
}
