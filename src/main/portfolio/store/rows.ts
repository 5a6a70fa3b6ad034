import { badInput } from '../../../shared/errors';
import { ROWS_PER_PAGE, type RowEdit } from '../../../shared/portfolio/api';
import type { Entry, Holding } from '../../../shared/portfolio/ledger';
import type { StoredRow } from '../../../shared/portfolio/views';
import type { Database } from '../../store/database';

interface Row {
  id: number;
  key: string | null;
  kind: StoredRow['kind'];
  json: string;
  edited_json: string | null;
  removed: number;
}

export function dateOf(item: Entry | Holding): string | null {
  return 'type' in item ? item.date : (item.acquired ?? item.asOf);
}

function storedRow({ id, key, kind, json, edited_json: edited, removed }: Row): StoredRow {
  const origin = key === null ? 'typed' : edited === null ? 'imported' : 'edited';
  return { id, kind, origin, removed: removed === 1, item: JSON.parse(edited ?? json) };
}

export function countRows(database: Database): number {
  return database.prepare<[], number>('SELECT count(*) FROM portfolio_rows').pluck().get() ?? 0;
}

/** The rows whose symbol starts with the text, newest first. */
export function pageOfRows(
  database: Database,
  { symbol, page }: { symbol: string; page: number },
): { rows: StoredRow[]; total: number } {
  const matching = `FROM portfolio_rows WHERE kind != 'skipped' AND instr(upper(symbol), upper(?)) = 1`;
  return {
    total: database.prepare<[string], number>(`SELECT count(*) ${matching}`).pluck().get(symbol) ?? 0,
    rows: database
      .prepare<[string, number, number], Row>(
        `SELECT * ${matching} ORDER BY date DESC, id DESC LIMIT ? OFFSET ?`,
      )
      .all(symbol, ROWS_PER_PAGE, page * ROWS_PER_PAGE)
      .map(storedRow),
  };
}

export function readRow(database: Database, id: number): StoredRow {
  const row = database
    .prepare<[number], Row>(`SELECT * FROM portfolio_rows WHERE id = ? AND kind != 'skipped'`)
    .get(id);
  if (!row) throw badInput(`There is no row ${id}; its import may have been undone.`);
  return storedRow(row);
}

export function saveRow(database: Database, { id, kind, item }: RowEdit): StoredRow {
  const values = [item.symbol, dateOf(item), JSON.stringify(item)];
  if (id === null) {
    if (kind === 'holding') throw badInput('Holdings come from files; add a purchase or a transfer instead.');
    const added = database
      .prepare(`INSERT INTO portfolio_rows (kind, symbol, date, json) VALUES ('entry', ?, ?, ?)`)
      .run(...values);
    return readRow(database, Number(added.lastInsertRowid));
  }
  if (readRow(database, id).kind !== kind) {
    throw badInput(`A trade and a holding can't replace each other; remove row ${id} and add a trade.`);
  }
  database
    .prepare('UPDATE portfolio_rows SET symbol = ?, date = ?, edited_json = ?, removed = 0 WHERE id = ?')
    .run(...values, id);
  return readRow(database, id);
}

/** An imported row is only marked, so that importing its file again does not bring it back. */
export function removeRow(database: Database, id: number): void {
  const isTyped = readRow(database, id).origin === 'typed';
  database
    .prepare(
      `${isTyped ? 'DELETE FROM portfolio_rows' : 'UPDATE portfolio_rows SET removed = 1'} WHERE id = ?`,
    )
    .run(id);
}

export function restoreRow(database: Database, id: number): void {
  if (readRow(database, id).origin === 'typed')
    throw badInput(`Row ${id} came from no file; edit it instead.`);
  database
    .prepare(
      `UPDATE portfolio_rows SET edited_json = NULL, removed = 0, symbol = json ->> 'symbol',
         date = coalesce(json ->> 'date', json ->> 'acquired', json ->> 'asOf') WHERE id = ?`,
    )
    .run(id);
}

/** Every name that a row gives its account. */
export function accountNames(database: Database): string[] {
  return database
    .prepare<[], string>(
      `SELECT DISTINCT coalesce(edited_json, json) ->> 'account' FROM portfolio_rows WHERE kind != 'skipped'`,
    )
    .pluck()
    .all();
}

/** An order of a harvest plan, as it was filled. */
export interface PlannedSale {
  key: string;
  /** For a message. */
  name: string;
  entry: Entry & { type: 'sell' };
}

/** The keys of the orders that are stored. An edit stands beside a row's first text, so it keeps the key. */
export function recordedOrders(database: Database): Set<string> {
  const query = `SELECT json ->> 'order' FROM portfolio_rows WHERE key IS NULL AND json ->> 'order' NOT NULL`;
  return new Set(database.prepare<[], string>(query).pluck().all());
}

/** Call it within a write transaction. It adds those that are not yet stored, as typed rows. */
export function addPlannedSales(database: Database, sales: PlannedSale[]): StoredRow[] {
  const recorded = recordedOrders(database);
  const fresh = sales.filter(({ key }) => !recorded.has(key));
  const twin = database
    .prepare<[object], number>(
      `SELECT id FROM (SELECT id, coalesce(edited_json, json) AS now, json ->> 'order' AS order_key
         FROM portfolio_rows WHERE key IS NULL AND date = @date AND symbol = @symbol)
       WHERE now ->> 'type' = 'sell' AND now ->> 'account' = @account
         AND CAST(now ->> 'quantity' AS REAL) = CAST(@quantity AS REAL)
         AND coalesce(now ->> 'lotDate', @lotDate) IS @lotDate
         AND coalesce(order_key, '') NOT IN (SELECT value FROM json_each(@keys))`,
    )
    .pluck();
  const keys = JSON.stringify(sales.map(({ key }) => key));
  for (const { name, entry } of fresh) {
    const id = twin.get({ lotDate: null, ...entry, keys });
    if (id !== undefined)
      throw badInput(
        `${name}: row ${id} already has this sale. Give the order a quantity of 0 to leave it out.`,
      );
  }
  return fresh.map(({ key, entry }) => {
    const item = { ...entry, order: key };
    return saveRow(database, { id: null, kind: 'entry', item });
  });
}
