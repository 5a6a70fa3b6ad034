import type { SkippedRow } from '../../../shared/portfolio/broker-file';
import type { Entry, Holding } from '../../../shared/portfolio/ledger';
import type { Note } from '../../../shared/portfolio/notes';
import type { Database } from '../../store/database';
import { readNotes } from './notes';
import type { Records, SourceFile } from './records';

export interface Row<Item> {
  id: number;
  /** Of a skipped row. */
  key: string | null;
  /** As its file had it. It is the very same object as `item` until the row is edited. */
  asRead: Item;
  item: Item;
  removed: boolean;
  /** Oldest first. A typed trade has none. */
  files: readonly SourceFile[];
}

export type AnyRow = Row<Entry> | Row<Holding> | Row<SkippedRow>;

/** The portfolio's tables, with the rows that the user removed. */
export interface Stored {
  files: SourceFile[];
  entry: Row<Entry>[];
  holding: Row<Holding>[];
  skipped: Row<SkippedRow>[];
  notes: Note[];
}

export const ROW_KINDS = ['entry', 'holding', 'skipped'] as const;
export type RowKind = (typeof ROW_KINDS)[number];

type FileRow = Pick<SourceFile, 'id' | 'name' | 'layout' | 'importedOn'> & {
  isEarly: number;
  accounts: string;
  securities: string;
};
type RawRow = [
  id: number,
  key: string | null,
  kind: RowKind,
  json: string,
  edited: string | null,
  removed: number,
];

function readFiles(database: Database): SourceFile[] {
  return database
    .prepare<[], FileRow>(
      `SELECT id, name, layout, imported_on AS importedOn, is_early AS isEarly, accounts_json AS accounts,
         securities_json AS securities FROM portfolio_imports ORDER BY id`,
    )
    .all()
    .map((row) => ({
      ...row,
      isEarly: row.isEarly === 1,
      accounts: JSON.parse(row.accounts),
      securities: JSON.parse(row.securities),
    }));
}

function filesByRow(database: Database, files: SourceFile[]): Map<number, SourceFile[]> {
  const byRow = new Map<number, SourceFile[]>();
  const lists = database
    .prepare<[], [number, string]>(
      'SELECT import_id, json_group_array(row_id) FROM portfolio_row_sources GROUP BY 1 ORDER BY 1',
    )
    .raw();
  for (const [importId, rowIds] of lists.all()) {
    const own = files.filter(({ id }) => id === importId);
    for (const id of JSON.parse(rowIds)) byRow.set(id, byRow.get(id)?.concat(own) ?? own);
  }
  return byRow;
}

export function readStored(database: Database): Stored {
  return database.transaction((): Stored => {
    const files = readFiles(database);
    const sources = filesByRow(database, files);
    const stored: Stored = { files, entry: [], holding: [], skipped: [], notes: readNotes(database) };
    const rows = database
      .prepare<[], RawRow>(
        `SELECT id, iif(kind = 'skipped', key, NULL), kind, json, edited_json, removed FROM portfolio_rows ORDER BY id`,
      )
      .raw();
    for (const [id, key, kind, json, edited, removed] of rows.all()) {
      const asRead = JSON.parse(json);
      const item = edited === null ? asRead : JSON.parse(edited);
      stored[kind].push({ id, key, asRead, item, removed: removed === 1, files: sources.get(id) ?? [] });
    }
    return stored;
  })();
}

/** With the user's edits applied. */
export function recordsOf({ files, entry, holding, skipped, notes }: Stored): Records {
  const live = <Item>(rows: Row<Item>[]): Row<Item>[] => rows.filter(({ removed }) => !removed);
  return {
    files,
    entries: live(entry).map((row) => ({ id: row.id, entry: row.item, file: row.files.at(-1) ?? null })),
    holdings: live(holding).flatMap((row) =>
      row.files.map((file) => ({ id: row.id, holding: row.item, file })),
    ),
    skipped: live(skipped).flatMap((row) =>
      row.files.slice(-1).map((file) => ({ key: row.key?.split('@')[0] ?? '', row: row.item, file })),
    ),
    notes,
  };
}

export const readRecords = (database: Database): Records => recordsOf(readStored(database));
