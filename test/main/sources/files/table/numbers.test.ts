import { expect, it } from 'vitest';
import { readNumberColumn } from '../../../../../src/main/sources/files/table/number-column';
import { readNumber } from '../../../../../src/main/sources/files/table/numbers';
import { refusalOf } from '../price-files';

const column = (cells, options = {}) => readNumberColumn(cells, { name: 'x.csv', ...options });

it.each([
  ['1,234,567.80', '1234567.8'],
  ['12,34,567', '1234567'],
  ['1.234,5', '1234.5'],
  ['1\u202f234,5', '1234.5'],
  ['1’234.5', '1234.5'],
  ['0,123', '0.123'],
  ['.5', '0.5'],
  ['-$500.00', '-500'],
  ['$-5', '-5'],
  ['($1,200.50)', '-1200.5'],
  ['12,50-', '-12.5'],
  ['−3', '-3'],
  ['12,50 €', '12.5'],
  ['Rs. 40.25', '40.25'],
  ['8.2M', '8200000'],
  ['1,15K', '1150'],
  ['2B', '2000000000'],
  ['1.66E-07', '0.000000166'],
  ['１２．５', '12.5'],
  ['123456789012345678901234.000000000000000001', '123456789012345678901234.000000000000000001'],
])('reads %s exactly', (cell, value) => {
  expect(column([cell])).toEqual([value]);
});

it.each([
  '',
  '-',
  'NaN',
  'Infinity',
  '#REF!',
  'about 5',
  '1,23.4',
  '1.2.3',
  '1 000,000.5',
  '1 2',
  '5%',
  '0x10',
  '1$2',
  '--5',
  '.',
])('finds no number in %j', (cell) => {
  expect([readNumber(cell, 'point'), readNumber(cell, 'comma')]).toEqual([null, null]);
});

it('lets one telling cell settle the column', () => {
  expect(column(['1,234', '2.5'])).toEqual(['1234', '2.5']);
  expect(column(['1,234', '2,5'])).toEqual(['1.234', '2.5']);
});

it('asks when every cell reads both ways, and takes the answer', () => {
  expect(refusalOf(() => column(['1,234', '7']))).toMatch(/"1,234" is 1234 .* 1\.234 .*--decimal/);
  expect(column(['1,234'], { decimal: 'comma' })).toEqual(['1.234']);
  expect(column(['1,234'], { breakTie: () => 'point' })).toEqual(['1234']);
});

it('refuses mixed marks, but leaves a lone slip unread', () => {
  expect(refusalOf(() => column(['1.5', '2,5']))).toMatch(/both.*--decimal/);
  expect(column([...Array(30).fill('1.5'), '2,5']).slice(-2)).toEqual(['1.5', null]);
});
