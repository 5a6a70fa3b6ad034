import { hash } from 'node:crypto';
import type { FileAccount } from '../../../shared/portfolio/accounts';
import type { BrokerFile, SkippedRow } from '../../../shared/portfolio/broker-file';
import type { Entry, Holding, Security } from '../../../shared/portfolio/ledger';
import type { Note } from '../../../shared/portfolio/notes';

export interface SourceFile {
  id: number;
  name: string;
  layout: string;
  importedOn: string;
  /** It was read before options, corporate actions and the numbers of all accounts were. */
  isEarly: boolean;
  accounts: FileAccount[];
  securities: Security[];
}

export interface EntryRecord {
  /** Null for what is not stored. Rows are numbered in the order in which they were stored. */
  id: number | null;
  entry: Entry;
  /** The last file that had it. Null for a typed trade. */
  file: SourceFile | null;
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
  /** The symbols of the files that the rows no longer go by, with those that they do. */
  aliases?: Map<string, string>;
}

/** The skipped rows that are worth keeping. Each has one key in any copy of the file, so that a dismissal lasts. */
export function keptSkipped({ skipped }: BrokerFile): { key: string; row: SkippedRow }[] {
  const seen = new Map<string, number>();
  return skipped
    .filter(({ kind }) => kind !== 'irrelevant')
    .map((row) => {
      const digest = hash('sha256', JSON.stringify([row.account, row.text])).slice(0, 24);
      seen.set(digest, (seen.get(digest) ?? 0) + 1);
      return { key: `${digest}-${seen.get(digest)}`, row };
    });
}

export function sourceFileOf(id: number, name: string, read: BrokerFile, today: string): SourceFile {
  const { layout, accounts, securities } = read;
  return { id, name, layout, importedOn: today, isEarly: false, accounts, securities };
}

export function recordsOfFile(name: string, read: BrokerFile, notes: Note[], today: string): Records {
  const file = sourceFileOf(0, name, read, today);
  return {
    files: [file],
    entries: read.entries.map(({ entry }) => ({ id: null, entry, file })),
    holdings: read.holdings.map(({ holding }) => ({ id: null, holding, file })),
    skipped: keptSkipped(read).map((kept) => ({ ...kept, file })),
    notes,
  };
}
