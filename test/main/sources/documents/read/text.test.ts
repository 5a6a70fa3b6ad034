import { expect, it } from 'vitest';
import { readDocument } from '../../../../../src/main/sources/documents/read/read-document';
import { sentencesOf } from '../../../../../src/main/sources/documents/read/sentences';
import { RATE_PAGE } from '../../../../support/market-server/filings';

const read = (text: string | Buffer, name = 'call.txt') => readDocument({ name, bytes: Buffer.from(text) });

it.each([
  [
    [
      'The U.S. Treasury bought from Widget Inc. (WW) under Rule No. 5 in Smith vs. Jones.',
      'Mr. J. Smith agreed.',
    ],
  ],
  [['We sell in the U.S.', 'The rest is exported.']],
  [['Sales were $1.5 billion on Jan. 5.', 'See www.Example.com for more.']],
])('splits %j', (sentences) => {
  expect(sentencesOf(sentences.join(' '))).toEqual(sentences);
});

it('cuts an endless sentence at its clauses, and loses no word', () => {
  const endless = Array(200).fill('prices may fall;').join(' ');
  const parts = sentencesOf(endless);
  expect(parts.map(({ length }) => length)).toEqual([883, 883, 883, 747]);
  expect(parts.join(' ')).toBe(endless);
});

it.each([
  [
    'on three lines',
    'Operator\nWelcome.\nAda Quill\n--\nFinance Chief\nSales rose.\nOperator\nGo on.\nAda Quill\n--\nFinance Chief\nCosts fell.',
  ],
  [
    'from a list',
    'Company Participants\nAda Quill - Finance Chief\nOperator\nWelcome.\nAda Quill\nSales rose.\nOperator\nGo on.\nAdaQuill\nCosts fell.',
  ],
  [
    'in Markdown',
    '**Operator:** Welcome.\r\n\r\n**Ada Quill (Finance Chief):** Sales rose.\r\n**Operator:** Go on.\r\n**Ada Quill:** Costs fell.',
  ],
])('finds speakers %s', async (_, text) => {
  const { title, kind, blocks } = await read(
    `Widget Works, Inc. (WW) Q2 2031 Earnings Call May 6, 2031\n${text}`,
  );
  expect([title, kind]).toEqual(['Widget Works Q2 2031 earnings call, 2031-05-06', 'transcript']);
  expect(blocks.slice(1).map(({ section, passages }) => `${section}: ${passages}`)).toEqual([
    'Operator: Welcome.',
    'Ada Quill, Finance Chief: Sales rose.',
    'Operator: Go on.',
    'Ada Quill, Finance Chief: Costs fell.',
  ]);
});

it('reads notes with headings, wrapped lines and a table, and drops what could steer a terminal', async () => {
  const { kind, blocks } = await read(
    '# Price Targets\n\nThe shares look cheap to me against those of the other makers of\nwidgets.\u001b\u202e\n\n| | 2031 | 2032 |\n|---|---|---|\n| EPS | | 2.50 |\n| P/E | 12 | 10 |',
    'notes.md',
  );
  expect(kind).toBe('other');
  expect(blocks.map(({ heading, passages }) => [heading, ...passages])).toEqual([
    [null, 'The shares look cheap to me against those of the other makers of widgets.'],
    ['Price Targets\n| 2031 | 2032', 'EPS | | 2.50', 'P/E | 12 | 10'],
  ]);
});

it.each([
  ['empty.txt', ' \n', /has no text/],
  ['blank.html', '<html><script>draw()</script></html>', /has no text/],
  ['memo.docx', 'PK\u0003\u0004....[Content_Types].xml', /is an office document/],
  ['scan.pdf', Buffer.from([0x89, 0x50, 0x4e, 0x47]), /is a picture/],
  ['login.pdf', '<html>Sign in</html>', /is not a PDF/],
  ['data.txt', Buffer.alloc(100, 1), /not a PDF, a web page or text/],
  ['10-K.htm', RATE_PAGE, /the SEC's refusal/],
  ['big.txt', Buffer.alloc(32 * 2 ** 20 + 1), /limit of 32 MB/],
  ['long.txt', 'a'.repeat(8_000_001), /limit of 8,000,000 characters/],
  ['deep.html', '<div>'.repeat(3000), /nested deeper/],
])('refuses %s', async (name, content, why) => {
  await expect(read(content, name)).rejects.toMatchObject({
    kind: 'bad-input',
    message: expect.stringMatching(why),
  });
});
