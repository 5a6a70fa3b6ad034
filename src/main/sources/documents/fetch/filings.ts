import type { DocumentKind } from '../../../../shared/documents/document';
import { MAX_FILE_BYTES } from '../../../../shared/file-size';
import type { Instrument } from '../../../../shared/market';
import type { Message } from '../../../../shared/message';
import { isoDate } from '../../../../shared/time';
import { knownFrom } from '../../../analysis/fundamentals/filings';
import { isUsListing } from '../../company/listing';
import { SEC_FILES, findFiler, type Filer } from '../../company/sec/edgar';
import type { Services } from '../../services';
import { SourceFailure, throttled, tooLarge } from '../../web/failure';
import { textOf, type Found } from '../../web/web';
import { isSecRefusal } from '../read/refusals';
import type { FilingIndex } from './filing-index';
import { ANNUAL_FORMS, loadEntries, reportsResults, worthReading, type FilingEntry } from './filing-list';

/** One document of a filing: the form itself, or an exhibit such as an earnings release. */
export interface Filing {
  /** Its address, which never changes, and so is its key. */
  url: string;
  /** The file's name, for `readDocument`. */
  name: string;
  /** `10-K`, or `8-K EX-99.1`. */
  form: string;
  /** By its form, which is surer than what a reader makes of it. */
  kind: DocumentKind;
  /** For a document that has none of its own. */
  title: string;
  knownAtMs: number;
  /** Fails only with a `SourceFailure`. */
  fetch(): Promise<Uint8Array>;
}

const MOST_EXHIBITS = 2;
/** An 8-K with only these items just points at its exhibits. */
const POINTING_ITEMS = ['2.02', '7.01', '9.01'];

const folderOf = ({ cik }: Filer): string => `/Archives/edgar/data/${Number(cik)}`;

async function download(filer: Filer, path: string): Promise<Buffer> {
  const response = await filer.get('www', path);
  if (!response) throw new SourceFailure('does not have a filing that it lists');
  if (!response.ok) await textOf(response);
  const bytes = Buffer.from(await response.arrayBuffer());
  if (bytes.length > MAX_FILE_BYTES) throw tooLarge(MAX_FILE_BYTES);
  if (isSecRefusal(bytes.toString('latin1', 0, 3000))) throw throttled();
  return bytes;
}

function loadIndex(filer: Filer, { accession }: FilingEntry): Promise<Found<FilingIndex>> {
  return filer.web.load({
    service: SEC_FILES,
    key: `sec:filing-index:${accession}`,
    freshForMs: Infinity,
    async fetch() {
      const page = await download(filer, `${folderOf(filer)}/${accession}-index.html`);
      return (await import('./filing-index')).readFilingIndex(page.toString());
    },
  });
}

function kindOf(entry: FilingEntry, isExhibit: boolean): DocumentKind {
  if (ANNUAL_FORMS.includes(entry.form)) return 'annual-report';
  if (entry.form === '10-Q') return 'quarterly-report';
  return isExhibit && reportsResults(entry) ? 'release' : 'current-report';
}

function documentsOf(
  filer: Filer,
  symbol: string,
  entry: FilingEntry,
  { acceptedMs, documents }: FilingIndex,
): Filing[] {
  // An exhibit may be filed twice, as a page and as a PDF.
  const exhibits = documents
    .filter(
      ({ type }, at) =>
        /^EX-99(?:\.\d+)?$/.test(type) && documents.findIndex((other) => other.type === type) === at,
    )
    .slice(0, entry.form === '10-K' || entry.form === '10-Q' || entry.form === '20-F' ? 0 : MOST_EXHIBITS);
  const onlyPoints =
    entry.form === '8-K' && exhibits.length > 0 && entry.items.every((item) => POINTING_ITEMS.includes(item));
  const main = onlyPoints ? [] : documents.filter(({ type }) => type === entry.form).slice(0, 1);
  return [...main, ...exhibits].map(({ type, file }) => {
    const path = `${folderOf(filer)}/${entry.accession.replaceAll('-', '')}/${file}`;
    const form = type === entry.form ? type : `${entry.form} ${type}`;
    return {
      url: `https://www.sec.gov${path}`,
      name: file,
      form,
      kind: kindOf(entry, type !== entry.form),
      title: `${symbol} ${form}, filed ${isoDate(entry.filedOn)}`,
      knownAtMs: acceptedMs,
      fetch: () => download(filer, path),
    };
  });
}

/**
 * The documents that the SEC had accepted by the as-of time, newest first: the last two annual reports, the quarterly
 * reports since, and recent current reports with their releases. `missing` says in whole sentences why any are left out.
 */
export async function listFilings(
  { symbol, assetClass, currency }: Pick<Instrument, 'symbol' | 'assetClass' | 'currency'>,
  asOfMs: number,
  services: Services,
): Promise<{ filings: Filing[]; missing: Message[] }> {
  if (assetClass === 'crypto' || !isUsListing(symbol, currency)) return { filings: [], missing: [] };
  const filer = await findFiler(services, symbol);
  if ('missing' in filer) return { filings: [], missing: [filer.missing] };
  const { entries, missing } = await loadEntries(filer, asOfMs);

  // One filed on the as-of day must not take the place of an older one unless it had been accepted.
  const areKnown = await Promise.all(
    entries.map(async (entry) => {
      if (knownFrom(entry.filedOn) <= asOfMs) return true;
      const index = await loadIndex(filer, entry);
      if ('missing' in index) missing.push(index.missing);
      return 'value' in index && index.value.acceptedMs <= asOfMs;
    }),
  );
  const chosen = worthReading(
    entries.filter((_, at) => areKnown[at]),
    asOfMs,
  );
  const listed = await Promise.all(
    chosen.map(async (entry) => {
      const index = await loadIndex(filer, entry);
      if ('value' in index) return documentsOf(filer, symbol, entry, index.value);
      missing.push(index.missing);
      return [];
    }),
  );
  return {
    filings: listed.flat().filter(({ knownAtMs }) => knownAtMs <= asOfMs),
    missing: [...new Map(missing.map((why) => [JSON.stringify(why), why])).values()],
  };
}
