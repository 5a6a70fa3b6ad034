import { badInput } from '../../../../shared/errors';
import { listSetupSchema } from '../../../../shared/watch/lists';
import { DEFAULT_TRIGGERS, TRIGGER_KINDS } from '../../../../shared/watch/triggers';
import type { WatchList } from '../../../../shared/watch/views';
import type { Database } from '../../../store/database';

export function readLists(database: Database): WatchList[] {
  return database
    .prepare<[], { id: number; name: string; setup_json: string }>('SELECT * FROM watch_lists ORDER BY id')
    .all()
    .map(({ id, name, setup_json }) => ({ id, name, ...listSetupSchema.parse(JSON.parse(setup_json)) }));
}

export function readList(database: Database, id: number): WatchList {
  const list = readLists(database).find((one) => one.id === id);
  if (!list) throw badInput('That list no longer exists; choose another.');
  return list;
}

function refuseTakenName(database: Database, name: string, id: number | null): void {
  if (database.prepare('SELECT 1 FROM watch_lists WHERE name = ? AND id IS NOT ?').get(name, id)) {
    throw badInput(`There is already a list named "${name}"; choose another name.`);
  }
}

export function createList(database: Database, name: string): WatchList {
  refuseTakenName(database, name, null);
  const insert = database.prepare("INSERT INTO watch_lists (name, setup_json) VALUES (?, '{}')");
  return readList(database, Number(insert.run(name).lastInsertRowid));
}

/** Only the triggers that differ from the defaults are stored, so that an improved default reaches the rest. */
export function saveList(database: Database, { id, name, schedule, triggers }: WatchList): void {
  refuseTakenName(database, name, id);
  const changed = TRIGGER_KINDS.filter(
    (kind) => JSON.stringify(triggers[kind]) !== JSON.stringify(DEFAULT_TRIGGERS[kind]),
  );
  const setup = { schedule, triggers: Object.fromEntries(changed.map((kind) => [kind, triggers[kind]])) };
  database
    .prepare('UPDATE watch_lists SET name = ?, setup_json = ? WHERE id = ?')
    .run(name, JSON.stringify(setup), id);
}

export function removeList(database: Database, id: number): void {
  database.prepare('DELETE FROM watch_lists WHERE id = ?').run(id);
}
