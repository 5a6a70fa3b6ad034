import { stripVTControlCharacters, styleText } from 'node:util';
import { describe, expect, it } from 'vitest';
import { labelled, linesOf, unwrapped, type Output } from '../../../../src/main/hosts/cli/render';
import { systemTerminal } from '../../../../src/main/hosts/cli/terminal';
import {
  callout,
  cards,
  list,
  paragraph,
  proseTable,
  reason,
  strong,
  subheading,
  table,
  vote,
} from '../../../../src/main/features/export/report/blocks';

const at = (columns: number, output: Output) => linesOf(output, { ...systemTerminal(), columns });

/** Counted apart from the library: Hangul and Han take two cells each. */
const cellsIn = (line: string) => line.replace(/[\p{sc=Hangul}\p{sc=Han}]/gu, '..').length;

describe('wrapping', () => {
  const KOREAN =
    '거래량이 평균보다 적고 가격은 이동평균선 위에 있어서 상승 추세가 이어질 가능성이 높지만 위험도 함께 커지고 있습니다';

  it('keeps Korean within 40 columns, and parts no word', () => {
    const lines = at(40, labelled('Bull: ', KOREAN));
    expect(lines.map(cellsIn)).toEqual([35, 40, 40, 21]);
    expect(lines.join(' ').replace(/ +/g, ' ')).toBe(`Bull: ${KOREAN}`);
  });

  it('breaks Chinese, which has no spaces, but never a path', () => {
    expect(at(40, paragraph('成交量低于平均水平'.repeat(5))).map(cellsIn)).toEqual([40, 40, 10]);
    const path = `/${'folder/'.repeat(10)}orders.csv`;
    expect(at(40, paragraph(`Wrote ${path}`))).toEqual(['Wrote', path]);
  });

  it('gives colours no width', () => {
    const output = [paragraph(strong(KOREAN)), table(['Seat', 'Vote'], [['매수', [vote('BUY')]]])];
    const paint = (text, style) => (style ? styleText(style, text, { validateStream: false }) : text);
    const coloured = linesOf(output, { ...systemTerminal(), columns: 40, paint });
    expect(coloured[0]).toContain('\u001b[1m');
    expect(coloured.map(stripVTControlCharacters)).toEqual(at(40, output));
  });
});

describe('a table', () => {
  it('aligns figures beside wide letters', () => {
    const rows = [
      ['삼성전자', '1,200.00'],
      ['AAPL', '5.00'],
    ];
    expect(at(40, table(['Name', 'Loss'], rows, [1]))).toEqual([
      'Name          Loss',
      '삼성전자  1,200.00',
      'AAPL          5.00',
    ]);
  });

  it('wraps a last column of sentences under itself', () => {
    expect(at(30, proseTable(['Name', 'Why'], [['AAPL', 'It is kept whatever the vote may be.']]))).toEqual([
      'Name  Why',
      'AAPL  It is kept whatever the',
      '      vote may be.',
    ]);
  });
});

it('marks a bad figure, and tells the owner the remedy that a report leaves out', () => {
  const wrong = { kind: 'figure', text: '3.3', status: 'contradicted', truth: 'RSI is 69.2' } as const;
  expect(at(80, list([['RSI is ', wrong, '.'], [reason('It has no key; add one in Settings.')]]))).toEqual([
    '- RSI is 3.3 [WRONG: RSI is 69.2].',
    '- It has no key; add one in Settings.',
  ]);
});

it('lets no control character through, wherever the text stands', () => {
  const text = 'a\u001b[2J\u009b\u202e\r\nb';
  const figure = { kind: 'figure', text, status: 'contradicted', truth: text } as const;
  const line = [
    text,
    strong(text),
    vote(text),
    reason(text),
    figure,
    { kind: 'flag', text },
    { kind: 'citations', facts: [{ id: text, anchor: 0 }] },
  ] as const;
  const shown = at(80, [
    text,
    unwrapped(...line),
    labelled(text, ...line),
    subheading(text),
    callout(...line),
    cards([{ title: line, stance: line, tone: 'flat', blocks: list([line]) }]),
    { kind: 'figures', figures: [[text, text]] },
    { kind: 'terms', terms: [[text, line]] },
    { kind: 'table', columns: [text], numeric: [], rows: [{ cells: [line], excerpt: line }] },
  ]).join('');
  expect(shown).toContain('a [2J b');
  expect(shown).not.toMatch(/[\p{Cc}\u202e]/u);
});
