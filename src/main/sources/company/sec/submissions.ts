import { z } from 'zod';
import { DAY_MS, HOUR_MS } from '../../../../shared/time';
import type { Message } from '../../../../shared/message';
import { knownFrom } from '../../../analysis/fundamentals/filings';
import { SourceFailure } from '../../web/failure';
import { jsonOf, type Found } from '../../web/web';
import { SEC_DATA, isoDay, type Filer } from './edgar';

export interface FormEntry {
  filedOn: number;
  /** Under the company's folder in the archive. */
  path: string;
}

/** An older list would pass off a lack of news as a lack of trades. */
const CURRENT_FOR_MS = 4 * DAY_MS;

const pageSchema = z
  .object({
    accessionNumber: z.array(z.string()),
    filingDate: z.array(isoDay),
    form: z.array(z.string()),
    primaryDocument: z.array(z.string()),
  })
  .transform((page) =>
    page.filingDate.flatMap((filedOn, at): FormEntry | [] => {
      if (page.form[at] !== '4' && page.form[at] !== '4/A') return [];
      const folder = page.accessionNumber[at]?.replace(/\D/g, '');
      // The folder in the listed name asks for a web page in place of the XML.
      const file = page.primaryDocument[at]?.split('/').at(-1) ?? '';
      return { filedOn, path: `${folder}/${encodeURIComponent(file)}` };
    }),
  );

/** The pages that hold the filings before the newest thousand. */
export const olderPagesSchema = z
  .array(z.object({ name: z.string().regex(/^[\w-]+\.json$/), filingFrom: isoDay, filingTo: isoDay }))
  .default([]);

const indexSchema = z
  .object({ filings: z.object({ recent: pageSchema, files: olderPagesSchema }) })
  .transform(({ filings }) => filings);

export async function askSubmissions<T>(filer: Filer, name: string, schema: z.ZodType<T>): Promise<T> {
  const response = await filer.get('data', `/submissions/${name}`);
  if (!response) throw new SourceFailure('has no list of filings for this company');
  return jsonOf(response, schema);
}

function loadList<T>(filer: Filer, name: string, schema: z.ZodType<T>, asOfMs: number): Promise<Found<T>> {
  return filer.web.load({
    service: SEC_DATA,
    key: `sec:submissions:${name}`,
    freshForMs: filer.web.freshFor(asOfMs, 6 * HOUR_MS),
    fetch: () => askSubmissions(filer, name, schema),
  });
}

/** The Forms 4 filed from `fromMs` and known at the as-of time, newest first. */
export async function listForms4(
  filer: Filer,
  fromMs: number,
  asOfMs: number,
): Promise<{ value: FormEntry[] } | { missing: Message }> {
  const index = await loadList(filer, `CIK${filer.cik}.json`, indexSchema, asOfMs);
  if ('missing' in index) return index;
  if (index.stale && asOfMs - index.fetchedAt > CURRENT_FOR_MS) return { missing: index.stale };
  const older = index.value.files.filter((page) => page.filingTo >= fromMs && page.filingFrom <= asOfMs);
  const entries = [...index.value.recent];
  for (const page of await Promise.all(older.map(({ name }) => loadList(filer, name, pageSchema, asOfMs)))) {
    if ('missing' in page) return page;
    entries.push(...page.value);
  }
  const known = entries.filter(({ filedOn }) => filedOn >= fromMs && knownFrom(filedOn) <= asOfMs);
  return { value: known.sort((a, b) => b.filedOn - a.filedOn) };
}
