import { describe, expect, it } from 'vitest';
import type { ParsedDocument } from '../../../../src/main/sources/documents/read/parsed-document';
import { LINE_ITEMS } from '../../../../src/main/sources/documents/search/vocabulary/line-items';
import { RATIOS } from '../../../../src/main/sources/documents/search/vocabulary/ratios';
import { excerptText } from '../../../../src/shared/documents/document';
import { PAGES, generatedFiling, metaOf, parsed, prose, table } from '../../../support/generated-filing';
import { testCore } from '../../../support/test-core';

/** Every document is added on the same day, so only its content can tell its period. */
function searchOf(documents: Record<string, ParsedDocument>) {
  const store = testCore().services().documents;
  const ids = Object.entries(documents).map(
    ([title, document]) => store.add(metaOf(document, title), document).id,
  );
  return (query: string, limit = 5) =>
    store.search(ids, query, limit).map(({ document, excerpt }) => ({
      title: document.title,
      page: excerpt.page,
      text: excerptText(excerpt),
    }));
}

describe('the words of accounting', () => {
  it.each([
    ['capex', [PAGES.cashFlow]],
    ['What was Kettleworks’ COGS? Answer in USD millions and round to one decimal place.', [PAGES.income]],
    ['EBITDA', [PAGES.income, PAGES.cashFlow]],
    ['dividend payout ratio', [PAGES.cashFlow, PAGES.income]],
    ['total current liabilities', [PAGES.liabilities]],
    ['DPO', [PAGES.liabilities, PAGES.income, PAGES.assets]],
    [
      'Is the quick ratio healthy? If it is not a useful metric, then state that and explain why.',
      [PAGES.assets, PAGES.liabilities],
    ],
    ['why did gross margin fall', [PAGES.discussion]],
    ['Which division is the largest?', [PAGES.segments]],
    ['any lawsuits?', [PAGES.lawsuits]],
    ['What industry is Kettleworks in?', [PAGES.business]],
  ])('%s', (query, pages) => {
    const hits = searchOf({ filing: generatedFiling(2024) })(query, pages.length);
    expect(new Set(hits.map(({ page }) => page))).toEqual(new Set(pages));
  });

  it('works each ratio out from line items that it knows', () => {
    const known = new Set(LINE_ITEMS.flatMap(({ names }) => names.split(', ')));
    expect(RATIOS.flatMap(({ from }) => from.split(', ')).filter((name) => !known.has(name))).toEqual([]);
  });
});

describe('the document that is meant', () => {
  const years = Array.from({ length: 12 }, (_, index) => 2023 - index);
  const library = {
    '10-Q 2024': generatedFiling(2024, '10-Q'),
    ...Object.fromEntries(years.map((year) => [`10-K ${year}`, generatedFiling(year)])),
    '10-Q 2023': generatedFiling(2023, '10-Q'),
    old: parsed([prose(1, null, 'March 3, 2009.', 'We have bought Samovar Brothers.')]),
  };

  it.each([
    ['FY2018 capex', '10-K 2018'],
    ['capex in FY23', '10-K 2023'],
    ['revenue from 2012 to 2014', '10-K 2014'],
    ['inventories in Q2 of FY2023', '10-Q 2023'],
    ['inventories as of FY2023Q2', '10-Q 2023'],
    ['inventories in the 10-K', '10-K 2023'],
    ['inventories', '10-Q 2024'],
    ['Samovar', 'old'],
  ])('%s', (query, title) => {
    expect(searchOf(library)(query)[0].title).toBe(title);
  });
});

describe('a hit', () => {
  it('has a long table’s matching row, under its heading and subheading', () => {
    const filler = (name: string) =>
      Array.from({ length: 80 }, (_, index) => `${name} ${index} | 1,000 | 2,000`);
    const rows = ['Shipped:', ...filler('Model'), 'Returned:', ...filler('Type'), 'Samovars | 7 | 9'];
    const [{ text }] = searchOf({ one: parsed([table(1, null, '(In thousands) | 2024 | 2023', rows)]) })(
      'samovars',
    );
    expect(text).toMatch(/^\(In thousands\) \| 2024 \| 2023\nReturned:\n.*Samovars \| 7 \| 9$/s);
    expect(text.length).toBeLessThanOrEqual(1500);
  });

  it('begins at the matching sentence of a long text', () => {
    const filler = Array.from({ length: 200 }, (_, index) => `Nothing happened on day ${index}.`);
    const [{ text }] = searchOf({
      one: parsed([prose(null, null, ...filler, 'A boiler burst.', ...filler)]),
    })('boilers');
    expect(text).toContain('A boiler burst. Nothing happened on day 0.');
    expect(text.length).toBeLessThanOrEqual(900);
  });

  it('is on a page of its own', () => {
    const pages = searchOf({ filing: generatedFiling(2024) })('net sales and net income').map(
      ({ page }) => page,
    );
    expect(new Set(pages).size).toBe(pages.length);
    expect(pages.length).toBeGreaterThan(2);
  });
});

describe('any text', () => {
  const foreign = parsed([
    prose(1, null, '電気ケトルの売上が増えた。'),
    prose(2, null, 'Nestlé ordered 1,577 urns.'),
  ]);

  it.each([
    ['10-K', 'filing', 1],
    ['"whistle" AND (NOT* -', 'filing', PAGES.lawsuits],
    ['Leeds R&D', 'filing', PAGES.business],
    ['売上', 'foreign', 1],
    ['NESTLE', 'foreign', 2],
    ['1577', 'foreign', 2],
  ])('finds %s', (query, title, page) => {
    expect(searchOf({ filing: generatedFiling(2024), foreign })(query)[0]).toMatchObject({ title, page });
  });

  it.each(['', 'of the and', '"', '\0', 'constructor __proto__', 'zebra '.repeat(50_000)])(
    'finds nothing for query %#',
    (query) => {
      expect(searchOf({ filing: generatedFiling(2024), foreign })(query)).toEqual([]);
    },
  );
});
