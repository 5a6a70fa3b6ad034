import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_FILE_BYTES } from '../../../../../src/shared/file-size';
import { readTable } from '../../../../../src/main/sources/files/table/table';
import { refusalOf } from '../price-files';

const KNOWN = ['item', 'cost', '날짜', '종가', 'дата', 'цена', '日付', '終値'];
const countKnownColumns = (cells) => cells.filter((cell) => KNOWN.includes(cell)).length;
const read = (content) => readTable(Buffer.from(content), { name: 'x.csv', countKnownColumns });
const cellsOf = (content) => read(content).rows.map((row) => row.cells);

describe('encodings', () => {
  const text = 'item,cost\ncafé,€5';
  it.each([
    ['UTF-8', Buffer.from(text)],
    ['UTF-8 with a mark', Buffer.from(`\ufeff${text}`)],
    ['UTF-16 LE', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16 BE', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from('item,cost\ncaf\xe9,\x805', 'latin1')],
  ])('reads %s', (_, bytes) => {
    expect(read(bytes)).toMatchObject({ header: ['item', 'cost'], rows: [{ cells: ['café', '€5'] }] });
  });

  it.each([
    ['b3afc2a52cc1beb0a1', ['날짜', '종가']],
    ['e4e0f2e02cf6e5ede0', ['дата', 'цена']],
    ['e4e0f2e02cf6e5ede02ceef2eaf0fbf2e8e5', ['дата', 'цена', 'открытие']],
    ['93fa95742c8f49926c', ['日付', '終値']],
  ])('finds the code page in which %s is known names', (hex, header) => {
    expect(read(Buffer.from(`${hex}0a312c32`, 'hex')).header).toEqual(header);
  });

  it.each([
    ['LE', Buffer.from(text, 'utf16le')],
    ['BE', Buffer.from(text, 'utf16le').swap16()],
  ])('refuses UTF-16 %s without a mark', (_, bytes) => {
    expect(refusalOf(() => read(bytes))).toMatch(/binary file.*encoding was not recognised.*CSV UTF-8/);
  });

  it.each([
    ['£5', 'latin1'],
    ['Größe', 'latin1'],
    ['Ação Preferencial', 'latin1'],
    ['The price of the stock is rising and the trend is intact at the café in the morning', 'utf8'],
  ] as const)('reads %s in %s as the only text that is not ASCII', (cell, encoding) => {
    expect(cellsOf(Buffer.from(`item,cost\n${cell},1`, encoding))).toEqual([[cell, '1']]);
  });

  it.each(['utf8', 'latin1'] as const)('reads %s that is ASCII until far into the file', (encoding) => {
    const bytes = Buffer.from(`item,cost\n${`${'a'.repeat(1000)},1\n`.repeat(500)}café,£5`, encoding);
    expect(cellsOf(bytes).at(-1)).toEqual(['café', '£5']);
  });

  it('loses only the cell that holds an invalid byte, after a mark', () => {
    const bytes = Buffer.concat([Buffer.from('\ufeff날짜,종가\n₩1,2\n3,'), Buffer.from([0xff])]);
    expect(cellsOf(bytes).flat()).toEqual(['₩1', '2', '3', '\ufffd']);
  });
});

describe('layout', () => {
  it('separates titles from the header, and keeps line numbers', () => {
    const table = read('sep=;\r\nStatement, May\r\n\r\nitem;cost\rtea;1,5\n;;\n  \nTotal;1,5\n');
    expect(table.preamble.map((row) => row.cells)).toEqual([['Statement, May']]);
    expect(table.rows).toMatchObject([
      { line: 5, cells: ['tea', '1,5'] },
      { line: 8, cells: ['Total', '1,5'] },
    ]);
  });

  it('finds the separator of a file without a header', () => {
    expect(read('1,5;2,5;3,5\n4,5;5,5;6,5')).toMatchObject({ header: null, separator: ';' });
  });

  it('confines a stray quote to its row', () => {
    expect(cellsOf('item,cost\n"tea,1\n"milk","2,000"\n5" disk,="007"').slice(1)).toEqual([
      ['milk', '2,000'],
      ['5" disk', '007'],
    ]);
  });

  it('keeps the line of each row after cells that span lines', () => {
    const { rows } = read(`item,cost\n${'"a\nb\nc",1\n'.repeat(15)}`);
    expect(rows).toEqual(
      Array.from({ length: 15 }, (_, at) => ({ line: 2 + at * 3, cells: ['a\nb\nc', '1'], hasQuotes: true })),
    );
  });

  it('survives one enormous line', () => {
    expect(read(`item,cost\n${'"a",'.repeat(3_000_000)}`).rows).toHaveLength(1);
  });

  it('gives back any cells that were quoted', async () => {
    const cell = fc
      .string({ unit: fc.constantFrom(...'a1 ,;|\t"\né'), maxLength: 6 })
      .map((text) => `x${text}x`);
    const rows = fc.array(fc.tuple(cell, fc.constant(''), cell), { minLength: 1 });
    await fc.assert(
      fc.property(rows, fc.constantFrom(...',;|\t'), fc.constantFrom('', ' '), (cells, separator, pad) => {
        const quote = (text) => text && `"${text.replaceAll('"', '""')}"`;
        const lines = [['item', 'note', 'cost'], ...cells].map((row) => row.map(quote).join(separator + pad));
        expect(cellsOf(lines.join('\n'))).toEqual(cells);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

it.each([
  ['', /is empty/],
  ['\xef\xbb\xbf \r\n', /is empty/],
  ['PK\x03\x04\x14\x00[Content_Types].xml', /workbook.*save it as CSV/],
  ['\xd0\xcf\x11\xe0\xa1', /Excel workbook/],
  ['PK\x03\x04\x14\x00prices.csv', /archive.*unpack/],
  ['\x1f\x8b\x08', /archive/],
  ['%PDF-1.7', /PDF/],
  ['\x89PNG\r\n', /picture/],
  ['SQLite format 3\x00\x10', /binary/],
  ['\n<!DOCTYPE html><html>', /web page/],
  ['{"error": "limit"}', /JSON/],
  ['[[1,2,3]]', /JSON/],
])('names what %j is', (content, message) => {
  expect(refusalOf(() => read(Buffer.from(content, 'latin1')))).toMatch(message);
});

it('states the size limit', () => {
  expect(refusalOf(() => read(Buffer.alloc(MAX_FILE_BYTES + 1)))).toMatch(/limit of 32 MB/);
});
