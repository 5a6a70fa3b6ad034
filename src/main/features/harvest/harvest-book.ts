import { knownTotal } from '../../../shared/decimal';
import { badInput } from '../../../shared/errors';
import { unconfirmedKinds } from '../../../shared/portfolio/accounts';
import type { HarvestBook } from '../../../shared/portfolio/harvest-book';
import type { GivenFile } from '../../../shared/portfolio/imports';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import { buildHarvestBook, type Exclusion, type HarvestInput } from '../../debate/harvest/plan/book';
import { FOREIGN_SHARE } from '../../portfolio/reconcile/foreign';
import { cautionsOn } from '../../portfolio/reconcile/positions';
import { keptOut, reconcile, type Reconciled } from '../../portfolio/reconcile/reconcile';
import { readRecords } from '../../portfolio/store/read-records';
import type { HoldingRecord } from '../../portfolio/store/records';
import { recordsOfGiven } from '../portfolio/import-files';
import type { JobTools } from '../portfolio/job';

export interface BookRequest {
  profile: TaxProfile;
  /** Read in place of the stored portfolio. */
  file?: GivenFile | undefined;
  /** A holding review: this symbol alone, whether or not it stands at a loss. */
  only?: string | undefined;
}

export interface PreparedBook {
  book: HarvestBook;
  /** By symbol: Yahoo's spelling of a share, or a coin's code. A symbol with no known market is absent. */
  listings: Record<string, string>;
}

/** What the last file that gave a symbol's loss or saving claimed. */
function claims(holdings: HoldingRecord[]): HarvestInput['stated'] {
  const claiming = holdings.filter(({ holding }) => holding.stated);
  return Object.fromEntries(
    [...Map.groupBy(claiming, ({ holding }) => holding.symbol)].map(([symbol, rows]) => {
      const lastFile = Math.max(...rows.map(({ file }) => file.id));
      const stated = rows.filter(({ file }) => file.id === lastFile).map(({ holding }) => holding.stated);
      const sum = (field: 'loss' | 'saving'): string | null =>
        knownTotal(stated.map((claim) => claim?.[field] ?? null))?.toFixed() ?? null;
      return [symbol, { loss: sum('loss'), saving: sum('saving') }];
    }),
  );
}

function exclusions(reconciled: Reconciled): [string, Exclusion][] {
  const { problems } = reconciled.book;
  return [...keptOut(reconciled)].map(([symbol, { kind, message, ...mend }]) => {
    const isOnOwnLots = mend.symbol === symbol && problems.some((problem) => problem.kind === kind);
    return [symbol, isOnOwnLots ? { message } : message];
  });
}

export async function harvestBookOf(
  { profile, file, only, nowMs }: BookRequest & { nowMs: number },
  tools: JobTools,
): Promise<PreparedBook> {
  const given = file && (await recordsOfGiven(file, tools));
  const records = given?.records ?? readRecords(tools.database);
  if (!file && records.entries.length + records.holdings.length === 0) {
    throw badInput("The portfolio is empty; import a broker's file first, or name one.");
  }
  const reconciled = await reconcile(records, { ...tools, profile });
  const { entries, accounts, prices, listings, mends, foreign } = reconciled;
  const held = new Set(reconciled.book.holdings.map(({ symbol }) => symbol));
  const abroad = foreign.filter((symbol) => held.has(symbol)).map((symbol) => [symbol, FOREIGN_SHARE]);
  const quotes = [...prices].flatMap(([symbol, found]) =>
    'price' in found ? [[symbol, { price: found.price, date: found.date, source: found.source }]] : [],
  );
  tools.progress('Working out the tax');
  const book = buildHarvestBook({
    entries,
    accounts,
    profile,
    only,
    today: tools.today,
    nowMs,
    prices: Object.fromEntries(quotes),
    excluded: Object.fromEntries([...exclusions(reconciled), ...abroad]),
    foreign,
    stated: claims(records.holdings),
  });
  const warnings = [
    ...book.warnings,
    // Nobody has seen a preview of a file that is not imported.
    ...(given?.warnings ?? []),
    ...mends.filter(({ symbol, dismissed }) => symbol === null && !dismissed).map(({ message }) => message),
    ...cautionsOn(
      book.positions.map(({ symbol }) => symbol),
      reconciled,
    ),
  ];
  return {
    book: {
      ...book,
      ...(file && { file: file.name }),
      warnings,
      assumptions: [...book.assumptions, ...unconfirmedKinds(accounts)],
    },
    listings: Object.fromEntries(
      listings.flatMap(({ symbol, listing }) => (listing ? [[symbol, listing]] : [])),
    ),
  };
}
