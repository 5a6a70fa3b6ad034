import { statSync } from 'node:fs';
import Sqlite from 'better-sqlite3';

// Money that was spent stays spent, so a restore joins the backup's charges with those made here.

type Charge = Record<string, string | number | null> & { id: number };

/** What tells one request from another. Ids do not: after a restore, or on another machine, they are given out again. */
const IDENTITY = {
  model_charges: ['at', 'session_id', 'address', 'model', 'machine', 'pid'],
  source_charges: ['at', 'source'],
};
type Table = keyof typeof IDENTITY;
const TABLES = Object.keys(IDENTITY) as Table[];

const rowsOf = (database: Sqlite.Database, table: Table): IterableIterator<Charge> =>
  database.prepare<[], Charge>(`SELECT * FROM ${table} ORDER BY id`).iterate();

/**
 * Each request once, and the id that each of the backup's has from now on. Charges made here keep their ids, by which
 * a call in flight is settled.
 */
function joined(table: Table, here: Charge[], backedUp: Charge[]): [Charge[], Map<number, number>] {
  const identityOf = (charge: Charge): string => JSON.stringify(IDENTITY[table].map((name) => charge[name]));
  // Requests that were sent in the same millisecond are paired in their order.
  const unpaired = Map.groupBy(here, identityOf);
  const all = new Map(here.map((charge) => [charge.id, charge]));
  const newIds = new Map<number, number>();
  const lastHere = here.at(-1)?.id ?? 0;
  let lastId = Math.max(lastHere, backedUp.at(-1)?.id ?? 0);
  for (const charge of backedUp) {
    // A reservation is deleted when the server turns out to have done no work.
    if (charge.state === 'reserved' && charge.id < lastHere && !all.has(charge.id)) continue;
    const twin = unpaired.get(identityOf(charge))?.shift();
    const id = twin?.id ?? (all.has(charge.id) ? ++lastId : charge.id);
    // A worst case that was never settled here gives way to what the backup knows was billed.
    if (!twin || (charge.state === 'answered' && twin.state !== 'answered')) all.set(id, { ...charge, id });
    newIds.set(charge.id, id);
  }
  return [[...all.values()], newIds];
}

function addCharges(checked: string, chargesIn: (table: Table) => Charge[]): void {
  const backup = new Sqlite(checked);
  const rewrite = (table: Table): void => {
    const here = chargesIn(table);
    if (here.length === 0) return;
    const [charges, newIds] = joined(table, here, [...rowsOf(backup, table)]);
    backup.exec(`DELETE FROM ${table}`);
    const columns = Object.keys(charges[0] ?? {});
    const insert = backup.prepare(
      `INSERT INTO ${table} (${columns.join()}) VALUES (${columns.map((name) => `@${name}`).join()})`,
    );
    for (const charge of charges) insert.run(charge);
    if (table !== 'model_charges') return;
    backup.function('new_id', (id) => newIds.get(Number(id)));
    backup.exec(
      'UPDATE model_replies SET charge_id = new_id(charge_id) WHERE charge_id != new_id(charge_id)',
    );
  };
  try {
    backup.pragma('foreign_keys = OFF');
    backup.transaction(() => TABLES.forEach(rewrite))();
  } finally {
    backup.close();
  }
}

/** Adds a sound database's charges to the checked backup that is about to replace it. */
export function keepSpending(database: Sqlite.Database, checked: string): void {
  addCharges(checked, (table) => [...rowsOf(database, table)]);
}

/** The same for as many charges as can be read from a file that may be damaged. Damage must not bar its own cure. */
export function salvageSpending(path: string, checked: string): void {
  // Reading an emptied file would make SQLite delete the log beside it.
  if (!statSync(path, { throwIfNoEntry: false })?.size) return;
  const database = new Sqlite(path, { readonly: true });
  const readable = (table: Table): Charge[] => {
    const charges: Charge[] = [];
    try {
      for (const charge of rowsOf(database, table)) charges.push(charge);
    } catch (error) {
      if (!(error instanceof Sqlite.SqliteError)) throw error;
    }
    return charges;
  };
  try {
    addCharges(checked, readable);
  } catch (error) {
    // A garbled row breaks the table's rules.
    if (!(error instanceof Sqlite.SqliteError && /^SQLITE_(CONSTRAINT|MISMATCH)/.test(error.code)))
      throw error;
  } finally {
    database.close();
  }
}
