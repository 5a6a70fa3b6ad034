import type { Depth } from '../../../shared/debate/depth';
import { passageId } from '../../../shared/documents/citation';
import type { LibraryDocument } from '../../../shared/documents/document';
import type { Dossier } from '../../../shared/dossier/dossier';
import type { Candle } from '../../../shared/market';
import type { DocumentStore } from '../../sources/documents/store';
import { movesOf } from './large-moves';
import { isOutdated, latestReports, type LatestReports } from './latest-reports';
import { marginOf } from './margins';
import { newRisksOf } from './new-risks';
import { answersIn, subjectOf } from './on-question';
import {
  excerptsOf,
  isProse,
  linesOf,
  type Line,
  type Noticed,
  type OpenedDocument,
} from './opened-document';
import { outlookLines, outlookOf } from './outlook';
import { resultsOf, revenueLine } from './results';

const MOST_DOCUMENTS = 30;
const MOST_ARTICLES = 4;

/** The characters of passages that every seat is shown. In a deep debate the researchers add their own. */
const ROOM: Record<Depth, number> = { quick: 5000, standard: 13_000, deep: 5500 };

/** What an analyst looks up in any company's latest call and filing. */
const USUAL_SEARCHES = [
  'why gross margin changed and where it is heading',
  'demand, orders and supply next quarter',
  'tariffs, export controls, regulation and competition impact',
  'largest customers share of revenue',
  'share repurchases, dividends and free cash flow',
];

/** With no release to give the results, they are looked up in the filing. */
const RESULTS_SEARCHES = [
  'total revenue, operating income and net income',
  'net cash provided by operating activities',
];

function highlightsOf({ results, isOutlookOvertaken, update, before, filing }: LatestReports): Noticed[] {
  const first = <Found>(find: (document: OpenedDocument) => Found[]): Found[] =>
    results.map(find).find(({ length }) => length > 0) ?? [];
  const margin = [...results, ...(filing ? [filing] : [])].map(marginOf).find((found) => found !== null);
  return [
    ...(update ? outlookOf(update, null) : []),
    ...(isOutlookOvertaken ? [] : first((document) => outlookOf(document, margin?.percent ?? null))),
    ...(margin ? [margin] : []),
    ...first((document) => resultsOf(document, before[0])),
  ];
}

/** The opening of the results: the sentences from the revenue on, and the table that follows them. */
function openingOf(document: OpenedDocument): Line[][] {
  const rest = document.lines.slice((revenueLine(document)?.number ?? 1) - 1).slice(0, 30);
  const table = rest.find((line) => !isProse(line));
  return [
    rest.filter(isProse).slice(0, 5),
    rest.filter(({ heading }) => heading === table?.heading).slice(0, 8),
  ];
}

/** As many whole groups as there is room for, the first ones first. */
function fitted(must: readonly Line[], groups: readonly Line[][], room: number): Line[] {
  const keyOf = ({ document, number }: Line): string => `${document} ${number}`;
  const sizeOf = (lines: readonly Line[]): number =>
    lines.reduce((size, { text }) => size + text.length + 10, lines[0]?.heading?.length ?? 0);
  const kept = new Map(must.map((line) => [keyOf(line), line]));
  let left = room - sizeOf([...kept.values()]);
  for (const group of groups) {
    const fresh = group.filter((line) => !kept.has(keyOf(line)));
    if (sizeOf(fresh) > left) continue;
    left -= sizeOf(fresh);
    for (const line of fresh) kept.set(keyOf(line), line);
  }
  return [...kept.values()];
}

interface ReadingParts {
  store: DocumentStore;
  daily: readonly Candle[];
  depth: Depth;
  /** Awaited between documents, each of which takes some milliseconds to open. */
  pause?: (() => Promise<void>) | undefined;
}

/** The dossier with what code finds in the library, as it stood at the as-of time. */
export async function withReading(
  dossier: Dossier,
  { store, daily, depth, pause }: ReadingParts,
): Promise<Dossier> {
  const asOfMs = Date.parse(dossier.asOf);
  const known = store.list(dossier.symbol, asOfMs);
  const articles = known.filter(({ kind }) => kind === 'article').slice(0, MOST_ARTICLES * 2);
  const documents = known
    .filter((one) => one.kind !== 'article' || articles.includes(one))
    .slice(0, MOST_DOCUMENTS);
  const open = async (document: LibraryDocument): Promise<OpenedDocument> => {
    await pause?.();
    return { ...document, lines: linesOf(store.read(document.id, 1, Number.MAX_SAFE_INTEGER)) };
  };
  const search = async (
    among: readonly LibraryDocument[],
    query: string,
    limit: number,
  ): Promise<Line[][]> => {
    await pause?.();
    return store
      .search(
        among.map(({ id }) => id),
        query,
        limit,
      )
      .map(({ excerpt }) => linesOf([excerpt]));
  };

  const reports = await latestReports(documents, asOfMs, open);
  const { results, before, filing } = reports;
  const moves = movesOf(dossier, daily, results[0]);
  if (documents.length === 0 && moves.noticed.length === 0) return dossier;

  const current = documents.filter((document) => !isOutdated(document, asOfMs));
  const subject = subjectOf(dossier);
  const onQuestion = subject.length > 0 ? await search(current, subject.join(' '), 5) : [];
  await pause?.();
  const reported = highlightsOf(reports);
  await pause?.();
  const risks = reports.annual ? newRisksOf(...reports.annual) : [];
  const noticed = [...reported, ...risks, ...moves.noticed, ...answersIn(onQuestion, subject)];

  // A call says in a sentence what a filing buries in standing text.
  const latest = results.some(({ kind }) => kind === 'transcript')
    ? results
    : [...results, ...(filing ? [filing] : [])];
  const usual: Line[][][] = [];
  for (const query of [...(results.length > 0 ? [] : RESULTS_SEARCHES), ...USUAL_SEARCHES])
    usual.push(await search(latest.length > 0 ? latest : current, query, 2));
  // Whatever else is recent: articles, notices, and the user's own notes.
  const others = current
    .filter(
      ({ id, kind }) =>
        !['annual-report', 'quarterly-report'].includes(kind) &&
        ![...results, ...before].some((read) => read.id === id),
    )
    .slice(0, MOST_ARTICLES)
    .map(({ id }) =>
      linesOf(store.read(id, 1, 60))
        .filter((line) => isProse(line) && line.text.length > 80)
        .slice(0, 4),
    );
  const groups = [
    ...onQuestion.slice(0, 2),
    ...results
      .slice(0, 1)
      .flatMap((document) => [outlookLines(document).slice(0, 4), ...openingOf(document)]),
    ...results.slice(1).map((document) => outlookLines(document).filter(isProse).slice(0, 6)),
    ...others.slice(0, 2),
    ...usual.flatMap((hits) => hits.slice(0, 1)),
    ...onQuestion.slice(2),
    ...others.slice(2),
    ...usual.flatMap((hits) => hits.slice(1)),
  ];
  const placeOf = ({ document }: Line): number => documents.findIndex(({ id }) => id === document);
  const excerpts = excerptsOf(
    fitted(
      noticed.flatMap(({ lines }) => lines),
      groups,
      ROOM[depth],
    ).sort((a, b) => placeOf(a) - placeOf(b) || a.number - b.number),
  );
  const highlights = noticed.map(({ topic, text, lean, lines, facts = [] }) => ({
    topic,
    text,
    cites: [...facts, ...lines.map(({ document, number }) => passageId({ documents }, document, number))],
    lean,
  }));
  return {
    ...dossier,
    facts: [...dossier.facts, ...moves.facts],
    reading: { documents, excerpts, highlights },
  };
}
