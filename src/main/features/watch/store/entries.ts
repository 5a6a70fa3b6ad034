import type { Database } from '../../../store/database';
import type { Entry } from '../entry';

function select(database: Database, clause: string, ...values: (string | number)[]): Entry[] {
  return database
    .prepare<unknown[], { id: number; json: string }>(`SELECT id, json FROM watch_entries ${clause}`)
    .all(...values)
    .map(({ id, json }) => ({ ...(JSON.parse(json) as Entry), id }));
}

export const readEntries = (database: Database): Entry[] => select(database, 'ORDER BY id');

/** Undefined once it has been removed. */
export const readEntry = (database: Database, id: number): Entry | undefined =>
  select(database, 'WHERE id = ?', id)[0];

export const entriesOfSymbol = (database: Database, symbol: string): Entry[] =>
  select(database, 'WHERE symbol = ?', symbol);

export const dueEntries = (database: Database, nowMs: number): Entry[] =>
  select(database, 'WHERE due_at <= ? ORDER BY due_at', nowMs);

export const fileEntries = (database: Database): Entry[] => select(database, 'WHERE is_file');

const columnsOf = (entry: Omit<Entry, 'id'>): Record<string, string | number | null> => ({
  listId: entry.listId,
  symbol: entry.instrument.symbol,
  timeframe: entry.timeframe,
  dueAt: entry.dueAt,
  isFile: Number(entry.file !== null),
  json: JSON.stringify(entry),
});

export function insertEntry(database: Database, entry: Omit<Entry, 'id'>): number {
  const insert = database.prepare(
    `INSERT INTO watch_entries (list_id, symbol, timeframe, due_at, is_file, json)
     VALUES (@listId, @symbol, @timeframe, @dueAt, @isFile, @json)`,
  );
  return Number(insert.run(columnsOf(entry)).lastInsertRowid);
}

/** Changes the entry as it stands under the write lock, so that no other process's change is lost. */
export function changeEntry(database: Database, id: number, change: (entry: Entry) => Entry): void {
  const update = database.prepare(
    'UPDATE watch_entries SET list_id = @listId, due_at = @dueAt, json = @json WHERE id = @id',
  );
  database
    .transaction(() => {
      const entry = readEntry(database, id);
      if (entry) update.run({ ...columnsOf(change(entry)), id });
    })
    .immediate();
}

const marketOf = ({ instrument, timeframe, file }: Entry): string =>
  `${instrument.symbol} ${timeframe} ${file?.path}`;

/** For a change that follows a wait: after a backup is restored, the id may be another symbol's. */
export function changeSameEntry(database: Database, asked: Entry, change: (entry: Entry) => Entry): void {
  changeEntry(database, asked.id, (entry) => (marketOf(entry) === marketOf(asked) ? change(entry) : entry));
}

export function removeEntry(database: Database, id: number): void {
  database.prepare('DELETE FROM watch_entries WHERE id = ?').run(id);
}

export function countEntries(
  database: Database,
): Record<'watched' | 'paused' | 'failing', number> & { dueAt: number | null } {
  const sql = `SELECT count(*) AS watched, count(json ->> '$.paused') AS paused,
                      count(coalesce(json ->> '$.trouble', json ->> '$.quoteTrouble'))
                        FILTER (WHERE json ->> '$.paused' IS NULL) AS failing,
                      min(due_at) FILTER (WHERE json ->> '$.paused' IS NULL) AS dueAt FROM watch_entries`;
  return database.prepare(sql).get() as ReturnType<typeof countEntries>;
}

/** Whether a monitor would have anything to check or to deliver. */
export function isInUse(database: Database): boolean {
  const sql = 'SELECT EXISTS (SELECT 1 FROM watch_entries) OR EXISTS (SELECT 1 FROM watch_alerts)';
  return database.prepare(sql).pluck().get() === 1;
}
