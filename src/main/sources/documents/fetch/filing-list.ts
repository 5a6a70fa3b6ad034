import { z } from 'zod';
import type { Message } from '../../../../shared/message';
import { DAY_MS, HOUR_MS } from '../../../../shared/time';
import { knownFrom } from '../../../analysis/fundamentals/filings';
import { SEC_DATA, isoDay, type Filer } from '../../company/sec/edgar';
import { askSubmissions, olderPagesSchema } from '../../company/sec/submissions';
import type { Found } from '../../web/web';

export interface FilingEntry {
  accession: string;
  form: string;
  filedOn: number;
  /** It was not accepted before this. */
  earliestMs: number;
  /** An 8-K's subjects: `2.02`. */
  items: string[];
}

export const ANNUAL_FORMS = ['10-K', '20-F', '40-F'];
const FORMS = [...ANNUAL_FORMS, '10-Q', '8-K', '6-K'];
const RESULTS_ITEM = '2.02';
/** Two quarters, with room for a company that also reports its deliveries or sales between them. */
const RESULTS_SPAN_MS = 190 * DAY_MS;
const NEWS_SPAN_MS = 90 * DAY_MS;
const TWO_REPORTS_SPAN_MS = 800 * DAY_MS;
/** A bank fills a page of the list each month with its notes. */
const MOST_OLDER_PAGES = 4;

const pageSchema = z
  .object({
    accessionNumber: z.array(z.string().regex(/^[\d-]+$/)),
    filingDate: z.array(isoDay),
    form: z.array(z.string()),
    acceptanceDateTime: z.array(z.string()).default([]),
    items: z.array(z.string().nullable()).default([]),
  })
  .transform((page) =>
    page.filingDate.flatMap((filedOn, at): FilingEntry | [] => {
      const [accession, form = ''] = [page.accessionNumber[at], page.form[at]];
      if (!accession || !FORMS.includes(form)) return [];
      // The feed marks every time as UTC, though some are New York's, and so later.
      const earliestMs = Date.parse(page.acceptanceDateTime[at] ?? '') || filedOn;
      return { accession, form, filedOn, earliestMs, items: page.items[at]?.split(',') ?? [] };
    }),
  );

const indexSchema = z
  .object({ filings: z.object({ recent: pageSchema, files: olderPagesSchema }) })
  .transform(({ filings }) => filings);

export const reportsResults = ({ items }: FilingEntry): boolean => items.includes(RESULTS_ITEM);

function loadPage<T>(filer: Filer, name: string, schema: z.ZodType<T>, asOfMs: number): Promise<Found<T>> {
  return filer.web.load({
    service: SEC_DATA,
    key: `sec:reports:${name}`,
    // A release matters most in its first hour.
    freshForMs: filer.web.freshFor(asOfMs, HOUR_MS / 6),
    fetch: () => askSubmissions(filer, name, schema),
  });
}

/** The reports that may have been accepted by the as-of time, newest first, and why any are not listed. */
export async function loadEntries(
  filer: Filer,
  asOfMs: number,
): Promise<{ entries: FilingEntry[]; missing: Message[] }> {
  const index = await loadPage(filer, `CIK${filer.cik}.json`, indexSchema, asOfMs);
  if ('missing' in index) return { entries: [], missing: [index.missing] };
  const entries = [...index.value.recent];
  const missing = index.stale ? [index.stale] : [];
  const older = index.value.files
    .filter(({ filingFrom, filingTo }) => filingFrom <= asOfMs && filingTo >= asOfMs - TWO_REPORTS_SPAN_MS)
    .sort((a, b) => b.filingTo - a.filingTo);
  for (const { name } of older.slice(0, MOST_OLDER_PAGES)) {
    if (
      entries.filter(({ form, filedOn }) => ANNUAL_FORMS.includes(form) && knownFrom(filedOn) <= asOfMs)
        .length >= 2
    )
      break;
    const page = await loadPage(filer, name, pageSchema, asOfMs);
    if ('missing' in page) missing.push(page.missing);
    else entries.push(...page.value);
  }
  const known = entries.filter(({ earliestMs }) => earliestMs <= asOfMs);
  return { entries: known.sort((a, b) => b.earliestMs - a.earliestMs), missing };
}

/** Of the filings that are known, newest first, those that a debate reads. */
export function worthReading(known: readonly FilingEntry[], asOfMs: number): FilingEntry[] {
  const ofForm = (...forms: string[]): FilingEntry[] => known.filter(({ form }) => forms.includes(form));
  const annual = ofForm(...ANNUAL_FORMS).slice(0, 2);
  const results = ofForm('8-K').filter(reportsResults);
  const chosen = new Set([
    ...annual,
    ...ofForm('10-Q')
      .filter(({ filedOn }) => filedOn > (annual[0]?.filedOn ?? 0))
      .slice(0, 3),
    ...results
      .filter(({ filedOn }, at) => at < 2 || filedOn >= (results[0]?.filedOn ?? 0) - RESULTS_SPAN_MS)
      .slice(0, 6),
    ...ofForm('8-K')
      .filter((entry) => !reportsResults(entry) && entry.filedOn >= asOfMs - NEWS_SPAN_MS)
      .slice(0, 4),
    ...ofForm('6-K')
      .filter(({ filedOn }) => filedOn >= asOfMs - RESULTS_SPAN_MS)
      .slice(0, 8),
  ]);
  return known.filter((entry) => chosen.has(entry));
}
