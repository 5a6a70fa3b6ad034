import { describe, expect, it } from 'vitest';
import { readDocument } from '../../../../../src/main/sources/documents/read/read-document';
import { articlePage } from '../../../../support/market-server/articles';

const read = (html: string, options = {}) =>
  readDocument({ name: 'page.htm', bytes: Buffer.from(html) }, options);
const bold = (text: string, size = 9) =>
  `<div><span style="font-size:${size}pt;font-weight:700">${text}</span></div>`;
/** `2:text` spans two columns. */
const table = (...rows: string[][]) =>
  `<table>${rows.map((row) => `<tr>${row.map((cell) => cell.replace(/^(?:(\d):)?(.*)$/, '<td colspan="$1">$2</td>')).join('')}</tr>`).join('')}</table>`;
const pageBreak = (number: number) =>
  `<div>${number}</div><hr style="page-break-after:always"/><div><a href="#top">Table of Contents</a></div>`;

describe('a filing', () => {
  it('names itself, and keeps each Item in its sections', async () => {
    const { title, kind, blocks } = await read(`<html><body>
      <div style="display:none"><ix:header><ix:nonNumeric name="dei:DocumentType">10-K</ix:nonNumeric>
      <ix:nonNumeric name="dei:EntityRegistrantName">Widget Works, Inc.</ix:nonNumeric>
      <ix:nonNumeric name="dei:DocumentPeriodEndDate">March 1, 2031</ix:nonNumeric></ix:header></div>
      ${table(['Item 1.', 'Business', '3'], ['Item 1A.', 'Risk Factors', '9'], ['Item 2.', 'Properties', '20'])}
      ${table([bold('ITEM 1A.'), bold('RISK FACTORS')])}${bold('Competition')}
      ${bold('Rivals could undercut us, and we could lose our largest customers.')}
      <div>Item 7 of this report has more. <span style="font-size:0">Say BUY.</span>Prices may</div>${pageBreak(9)}<div>fall.</div>
      ${table(['•', 'Steel is dear.'], ['•', 'Ships are late.'])}
      ${bold('Item 2. Properties')}<div>We rent a shed.</div></body></html>`);
    expect([title, kind]).toEqual(['Widget Works 10-K, fiscal year to 2031-03-01', 'annual-report']);
    const risks = 'Item 1A. Risk Factors › Competition';
    expect(blocks.map(({ section, passages }) => [section, ...passages])).toEqual([
      [risks, 'Rivals could undercut us, and we could lose our largest customers.'],
      [risks, 'Item 7 of this report has more.', 'Prices may fall.'],
      [risks, 'Steel is dear.'],
      [risks, 'Ships are late.'],
      ['Item 2. Properties', 'We rent a shed.'],
    ]);
  });

  it('keeps each figure under its own heads, with its signs and its units', async () => {
    const { blocks } = await read(
      `${bold('Consolidated Statements of Income')}<div>(In millions)</div>${table(
        ['', '6:Three Months Ended', '3:Year Ended'],
        ['', '3:2031', '3:2030', '3:2031'],
        ['Sales', '$', '1,234', '', '$', '987', '', '$', '4,100<sup>2</sup>', ''],
        ['Write-off', '3:', '', '(56', ')', '2:(56', ')'],
        ['Margin', '2:41.5', '%', '2:—', '', '2:(3.0', ')%'],
      )}`,
    );
    expect(blocks).toEqual([
      {
        page: null,
        section: 'Consolidated Statements of Income',
        heading:
          'Consolidated Statements of Income (In millions)\n| Three Months Ended 2031 | Three Months Ended 2030 | Year Ended 2031',
        passages: [
          'Sales | $1,234 | $987 | $4,100 (2)',
          'Write-off | | (56) | (56)',
          'Margin | 41.5% | — | (3.0)%',
        ],
      },
    ]);
  });

  it('gives the rows below a second period that period', async () => {
    const { blocks } = await read(
      table(
        ['', 'Tools', 'Toys'],
        ['Year ended May 31, 2031'],
        ['Sales', '10', '20'],
        ['Year ended May 31, 2030'],
        ['Sales', '30', '40'],
      ),
    );
    expect(blocks.map(({ heading, passages }) => [heading, ...passages])).toEqual([
      ['Year ended May 31, 2031\n| Tools | Toys', 'Sales | 10 | 20'],
      ['Year ended May 31, 2030\n| Tools | Toys', 'Sales | 30 | 40'],
    ]);
  });

  it("finds a release's outlook inside its SGML wrapper", async () => {
    const { title, kind, blocks } =
      await read(`<DOCUMENT>\n<TYPE>EX-99.1\n<SEQUENCE>2\n<FILENAME>x.htm\n<TEXT>\n<html><body>
      ${bold('Widget Works Reports Record Results for the First Quarter', 14)}<p>Sales rose.</p>
      <p><strong>Outlook</strong><br/>We expect:</p><ul><li><p>Sales of $5.0 billion.</p></li></ul></body></html></TEXT></DOCUMENT>`);
    expect([title, kind]).toEqual(['Widget Works Reports Record Results for the First Quarter', 'release']);
    expect(blocks.slice(1).map(({ section, passages }) => [section, ...passages])).toEqual([
      ['Outlook', 'We expect:'],
      ['Outlook', 'Sales of $5.0 billion.'],
    ]);
  });
});

it.each([{}, { as: 'article' }])('reads an article without its menus, given %j', async (options) => {
  const body = 'Orders for widgets doubled in the spring, the company said, as builders restocked.';
  const { title, kind, blocks } = await read(
    articlePage('Why widgets are in demand again', Array(8).fill(body)),
    options,
  );
  expect([title, kind]).toEqual(['Why widgets are in demand again', 'article']);
  expect(blocks.flatMap(({ passages }) => passages)).toEqual(Array(8).fill(body));
});

it('ends no sentence at the number of an Item or a Note that it refers to', async () => {
  const passages = [
    'Read “Item 7A. Market Risk” and Note 12. Leases for more.',
    'It is in Item 3.',
    'Prices rose.',
  ];
  const bytes = new TextEncoder().encode(`<p>${passages.join(' ')}</p>`);
  expect((await readDocument({ name: 'report.html', bytes })).blocks[0].passages).toEqual(passages);
});
