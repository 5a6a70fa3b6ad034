import { PDFDocument, PDFString, StandardFonts } from 'pdf-lib';
import { describe, expect, it } from 'vitest';
import { readDocument } from '../../../../../src/main/sources/documents/read/read-document';

/** A line is its pieces: plain text at the margin, or `[x, text]`. `*` makes one bold, `>` ends it at x, and `^` centres it there. */
type Line = string | [number, string][] | { rules: [number, number][] };

async function pdfOf(...pages: Line[][]) {
  const pdf = await PDFDocument.create();
  const [plain, bold] = await Promise.all(
    [StandardFonts.Helvetica, StandardFonts.HelveticaBold].map((font) => pdf.embedFont(font)),
  );
  for (const lines of pages) {
    const page = pdf.addPage([612, 792]);
    let y = 760;
    for (const line of lines) {
      if (typeof line === 'object' && 'rules' in line) {
        for (const [from, to] of line.rules)
          page.drawLine({ start: { x: from, y: y - 3 }, end: { x: to, y: y - 3 }, thickness: 0.5 });
        continue;
      }
      y -= 13;
      for (const [x, marked] of typeof line === 'string' ? [[50, line] as const] : line) {
        const [text, font] = [marked.replace(/^[*>^]/, ''), marked.startsWith('*') ? bold : plain];
        const shift = ({ '>': 1, '^': 0.5 }[marked[0]] ?? 0) * font.widthOfTextAtSize(text, 10);
        page.drawText(text, { x: x - shift, y, size: 10, font });
      }
    }
  }
  return pdf;
}

const read = async (pdf: Promise<PDFDocument>, options = {}) =>
  readDocument({ name: 'report.pdf', bytes: await (await pdf).save() }, options);
const row = (label: string, ...cells: string[]): Line => [
  [50, label],
  ...cells.map((cell, at): [number, string] => [330 + at * 70, `>${cell}`]),
];
const PROSE =
  'Widget Works makes widgets in three countries and sells them to builders, who order more of them when';

describe('a PDF', () => {
  it('carries heads and units over a page, and drops running heads', async () => {
    const framed = (number: number, ...lines: Line[]) => [
      'Widget Works annual review',
      '',
      ...lines,
      '',
      [[300, String(number)]],
    ];
    const shares = [];
    const { pages, blocks } = await read(
      pdfOf(
        framed(1, '*Item 1. Business', '', PROSE),
        framed(
          2,
          'the weather is dry. Winters are slow.',
          '',
          '*Consolidated Balance Sheets',
          '(In thousands)',
          row('', '2031', '2030'),
          [
            [50, 'Cash'],
            [280, '$'],
            [330, '>1,234'],
            [350, '$'],
            [400, '>(56'],
            [400, ')'],
          ],
        ),
        framed(3, '*Liabilities', 'Loans from banks, net of', row('fees', '', '78'), row('Total', '9', '78')),
      ),
      { onProgress: (share) => shares.push(share) },
    );
    const heading = 'Consolidated Balance Sheets (In thousands)\n| 2031 | 2030';
    const section = 'Item 1. Business › Consolidated Balance Sheets';
    expect(blocks).toEqual([
      { page: 1, section: 'Item 1. Business', heading: null, passages: [`${PROSE} the weather is dry.`] },
      { page: 2, section: 'Item 1. Business', heading: null, passages: ['Winters are slow.'] },
      { page: 2, section, heading, passages: ['Cash | $1,234 | $(56)'] },
      {
        page: 3,
        section,
        heading,
        passages: ['Liabilities', 'Loans from banks, net of fees | | 78', 'Total | 9 | 78'],
      },
    ]);
    expect([pages, shares]).toEqual([3, [1 / 3, 2 / 3, 1]]);
  });

  const PARAGRAPHS = Array.from({ length: 4 }, () => [`${PROSE} it is dry.`, '']).flat();
  const YEARS = [row('', '2031', '2030'), row('Sales', '1,100', '1,200')];

  it('takes centred capitals in the ordinary font for a heading', async () => {
    const { blocks } = await read(
      pdfOf(['*Hinges', '', ...PARAGRAPHS], [[[306, '^THE WHOLE YEAR']], '', '', ...YEARS]),
    );
    expect(blocks.at(-1)).toMatchObject({
      section: 'THE WHOLE YEAR',
      heading: 'THE WHOLE YEAR\n| 2031 | 2030',
    });
  });

  it('gives a small heading no table that stands far below it', async () => {
    const { blocks } = await read(
      pdfOf(['NOTE 3. SEGMENTS', '', '*Hinges', '', ...YEARS, '', ...PARAGRAPHS, ...YEARS]),
    );
    expect(blocks.filter(({ heading }) => heading).map(({ section, heading }) => [section, heading])).toEqual(
      [
        ['NOTE 3. SEGMENTS › Hinges', 'Hinges\n| 2031 | 2030'],
        ['NOTE 3. SEGMENTS', '| 2031 | 2030'],
      ],
    );
  });

  it("leaves a letter's date out of the next table's heading", async () => {
    const { blocks } = await read(
      pdfOf([...PARAGRAPHS, 'March 3, 2032'], ['*Consolidated Balance Sheets', '', ...YEARS]),
    );
    expect(blocks.slice(-2).map(({ heading, passages }) => [heading, passages])).toEqual([
      [null, ['March 3, 2032']],
      ['Consolidated Balance Sheets\n| 2031 | 2030', ['Sales | 1,100 | 1,200']],
    ]);
  });

  it.each(['2% – 4% / 3%', '€5 to €7', '40% ± 1%', 'About 3%'])(
    'keeps a first row of %s out of the heads',
    async (range) => {
      const wide = (label: string, ...cells: string[]): Line => [
        [50, label],
        [330, `>${cells[0]}`],
        [480, `>${cells[1]}`],
      ];
      const { blocks } = await read(
        pdfOf([wide('', 'Now', 'Before'), wide('Growth', range, range), wide('Sales', '$9', '$8')]),
      );
      expect(blocks[0]).toMatchObject({
        heading: '| Now | Before',
        passages: [`Growth | ${range} | ${range}`, 'Sales | $9 | $8'],
      });
    },
  );

  it('spreads a centred head over its columns', async () => {
    const { blocks } = await read(
      pdfOf([
        [
          [350, '^Three Months'],
          [490, '^Six Months'],
        ],
        row('', '2031', '2030', '2031', '2030'),
        row('Sales', '1,100', '1,200', '2,300', '2,400'),
      ]),
    );
    expect(blocks[0].heading).toBe(
      '| Three Months 2031 | Three Months 2030 | Six Months 2031 | Six Months 2030',
    );
  });

  it('takes the columns of a head from the rule under it', async () => {
    const { blocks } = await read(
      pdfOf([
        [[445, '^Abroad']],
        { rules: [[345, 545]] },
        row('', 'Home', 'Tools', 'Toys', 'Other'),
        row('Sales', '1,100', '1,200', '2,300', '2,400'),
      ]),
    );
    expect(blocks[0].heading).toBe('| Home | Abroad Tools | Abroad Toys | Abroad Other');
  });

  it('reads one column and then the other', async () => {
    const [left, right] = [
      'on the left side the words go down the page',
      'while the right side tells another story',
    ];
    const { blocks } = await read(
      pdfOf(
        Array(7).fill([
          [50, left],
          [320, right],
        ]),
      ),
    );
    expect(blocks.flatMap(({ passages }) => passages).join(' ')).toBe(
      [...Array(7).fill(left), ...Array(7).fill(right)].join(' '),
    );
  });

  it("names a call's speakers", async () => {
    const { kind, blocks } = await read(
      pdfOf([
        '*Operator',
        'Welcome to the call.',
        '',
        '*Ada Quill',
        '',
        'Chief Financial Officer',
        '',
        `${PROSE} it is dry.`,
      ]),
    );
    expect([kind, ...blocks.map(({ page, section }) => `${page} ${section}`)]).toEqual([
      'transcript',
      '1 Operator',
      '1 Ada Quill, Chief Financial Officer',
    ]);
  });

  it('is refused if it is scanned, too long, encrypted or damaged', async () => {
    await expect(read(pdfOf([], ['2']))).rejects.toThrow(
      /report.pdf has next to no text, so it is probably scanned/,
    );
    await expect(read(pdfOf(...Array(1001).fill([])))).rejects.toThrow(/more pages than the limit of 1,000/);

    const locked = await pdfOf([PROSE]);
    const { context } = locked;
    const key = context.obj({
      Filter: 'Standard',
      V: 1,
      R: 2,
      P: -4,
      O: PDFString.of('o'.repeat(32)),
      U: PDFString.of('u'.repeat(32)),
    });
    Object.assign(context.trailerInfo, {
      Encrypt: context.register(key),
      ID: context.obj([PDFString.of('id'), PDFString.of('id')]),
    });
    await expect(
      readDocument({ name: 'a.pdf', bytes: await locked.save({ useObjectStreams: false }) }),
    ).rejects.toThrow(/is encrypted/);

    const half = (await (await pdfOf([PROSE])).save()).subarray(0, 300);
    await expect(readDocument({ name: 'a.pdf', bytes: half })).rejects.toThrow(/is a damaged PDF/);
  });
});
