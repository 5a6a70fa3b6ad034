import type { GivenFile } from '../../../shared/portfolio/imports';
import type { Book } from '../../../shared/portfolio/book';
import type { SkippedRow } from '../../../shared/portfolio/broker-file';
import { profileFromFlag, type TaxProfile } from '../../../shared/portfolio/tax-profile';
import type { PortfolioView } from '../../../shared/portfolio/views';
import { foreignWarning } from '../../portfolio/reconcile/foreign';
import { cautionsOn, positionsOf, totalsOf } from '../../portfolio/reconcile/positions';
import { reconcile } from '../../portfolio/reconcile/reconcile';
import { listImports } from '../../portfolio/store/imports';
import { readRecords } from '../../portfolio/store/read-records';
import { recordsOfGiven } from './import-files';
import type { JobTools } from './job';

/** First in, first out, in the currency of most trades: enough to show holdings before a profile is chosen. */
export const NO_TAX = profileFromFlag('flat:0');

export async function viewOf(
  profile: TaxProfile | null,
  tools: JobTools,
): Promise<Omit<PortfolioView, 'offline'>> {
  const { database, today, progress } = tools;
  progress('Reading the portfolio');
  const reconciled = await reconcile(readRecords(database), { ...tools, profile: profile ?? NO_TAX });
  const { records, book, mends, accounts } = reconciled;
  const positions = positionsOf(reconciled, today);
  return {
    today,
    country: profile?.country ?? null,
    currency: book.currency,
    positions,
    totals: totalsOf(positions),
    cautions: cautionsOn(
      positions.map(({ symbol }) => symbol),
      reconciled,
    ),
    mends,
    notHandled: records.skipped.map(({ row }) => row).filter(({ kind }) => kind === 'not-handled'),
    accounts,
    imports: listImports(database),
    notes: records.notes,
  };
}

export interface FileLots extends Omit<Book, 'problems'> {
  layout: string;
  /** The rows that are to mend or not handled. */
  skipped: SkippedRow[];
}

export async function lotsOfFile(
  { file, profile }: { file: GivenFile; profile: TaxProfile },
  tools: JobTools,
): Promise<FileLots> {
  const { records, warnings } = await recordsOfGiven(file, tools);
  const { book, mends, foreign } = await reconcile(records, { ...tools, profile });
  const { currency, lots, sales, holdings } = book;
  return {
    layout: records.files[0]?.layout ?? '',
    currency,
    lots,
    sales,
    holdings,
    // The file's own warnings name the rows to mend.
    warnings: [
      ...warnings,
      ...mends.filter(({ kind }) => kind !== 'row').map(({ message }) => message),
      ...foreignWarning(foreign),
    ],
    skipped: records.skipped.map(({ row }) => row),
  };
}
