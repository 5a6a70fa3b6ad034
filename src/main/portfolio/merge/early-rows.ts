import type { BrokerFile } from '../../../shared/portfolio/broker-file';
import type { Entry } from '../../../shared/portfolio/ledger';
import type { Mend } from '../../../shared/portfolio/mend';
import { identified } from '../reconcile/mends';
import { symbolsOf } from '../reconcile/quantities';
import type { AnyRow, Row, Stored } from '../store/read-records';
import type { Records } from '../store/records';
import { isWithin, spanOf } from './overlap';

// An early import took a cash merger for a transfer and set options aside. Its file, imported again, must not add to that.

export const isEarly = ({ files, removed }: AnyRow): boolean =>
  !removed && files.length > 0 && files.every((file) => file.isEarly);

/** The early rows that the file covers, and now reads in another way. `linked` are read as before, and `fresh` has no stored row. */
export function outdatedRows(
  name: string,
  read: BrokerFile,
  stored: Stored,
  { linked, fresh }: { linked: Set<AnyRow>; fresh: Entry[] },
): AnyRow[] {
  if (!stored.files.some((file) => file.isEarly)) return [];
  const entries = read.entries.map(({ entry }) => entry);
  const span = spanOf(entries);
  const accounts = new Set(read.accounts.map((account) => account.name));
  const symbols = new Set([...entries.flatMap(symbolsOf), ...read.skipped.map(({ symbol }) => symbol)]);
  const isOpen = (row: AnyRow): boolean =>
    isEarly(row) && !linked.has(row) && accounts.has(row.item.account ?? '');

  const covered = stored.entry.filter(({ asRead }) => accounts.has(asRead.account) && isWithin(span, asRead));
  const agreeing = new Set([...linked].flatMap(({ files }) => files));
  const isSameFile = ({ files }: Row<Entry>): boolean => files.some((file) => file.name === name);
  // An older export may have stopped in the middle of its last day.
  const mayBeLater = (row: Row<Entry>): boolean =>
    row.asRead.date === span.to && ['buy', 'sell'].includes(row.asRead.type) && !isSameFile(row);
  const cashOf = (entry: Entry): string | null =>
    'amount' in entry && entry.amount ? `${entry.date} ${entry.amount}` : null;
  const paid = new Set(fresh.flatMap((entry) => cashOf(entry) ?? []));
  const isReread = ({ asRead, files }: Row<Entry>): boolean =>
    files.some(
      (file) =>
        agreeing.has(file) &&
        (file.name === name ||
          paid.has(cashOf(asRead) ?? '') ||
          (file.layout === read.layout && symbols.has(asRead.symbol))),
    );
  const misread = covered.filter(
    (row) => isOpen(row) && row.item === row.asRead && isReread(row) && !mayBeLater(row),
  );

  const setAside = stored.skipped.filter((row) => isEarly(row) && !linked.has(row));
  const texts = new Set(
    setAside.length > 0
      ? [...read.entries.map((one) => one.written()), ...read.skipped.map(({ text }) => text)]
      : [],
  );
  const isOwn = (row: AnyRow): boolean =>
    isOpen(row) || row.files.some((file) => agreeing.has(file) || file.name === name);
  return [...misread, ...setAside.filter((row) => isOwn(row) && texts.has(row.item.text))];
}

/** What only a new reading of the files can put right. */
export function earlyImportMends({ files, entries, skipped }: Records): Mend[] {
  if (!files.some((file) => file.isEarly)) return [];
  const mend = (identity: string, account: string | null, message: string): Mend => ({
    ...identified('import-again', identity),
    kind: 'import-again',
    symbol: null,
    account,
    date: null,
    message,
  });
  const setAside = new Set(
    skipped.filter(({ row, file }) => file.isEarly && row.kind === 'not-handled').map(({ file }) => file),
  );
  // These brokers' taxable accounts were all stored under the broker's name.
  const pooled = ['Schwab', 'Fidelity'].flatMap((account) => {
    const sources = files.filter(
      (file) => file.isEarly && file.accounts.some(({ name }) => name === account),
    );
    const unread = new Set(
      entries.flatMap(({ entry, file }) => (entry.account === account && file?.isEarly ? file.name : [])),
    );
    return sources.length > 1 && unread.size > 0 ? [{ account, names: [...unread].join(', ') }] : [];
  });
  return [
    ...[...setAside].map(({ id, name }) =>
      mend(
        String(id),
        null,
        `${name} was imported before Rostrum read options, so any gains on them are not counted. Import it again; nothing is added twice.`,
      ),
    ),
    ...pooled.map(({ account, names }) =>
      mend(
        account,
        account,
        `"${account}" holds files that were read as one account whatever their numbers. Import ${names} again to have them told apart, or dismiss this if you have one taxable account there.`,
      ),
    ),
  ];
}
