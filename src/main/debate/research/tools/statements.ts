import { withExcerpts } from '../../../../shared/documents/citation';
import type { LibraryDocument } from '../../../../shared/documents/document';
import type { Dossier, Fact } from '../../../../shared/dossier/dossier';
import { isoDate } from '../../../../shared/time';
import { LINE_ITEM_NAMES, type LineItem, type Statement } from '../../../analysis/fundamentals/statements';
import { reading } from '../../../dossier/fact-sheet';
import { SEC_SOURCE } from '../../../sources/company/sec/edgar';
import { loadStatements } from '../../../sources/company/sec/statements';
import { hasDocuments, searchIn } from './documents';
import { factsFrom, factsUnder, type Tool, type ToolContext, type ToolResult } from './tool';

/** Five quarters reach back to the same one a year before. */
const PERIODS = 5;
const MOST_LINES = 3;

interface Line {
  item: LineItem;
  name: string;
  /** As a percentage of revenue. */
  isMargin?: boolean;
}

const LINES: Line[] = [
  ...(Object.entries(LINE_ITEM_NAMES) as [LineItem, string][]).map(([item, name]) => ({ item, name })),
  { item: 'grossProfit', name: 'Gross margin', isMargin: true },
  { item: 'operatingIncome', name: 'Operating margin', isMargin: true },
  { item: 'netIncome', name: 'Net margin', isMargin: true },
];

const OTHER_NAMES = new Map([
  ['sales', 'revenue'],
  ['revenues', 'revenue'],
  ['eps', 'diluted eps'],
  ['r&d', 'research and development'],
  ['capex', 'capital spending'],
  ['inventories', 'inventory'],
  ['accounts receivable', 'receivables'],
]);

const SPAN = /\b(?:by |per )?(quarter|year|annual)(?:ly|s)?\b/i;

/** Null unless every name is a whole line's, so that "data center revenue" is never answered with all revenue. */
function linesNamed(input: string): Line[] | null {
  const lines = (input.replace(SPAN, '').trim() || 'revenue, gross margin, free cash flow')
    .toLowerCase()
    .split(/[,;]/)
    .map((name) => OTHER_NAMES.get(name.trim()) ?? name.trim())
    .filter((name) => name !== '')
    .map((wanted) => LINES.find(({ name }) => name.toLowerCase() === wanted));
  return lines.every((line) => line !== undefined) ? lines.slice(0, MOST_LINES) : null;
}

function factOf(
  { item, name, isMargin }: Line,
  { end, knownAt, items, isEpsDerived }: Statement,
  span: string,
  currency: string,
  context: ToolContext,
): Fact[] {
  const [amount = Number.NaN, { revenue = 0 }] = [items[item], items];
  const isEps = item === 'earningsPerShare';
  const id = `${span}.${isoDate(end)}.${name.toLowerCase().replace(/\W/g, '_')}`;
  const label = `${name}${isMargin ? '' : ` in ${currency}`}, ${span} to ${isoDate(end)}${isEps && isEpsDerived ? ', by subtraction' : ''}`;
  return factsFrom(context, { source: SEC_SOURCE, knownAtMs: knownAt }, [
    isMargin
      ? reading(id, label, revenue > 0 ? (amount / revenue) * 100 : null, 'percent')
      : reading(id, label, amount, isEps ? 'number' : 'amount', { unit: currency }),
  ]);
}

/** The sources have answered for this dossier, so what they are asked again is in the cache. */
const hasAccounts = (dossier: Dossier): boolean => factsUnder(dossier, 'company.').length > 0;

async function filedFacts(input: string, context: ToolContext): Promise<Fact[]> {
  const { dossier, services } = context;
  const lines = linesNamed(input);
  if (!lines || !hasAccounts(dossier)) return [];
  const span = /year|annual/i.test(input) ? 'year' : 'quarter';
  const filed = await loadStatements(services, dossier.instrument, {
    asOfMs: Date.parse(dossier.asOf),
    span,
    count: PERIODS,
  });
  if ('missing' in filed) return [];
  return lines.flatMap((line) =>
    filed.periods.flatMap((period) => factOf(line, period, span, filed.currency, context)),
  );
}

/** Each line is searched for by itself, or one table would crowd out the others. */
function searchedLines(filings: readonly LibraryDocument[], input: string, context: ToolContext): ToolResult {
  const found = input
    .split(/[,;]/)
    .slice(0, MOST_LINES)
    .map((line) => searchIn(filings, line, context).excerpts ?? []);
  const excerpts = withExcerpts(
    [],
    [0, 1, 2].flatMap((rank) => found.flatMap((hits) => hits[rank] ?? [])),
  );
  const note =
    "No series of these is at hand, so the documents' tables were searched. A release has the quarter's.";
  return { excerpts, note };
}

export const statements: Tool = {
  usage:
    'lines of the accounts by quarter. Input: up to three, such as "revenue, gross margin, inventory" or "free cash flow by year". Any other line is searched for in the filings.',
  isOffered: (dossier) => hasAccounts(dossier) || hasDocuments(dossier),
  async run(input, context) {
    const facts = await filedFacts(input, context);
    if (facts.length > 0)
      return {
        facts,
        note: 'These are as filed, and an earnings release may be newer. Search for any line that is not here.',
      };
    const filings = (context.dossier.reading?.documents ?? []).filter(
      ({ kind }) => kind !== 'transcript' && kind !== 'article',
    );
    if (filings.length > 0) return searchedLines(filings, input || 'income statement', context);
    const names = LINES.map(({ name }) => name.toLowerCase()).join(', ');
    const isMisnamed = hasAccounts(context.dossier) && !linesNamed(input);
    return { note: isMisnamed ? `Choose from ${names}.` : 'No statements by period can be had.' };
  },
};
