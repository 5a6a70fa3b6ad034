import type { Message } from '../../../../shared/message';
import type { InsiderForm } from '../../../analysis/ownership/insiders';
import type { Services } from '../../services';
import { textOf, type Found } from '../../web/web';
import { SEC_FILES, findFiler, type Filer } from './edgar';
import { readForm4, type Form4 } from './form-4';
import { hasReceipts, loadListedShare } from './listed-share';
import { listForms4, type FormEntry } from './submissions';

/** Each is a request, and a large company's insiders file hundreds in a quarter. */
const MOST_FORMS = 24;

export interface InsiderForms {
  /** In the order of filing. */
  forms: InsiderForm[];
  /** How many more were filed, but are past the limit or could not be read. */
  unread: number;
}

function loadForm(filer: Filer, { path }: FormEntry): Promise<Found<Form4 | null>> {
  return filer.web.load({
    service: SEC_FILES,
    key: `sec:form-4:${path}`,
    freshForMs: Infinity,
    async fetch() {
      const response = await filer.get('www', `/Archives/edgar/data/${Number(filer.cik)}/${path}`);
      return response && readForm4(await textOf(response));
    },
  });
}

export async function loadInsiderForms(
  services: Services,
  symbol: string,
  { fromMs, asOfMs }: { fromMs: number; asOfMs: number },
): Promise<InsiderForms | { missing: Message }> {
  const filer = await findFiler(services, symbol);
  if ('missing' in filer) return filer;
  const [listed, share] = await Promise.all([
    listForms4(filer, fromMs, asOfMs),
    loadListedShare(services, symbol, asOfMs),
  ]);
  if ('missing' in listed) return listed;
  if ('value' in share && hasReceipts(share.value, asOfMs)) {
    return {
      missing: "The company has depositary receipts, so a form may count shares but give a receipt's price.",
    };
  }

  const newest = listed.value.slice(0, MOST_FORMS).reverse();
  const loaded = await Promise.all(
    newest.map(async (entry) => ({ entry, found: await loadForm(filer, entry) })),
  );
  const read = loaded.flatMap(({ entry, found }) =>
    'missing' in found || !found.value ? [] : { ...found.value, filedOn: entry.filedOn },
  );
  // A company's list also holds the forms that it files as a holder of other companies.
  const forms = read.filter(({ issuer }) => issuer === Number(filer.cik));
  if (forms.length > 0) return { forms, unread: listed.value.length - read.length };
  const failure = loaded.map(({ found }) => found).find((found) => 'missing' in found);
  return failure ?? { missing: 'The SEC has no Form 4 from its insiders for those days.' };
}
