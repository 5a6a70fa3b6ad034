import { badInput } from '../../../shared/errors';
import type { Problem } from '../../../shared/portfolio/book';
import type { Entry } from '../../../shared/portfolio/ledger';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import type { StoredRow } from '../../../shared/portfolio/views';
import { reconcile, type Reconciled } from '../../portfolio/reconcile/reconcile';
import { sizeOfAll } from '../../portfolio/reconcile/repeats';
import { readRecords } from '../../portfolio/store/read-records';
import type { EntryRecord, Records } from '../../portfolio/store/records';
import { addPlannedSales, type PlannedSale } from '../../portfolio/store/rows';
import type { Database } from '../../store/database';
import type { JobTools } from '../portfolio/job';

export interface SalesRequest {
  sales: PlannedSale[];
  profile: TaxProfile;
  /** The day of the plan. */
  since: string;
}

const NOT_HELD: Problem['kind'][] = ['no-purchase', 'lot-not-found'];

/** The portfolio as it would be with the sales. Nothing is stored. */
function recordsWith(sales: PlannedSale[], database: Database): Records {
  // The rows are read before the lock is taken, because a large portfolio takes long to read.
  const records = readRecords(database);
  database.exec('BEGIN IMMEDIATE');
  try {
    const added = addPlannedSales(database, sales).map(({ id, item }) => ({
      id,
      entry: item as Entry,
      file: null,
    }));
    return { ...records, entries: [...records.entries, ...added] };
  } finally {
    database.exec('ROLLBACK');
  }
}

/** A file that was imported since the plan may have a sale already, on another day or at another price than was given. */
function refuseImportedTwins({ sales, since }: SalesRequest, { entries }: Records): void {
  const recent = entries.filter(({ entry }) => entry.type === 'sell' && entry.date >= since);
  const unmatched = new Set(recent.map(({ entry, file }) => !file && 'order' in entry && entry.order));
  const fresh = sales.filter(({ key }) => unmatched.has(key));
  for (const { name, entry: sale } of fresh) {
    const isAlike = ({ entry }: Pick<EntryRecord, 'entry'>): boolean =>
      entry.symbol === sale.symbol && entry.account === sale.account;
    const sizes = [sale.quantity, sizeOfAll(fresh.filter(isAlike))];
    const imported = recent.filter((row) => row.file && isAlike(row));
    for (const [date, fills] of Map.groupBy(imported, ({ entry }) => entry.date)) {
      if (!sizes.some((size) => sizeOfAll(fills).eq(size))) continue;
      throw badInput(
        `${name}: ${fills[0]?.file?.name} already has a sale of ${sizeOfAll(fills).toFixed()} on ${date}. Give that day and its price to name its lots, or a quantity of 0 to leave the order out.`,
      );
    }
  }
}

const notHeld = ({ book }: Reconciled): Problem[] =>
  book.problems.filter(({ kind }) => NOT_HELD.includes(kind));

/** All or none. The whole history is matched with and without them, since an import may hold these very sales. */
export async function recordSales(request: SalesRequest, tools: JobTools): Promise<StoredRow[]> {
  const [{ sales, profile }, { database }] = [request, tools];
  const tried = await reconcile(recordsWith(sales, database), { ...tools, profile });
  refuseImportedTwins(request, tried.records);
  const after = notHeld(tried);
  const before =
    after.length > 0 ? notHeld(await reconcile(readRecords(database), { ...tools, profile })) : [];
  const caused = after.find(
    ({ kind, symbol, account, count }) =>
      !before.some(
        (old) => old.kind === kind && old.symbol === symbol && old.account === account && old.count >= count,
      ),
  );
  if (caused) {
    const { symbol, account, kind } = caused;
    throw badInput(
      `${account} no longer holds that many ${symbol}${kind === 'lot-not-found' ? ' in the lot that the plan names' : ''}, so nothing was recorded. Correct the quantity, or debate the portfolio again.`,
    );
  }
  return database.transaction(() => addPlannedSales(database, sales)).immediate();
}
