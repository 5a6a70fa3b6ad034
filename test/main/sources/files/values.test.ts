import { describe, expect, it } from 'vitest';
import { generatedCandles, toCsv } from '../../../support/generated-candles';
import { HEADER, datesOf, onDates, read, refusal } from './price-files';

const tenDays = onDates(...Array.from({ length: 10 }, (_, at) => `2024-01-1${at}`));
const withLastRow = (row) => [...tenDays, row];

describe('faulty rows', () => {
  it.each([
    ['2024-01-20,10,12,9,,100', /missing open, high, low or close \(2024-01-20\)/],
    ['2024-01-20,null,null,null,null,null', /missing/],
    ['2024-01-20,10,12,9,#REF!,100', /not a number/],
    ['2024-01-20,0,12,9,11,100', /zero or less/],
    ['2024-01-20,10,12,0,11,100', /zero or less/],
    ['2024-01-20,10,12,9,110,100', /outside the low and high/],
    ['2024-01-20,10,12,9,11,1,000', /too many or too few cells/],
    ['2024-01-20,10,12,9,10', /too many or too few cells/],
    ['2024-01-32,10,12,9,11,100', /date that cannot be read \("2024-01-32"\)/],
  ])('skips %s with a note', (row, note) => {
    const history = read(withLastRow(row));
    expect(history.candles).toHaveLength(10);
    expect(history.notes).toEqual([expect.stringMatching(note)]);
  });

  it.each(['Total,100,120,90,110,1000', 'Downloaded on 2024-01-21', HEADER])(
    'ignores the footer %s',
    (row) => {
      expect(read(withLastRow(row))).toEqual(read(tenDays));
    },
  );

  it('refuses a file in which many are faulty', () => {
    expect(refusal(tenDays.map((row) => row.replace(',10,12,', ',1,010,1,012,')))).toMatch(
      /10 rows with too many/,
    );
  });

  it('keeps a bar whose volume is unreadable', () => {
    const history = read(withLastRow('2024-01-20,10,12,9,11,lots'));
    expect(history.candles.at(-1)).toMatchObject({ close: 11, volume: null });
    expect(history.notes).toEqual([expect.stringContaining('volume of 1 row')]);
  });

  it('widens a range that just misses the close', () => {
    const history = read(withLastRow('2024-01-20,10,12,9,12.01,100'));
    expect(history.candles.at(-1)).toMatchObject({ high: 12.01, close: 12.01 });
    expect(history.notes).toEqual([expect.stringContaining('Widened')]);
  });

  it('drops an exact repeat and refuses a conflicting one', () => {
    const history = read(withLastRow(tenDays[3]));
    expect(datesOf(history)).toEqual(datesOf(read(tenDays)));
    expect(history.notes).toEqual(['Dropped 1 repeated row (2024-01-12).']);
    expect(refusal(withLastRow('2024-01-12,10,12,9,10,100'))).toMatch(/different rows for 2024-01-12/);
  });
});

describe('prices that read with either decimal mark', () => {
  const file = (values, separator = ';') =>
    [`${HEADER},change`, '2024-01-10,*', '2024-01-11,*'].map((line) =>
      line.replaceAll(',', separator).replace('*', values),
    );
  const closeOf = (lines, options = {}) => read(lines, options).candles[0].close;

  it('are asked about', () => {
    const lines = file('71,200;72,000;71,000;71,500;1234567');
    expect(refusal(lines)).toContain('--decimal');
    expect(closeOf(lines, { hints: { decimal: 'point' } })).toBe(71_500);
    expect(closeOf(lines, { hints: { decimal: 'comma' } })).toBe(71.5);
  });

  it.each([
    ['the volume', file('71,200;72,000;71,000;71,500;1,234,567'), 71_500],
    ['another column', file('71.200;72.000;71.000;71.500;5;0,4%'), 71_500],
    ['a low under a thousand', file('1,001;1,005;998;1,002;5'), 1002],
    ['commas as separators', file('151.200,152.000,151.000,151.505,5', ','), 151.505],
  ])('are settled by %s', (_, lines, close) => {
    expect(closeOf(lines)).toBe(close);
  });
});

describe('oddities', () => {
  const candles = generatedCandles({ count: 40, start: '2024-01-01', weekdaysOnly: true });

  it('notes a long gap', () => {
    expect(read(toCsv(candles.toSpliced(5, 20))).notes).toEqual([
      expect.stringMatching(/31 days after 2024-01-05/),
    ]);
  });
});
