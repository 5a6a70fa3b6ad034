import type { DocumentKind, LibraryDocument } from '../../../shared/documents/document';
import type { Dossier } from '../../../shared/dossier/dossier';
import { DAY_MS } from '../../../shared/time';
import type { OpenedDocument } from './opened-document';
import { hasOutlookSection } from './outlook';
import { givesResults } from './results';

/** Older results than this have been overtaken by ones that the library lacks, and must not pass for the latest. */
const QUARTER_DAYS = 115;
const YEAR_DAYS = 400;
/** A release, its call and its filing come within this long of each other. */
const SAME_RESULTS_DAYS = 45;

export const isOutdated = ({ knownAt }: LibraryDocument, asOfMs: number): boolean =>
  asOfMs - Date.parse(knownAt) > YEAR_DAYS * DAY_MS;

const OF_RESULTS: readonly DocumentKind[] = ['annual-report', 'quarterly-report', 'release', 'transcript'];

/** Whether the debate has a report, a release or a call of the last quarter. */
export const hasLatestResults = ({ reading, asOf }: Pick<Dossier, 'reading' | 'asOf'>): boolean =>
  (reading?.documents ?? []).some(
    ({ kind, knownAt }) =>
      OF_RESULTS.includes(kind) && Date.parse(asOf) - Date.parse(knownAt) <= QUARTER_DAYS * DAY_MS,
  );

const namesOutlook = ({ title }: LibraryDocument): boolean => /\b(?:guidance|outlook)\b/i.test(title);

export interface LatestReports {
  /** The last quarter's release and call, in that order. */
  results: OpenedDocument[];
  /** The company has spoken of its outlook again since those results. */
  isOutlookOvertaken: boolean;
  /** The newest document since then that is about the outlook and gives no results. */
  update: OpenedDocument | undefined;
  /** The release and call of the quarter before. */
  before: OpenedDocument[];
  /** The last quarter's 10-Q or 10-K. */
  filing: OpenedDocument | undefined;
  /** The last annual report and the one before it, if there are both. */
  annual: [OpenedDocument, OpenedDocument] | null;
}

/** `documents` are newest first. Only those that are wanted are opened. */
export async function latestReports(
  documents: readonly LibraryDocument[],
  asOfMs: number,
  open: (document: LibraryDocument) => Promise<OpenedDocument>,
): Promise<LatestReports> {
  const age = ({ knownAt }: LibraryDocument): number => (asOfMs - Date.parse(knownAt)) / DAY_MS;
  const aged = (kinds: readonly DocumentKind[], from: number, to: number): LibraryDocument[] =>
    documents.filter(
      (document) => kinds.includes(document.kind) && age(document) >= from && age(document) <= to,
    );
  const resultsAged = async (from: number, to: number): Promise<OpenedDocument[]> => {
    const found: OpenedDocument[] = [];
    for (const document of aged(['release', 'current-report', 'transcript'], from, to)) {
      if (found[0] && age(document) - age(found[0]) > SAME_RESULTS_DAYS) break;
      const opened = await open(document);
      if (givesResults(opened)) found.push(opened);
    }
    return found.sort((a, b) => Number(a.kind === 'transcript') - Number(b.kind === 'transcript'));
  };

  const [filing] = aged(['annual-report', 'quarterly-report'], 0, QUARTER_DAYS);
  const results = await resultsAged(0, Math.min(QUARTER_DAYS, filing ? age(filing) + 60 : Infinity));
  const [last] = results;
  const [annual] = aged(['annual-report'], 0, YEAR_DAYS);
  const [earlier] = annual ? aged(['annual-report'], age(annual) + 300, age(annual) + YEAR_DAYS + 30) : [];
  const isOvertaken = filing && last && age(filing) - age(last) > SAME_RESULTS_DAYS / 3;
  const sinceDays = Math.min(QUARTER_DAYS, ...[last, filing].flatMap((one) => (one ? age(one) : [])));
  const notices = (days: number): LibraryDocument[] =>
    aged(['release', 'current-report', 'other'], 0, days).filter(
      ({ id }) => !results.some((one) => one.id === id),
    );
  let update: OpenedDocument | undefined;
  for (const document of notices(sinceDays).filter((one) => one.kind === 'release' || namesOutlook(one))) {
    const opened = await open(document);
    if (!namesOutlook(document) && !hasOutlookSection(opened)) continue;
    update = opened;
    break;
  }
  const latestFiling = filing && !isOvertaken ? await open(filing) : undefined;
  const openOnce = async (document: LibraryDocument): Promise<OpenedDocument> =>
    document.id === latestFiling?.id ? latestFiling : open(document);
  return {
    results,
    isOutlookOvertaken: update !== undefined || notices(last ? age(last) : 0).some(namesOutlook),
    update,
    before: last ? await resultsAged(age(last) + SAME_RESULTS_DAYS, age(last) + QUARTER_DAYS + 15) : [],
    filing: latestFiling,
    annual: annual && earlier ? [await openOnce(annual), await open(earlier)] : null,
  };
}
