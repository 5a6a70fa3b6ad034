import { z } from 'zod';
import { DAY_MS } from '../../../../shared/time';
import type { Services } from '../../services';
import { SourceFailure } from '../../web/failure';
import type { Found } from '../../web/web';
import { SEC_DATA, findFiler, isoDay, type Filer } from './edgar';
import { askSubmissions, olderPagesSchema } from './submissions';

/** What the SEC's register says about which of a company's securities are listed. */
export interface ListedShare {
  /** Only a company that is incorporated elsewhere can be listed through depositary receipts. */
  isIncorporatedInUs: boolean;
  /** The day on which depositary receipts for its shares were first registered, if they ever were. */
  receiptsFrom: number | null;
  /** The first of its symbols. The others may be share classes, preferred shares, notes or warrants. */
  mainSymbol: string | null;
}

/** The SEC codes a state in two letters and another country with a digit. `X1` is federal, and `XX` unknown. */
const US_CODE = /^(?:(?!XX)[A-Z]{2}|X1)$/;
/** Form F-6 registers depositary receipts, and is listed under the company whose shares they stand for. */
const RECEIPT_FORM = /^F-6/;
/** As many as can be asked for at once within the SEC's rate. */
const MOST_OLDER_PAGES = 9;

const receiptDays = z
  .object({ filingDate: z.array(isoDay), form: z.array(z.string()) })
  .transform(({ filingDate, form }) => filingDate.filter((_day, at) => RECEIPT_FORM.test(form[at] ?? '')));

const registerSchema = z.object({
  stateOfIncorporation: z.string().catch(''),
  tickers: z.array(z.string()).catch([]),
  filings: z.object({ recent: receiptDays, files: olderPagesSchema }),
});

async function askListedShare(filer: Filer): Promise<ListedShare> {
  const { stateOfIncorporation, tickers, filings } = await askSubmissions(
    filer,
    `CIK${filer.cik}.json`,
    registerSchema,
  );
  const isIncorporatedInUs = US_CODE.test(stateOfIncorporation);
  const pages = isIncorporatedInUs ? [] : filings.files;
  if (pages.length > MOST_OLDER_PAGES) {
    throw new SourceFailure('lists too many filings of this company to search them for depositary receipts');
  }
  const older = await Promise.all(pages.map(({ name }) => askSubmissions(filer, name, receiptDays)));
  const days = [...filings.recent, ...older.flat()];
  return {
    isIncorporatedInUs,
    receiptsFrom: days.length > 0 ? Math.min(...days) : null,
    mainSymbol: tickers[0] ?? null,
  };
}

export async function loadListedShare(
  services: Services,
  symbol: string,
  asOfMs: number,
): Promise<Found<ListedShare>> {
  const filer = await findFiler(services, symbol);
  if ('missing' in filer) return filer;
  return filer.web.load({
    service: SEC_DATA,
    key: `sec:listed-share:${filer.cik}`,
    freshForMs: filer.web.freshFor(asOfMs, 7 * DAY_MS),
    fetch: () => askListedShare(filer),
  });
}

export const hasReceipts = ({ receiptsFrom }: ListedShare, asOfMs: number): boolean =>
  receiptsFrom !== null && receiptsFrom <= asOfMs;
