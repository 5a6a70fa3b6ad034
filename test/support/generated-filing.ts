import type { Block, ParsedDocument } from '../../src/main/sources/documents/read/parsed-document';
import type { DocumentMeta } from '../../src/main/sources/documents/store';

export const prose = (page: number | null, section: string | null, ...passages: string[]): Block => ({
  page,
  section,
  heading: null,
  passages,
});

export const table = (
  page: number | null,
  section: string | null,
  heading: string,
  passages: string[],
): Block => ({ page, section, heading, passages });

export const parsed = (blocks: Block[], kind: ParsedDocument['kind'] = 'other'): ParsedDocument => ({
  title: null,
  kind,
  pages: blocks.at(-1)?.page ?? null,
  blocks,
});

export const metaOf = (
  { kind }: ParsedDocument,
  title: string,
  more: Partial<DocumentMeta> = {},
): DocumentMeta => ({
  symbol: 'KETL',
  title,
  kind,
  origin: 'user',
  source: title,
  url: null,
  knownAt: '2026-06-01T00:00:00.000Z',
  ...more,
});

export const PAGES = {
  business: 2,
  risks: 3,
  discussion: 4,
  summary: 5,
  income: 6,
  assets: 7,
  liabilities: 8,
  cashFlow: 9,
  segments: 10,
  lawsuits: 11,
};

const rows = (labels: string, first: number): string[] =>
  labels.split('; ').map((label, index) => `${label} | ${first + index} | ${first + index - 50}`);

/** An invented kettle maker's 10-K, or its 10-Q for the second quarter. Its fiscal year ends in September. */
export function generatedFiling(year: number, form: '10-K' | '10-Q' = '10-K'): ParsedDocument {
  const isAnnual = form === '10-K';
  const span = isAnnual ? 'Year ended' : 'Six months ended';
  const heading = `(In millions)\n${span} | ${year} | ${year - 1}`;
  const first = (year % 100) * 10 + (isAnnual ? 500 : 0);
  const income =
    'Net sales; Cost of sales; Gross profit; Selling, general and administrative; Operating income; Income before income taxes; Provision for income taxes; Net income; Basic; Diluted';
  return parsed(
    [
      prose(
        1,
        `FORM ${form}`,
        isAnnual
          ? `For the fiscal year ended September 30, ${year}`
          : `For the quarterly period ended March 31, ${year}`,
        'Kettleworks Inc.',
        '(Exact name of registrant as specified in its charter)',
      ),
      prose(
        PAGES.business,
        'Item 1. Business',
        `Kettleworks has made kettles and toasters for ${year - 1950} years.`,
        'Its R&D is done in Leeds.',
      ),
      prose(
        PAGES.risks,
        'Item 1A. Risk Factors',
        `Our gross margin could fall in ${year + 1} because of the price of copper.`,
      ),
      prose(
        PAGES.discussion,
        'Item 7. Management’s Discussion › Results of Operations',
        `Gross margin decreased to ${year - 1990}% in ${year}, primarily due to dearer freight.`,
      ),
      table(
        PAGES.summary,
        'Item 6. Selected Financial Data',
        `Statement of income data ${heading}`,
        rows(income, first),
      ),
      table(PAGES.income, 'Consolidated Statements of Income', heading, rows(income, first + 1)),
      table(
        PAGES.assets,
        'Consolidated Balance Sheets',
        heading,
        rows(
          'Cash and cash equivalents; Accounts receivable; Inventories; Total current assets; Property and equipment, net; Goodwill; Total assets',
          first,
        ),
      ),
      table(
        PAGES.liabilities,
        'Consolidated Balance Sheets',
        heading,
        rows(
          'Accounts payable; Total current liabilities; Long-term debt; Retained earnings; Total equity',
          first,
        ),
      ),
      table(
        PAGES.cashFlow,
        'Consolidated Statements of Cash Flows',
        heading,
        rows(
          'Net income; Depreciation and amortization; Cash provided by operating activities; Purchases of property and equipment; Cash used in investing activities; Dividends paid; Cash used in financing activities',
          first,
        ),
      ),
      table(
        PAGES.segments,
        'Note 9. Segment Information',
        `Net sales ${heading}`,
        rows('Kitchen; Hotels; Total', first),
      ),
      prose(
        PAGES.lawsuits,
        'Note 10. Legal Proceedings',
        `In ${year} a rival claimed that our whistle infringes its patent.`,
      ),
    ],
    isAnnual ? 'annual-report' : 'quarterly-report',
  );
}
