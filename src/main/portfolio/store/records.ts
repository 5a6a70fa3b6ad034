import { hash } from 'node:crypto';
import type { BrokerFile, SkippedRow } from '../../../shared/portfolio/broker-file';
import type { Account, Entry, Holding, Security } from '../../../shared/portfolio/ledger';
import type { Note } from '../../../shared/portfolio/notes';
import { identityOf } from './identity';

export interface SourceFile {
  id: number;
  name: string;
  layout: string;
  importedOn: string;
  accounts: Account[];
  securities: Security[];
}

/** `id` is null for what is not stored. */
export interface EntryRecord {
  id: number | null;
  entry: Entry;
}

export interface HoldingRecord {
  id: number | null;
  holding: Holding;
  file: SourceFile;
}

/** All that reconciling starts from: the stored portfolio, or one file. */
export interface Records {
  files: SourceFile[];
  entries: EntryRecord[];
  /** A row that is in several files is here once for each. */
  holdings: HoldingRecord[];
  skipped: { key: string; row: SkippedRow; file: SourceFile }[];
  notes: Note[];
}

export type KeyedRow = { key: string } & (
  { kind: 'entry'; item: Entry } | { kind: 'holding'; item: Holding } | { kind: 'skipped'; item: SkippedRow }
);

/** The rows of a file that are worth keeping, each with a key that it has in any copy of the file. */
export function keyedRows({ entries, holdings, skipped }: BrokerFile): KeyedRow[] {
  const seen = new Map<string, number>();
  const keyOf = (...identity: unknown[]): string => {
    const digest = hash('sha256', JSON.stringify(identity)).slice(0, 24);
    seen.set(digest, (seen.get(digest) ?? 0) + 1);
    return `${digest}-${seen.get(digest)}`;
  };
  return [
    ...entries.map(({ entry }): KeyedRow => ({
      key: keyOf(entry.account, identityOf(entry)),
      kind: 'entry',
      item: entry,
    })),
    ...holdings.map(({ holding: item }): KeyedRow => {
      const { account, symbol, quantity, cost, acquired, price, asOf } = item;
      return { key: keyOf(account, symbol, quantity, cost, acquired, price, asOf), kind: 'holding', item };
    }),
    ...skipped
      .filter(({ kind }) => kind !== 'irrelevant')
      .map((item): KeyedRow => ({ key: keyOf(item.account, item.text), kind: 'skipped', item })),
  ];
}

export function recordsOfFile(name: string, read: BrokerFile, notes: Note[], today: string): Records {
  const { layout, accounts, securities } = read;
  const file = { id: 0, name, layout, importedOn: today, accounts, securities };
  return {
    files: [file],
    entries: read.entries.map(({ entry }) => ({ id: null, entry })),
    holdings: read.holdings.map(({ holding }) => ({ id: null, holding, file })),
    skipped: keyedRows(read).flatMap((row) =>
      row.kind === 'skipped' ? { key: row.key, row: row.item, file } : [],
    ),
    notes,
  };
}
