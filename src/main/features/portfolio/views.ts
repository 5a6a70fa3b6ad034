import { badInput } from '../../../shared/errors';
import type { Book } from '../../../shared/portfolio/book';
import type { SkippedRow } from '../../../shared/portfolio/broker-file';
import type { GivenFile } from '../../../shared/portfolio/imports';
import type { Realised, RealisedYear, YearTotals, TaxForm } from '../../../shared/portfolio/realised';
import { NO_TAX, type TaxProfile } from '../../../shared/portfolio/tax-profile';
import type { PortfolioView } from '../../../shared/portfolio/views';
import { lossWindows } from '../../debate/harvest/plan/buy-back';
import { foreignWarning } from '../../portfolio/reconcile/foreign';
import { cautionsOn, positionsOf, totalsOf } from '../../portfolio/reconcile/positions';
import { keptOut, reconcile, type Reconciled } from '../../portfolio/reconcile/reconcile';
import { listImports } from '../../portfolio/store/imports';
import { readRecords } from '../../portfolio/store/read-records';
import { rulesFor } from '../../portfolio/tax/countries';
import { salesByYear, type SalesOfYear } from '../../portfolio/tax/realised';
import { taxForm } from '../export/tax-forms';
import { recordsOfGiven } from './import-files';
import type { JobTools } from './job';

/** First in, first out, in the currency of most trades: enough to show holdings before a profile is chosen. */

export interface ViewRequest {
  profile: TaxProfile | null;
  /** The day that `doNotBuy` is for, if not today. */
  buyingOn?: string | undefined;
  /** The window asks for these apart, since the sales grow with the history. */
  realised?: 'totals' | 'sales';
}

export interface FullView extends PortfolioView {
  realised?: YearTotals[] | RealisedYear[];
}

export interface YearRequest {
  profile: TaxProfile | null;
  /** Without it, the newest that has a sale. */
  year?: number | undefined;
}

function reconcileStored(profile: TaxProfile | null, tools: JobTools): Promise<Reconciled> {
  tools.progress('Reading the portfolio');
  return reconcile(readRecords(tools.database), { ...tools, profile: profile ?? NO_TAX });
}

const yearsOf = (reconciled: Reconciled, profile: TaxProfile | null): SalesOfYear[] =>
  salesByYear(reconciled.book.sales, rulesFor(profile ?? NO_TAX), keptOut(reconciled));

const listing = ({ totals, sales }: SalesOfYear): RealisedYear => ({ ...totals, sales });

export async function viewOf(
  { profile, buyingOn, realised }: ViewRequest,
  tools: JobTools,
): Promise<Omit<FullView, 'offline'>> {
  const { database, today } = tools;
  const reconciled = await reconcileStored(profile, tools);
  const { records, book, mends, accounts, repeatedRows } = reconciled;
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
    doNotBuy: lossWindows(rulesFor(profile ?? NO_TAX), book.sales, buyingOn ?? today),
    open: book.open,
    mends,
    notHandled: records.skipped.map(({ row }) => row).filter(({ kind }) => kind === 'not-handled'),
    accounts,
    repeatedRows,
    imports: listImports(database),
    notes: records.notes,
    ...(realised && {
      realised: yearsOf(reconciled, profile).map((year) =>
        realised === 'sales' ? listing(year) : year.totals,
      ),
    }),
  };
}

const chosenOf = (years: SalesOfYear[], year: number | undefined): SalesOfYear | undefined =>
  years.find(({ totals }) => totals.year === (year ?? totals.year));

export async function realisedOf({ profile, year }: YearRequest, tools: JobTools): Promise<Realised> {
  const reconciled = await reconcileStored(profile, tools);
  const years = yearsOf(reconciled, profile);
  const chosen = chosenOf(years, year);
  return {
    currency: reconciled.book.currency,
    years: years.map(({ totals }) => totals),
    chosen: chosen ? listing(chosen) : null,
  };
}

export async function realisedCsvOf({ profile, year }: YearRequest, tools: JobTools): Promise<TaxForm> {
  if (!profile) throw badInput('The form depends on the tax rules; choose them first.');
  const reconciled = await reconcileStored(profile, tools);
  const chosen = chosenOf(yearsOf(reconciled, profile), year);
  if (!chosen)
    throw badInput(
      `Nothing was sold${year === undefined ? '' : ` in the tax year that began in ${year}`}, so there is nothing to export.`,
    );
  return taxForm(profile.country, chosen, reconciled);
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
  const { currency, lots, sales, holdings, open } = book;
  return {
    layout: records.files[0]?.layout ?? '',
    currency,
    lots,
    sales,
    holdings,
    open,
    // The file's own warnings name the rows to mend.
    warnings: [
      ...warnings,
      ...mends.filter(({ kind }) => kind !== 'row').map(({ message }) => message),
      ...foreignWarning(foreign),
    ],
    skipped: records.skipped.map(({ row }) => row),
  };
}
