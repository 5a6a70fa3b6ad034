import { afterEach, describe, expect, it, vi } from 'vitest';
import { readDateColumn } from '../../../../../src/main/sources/files/table/date-column';
import { instantOf, joinDateAndTime, readDate } from '../../../../../src/main/sources/files/table/dates';
import { iso, refusalOf } from '../price-files';

const column = (cells, options = {}) =>
  readDateColumn(cells, { name: 'x.csv', ...options }).map((stamp) => stamp && iso(instantOf(stamp)));
const days = (cells, options = {}) => column(cells, options).map((time) => time?.slice(0, 10));

afterEach(() => {
  vi.unstubAllEnvs();
});

describe.each(['America/Denver', 'Asia/Kolkata'])('on a machine in %s', (zone) => {
  it.each([
    '2024-03-25',
    '2024/3/25',
    '2024.03.25',
    '2024- 03- 25',
    '2024. 3. 25.',
    '20240325',
    '45376',
    '25/03/2024',
    '3/25/2024',
    '25.03.2024',
    '3/25/24',
    '25-Mar-24',
    '25MAR2024',
    '2024-Mar-25',
    'Mar 25, 2024',
    'Monday, March 25th, 2024',
    '25. März 2024',
    '25 de marzo de 2024',
    '2024년 3월 25일',
    '24년 3월 25일',
    '2024年3月25日',
    '2024-03-25 (월)',
    '1711324800',
    '1711324800.0',
    '1,711,324,800',
    '1711324800000',
    '1711324800000000',
    '1711324800000000000',
  ])('reads the day %s', (cell) => {
    vi.stubEnv('TZ', zone);
    expect(column([cell])).toEqual(['2024-03-25T00:00:00.000Z']);
  });

  it.each([
    '2024-03-25T15:30:00Z',
    '2024-03-25 15:30',
    '2024-03-25 11:30:00-04:00',
    '2024-03-25T21:00+0530',
    '3/25/2024 3:30:00 PM',
    '25.03.2024 17:30:00.000 GMT+0200',
    '2024-03-25 11:30 EDT',
    '45376.6458333',
    '2024-03-25 오후 3:30:00',
    '20240325 153000',
    '20240325153000',
    '202403251530',
    joinDateAndTime('2024.03.25', '15:30'),
    joinDateAndTime('20240325', '1530'),
  ])('reads the time %s', (cell) => {
    vi.stubEnv('TZ', zone);
    expect(column([cell])).toEqual(['2024-03-25T15:30:00.000Z']);
  });
});

it.each([
  ['2024-03-25 12:05 AM', '2024-03-25T00:05:00.000Z'],
  ['2024-03-25 01-PM', '2024-03-25T13:00:00.000Z'],
  ['2024-03-25T01:02:03.4567Z', '2024-03-25T01:02:03.456Z'],
  ['Mar 2024', '2024-03-01T00:00:00.000Z'],
  ['2024-03', '2024-03-01T00:00:00.000Z'],
  ['25-Mar-87', '1987-03-25T00:00:00.000Z'],
])('reads %s', (cell, time) => {
  expect(column([cell])).toEqual([time]);
});

it.each([
  '',
  'Total',
  '2023-02-29',
  '2024-13-01',
  '2024-01-00',
  '2024-01-02 25:00',
  'Mar 24',
  '1.71132E+12',
  '12.5',
])('finds no date in %j', (cell) => {
  expect(readDate(cell, 'dmy')).toBeNull();
});

it('keeps the written date apart from the zone', () => {
  expect(readDate('2024-03-25 00:00+09:00', 'dmy')).toEqual({
    wallMs: Date.UTC(2024, 2, 25),
    offsetMs: 32_400_000,
  });
});

it('lets one telling cell settle the order', () => {
  expect(days(['01/02/2024', '13/02/2024'])).toEqual(['2024-02-01', '2024-02-13']);
  expect(days(['01/02/2024', '01/13/2024'])).toEqual(['2024-01-02', '2024-01-13']);
});

it('asks when several orders fit, and takes the answer', () => {
  expect(refusalOf(() => column(['01/02/2024']))).toMatch(/2024-02-01.*2024-01-02.*--date-order/);
  expect(refusalOf(() => column(['25.03.24']))).toMatch(/2024-03-25.*2025-03-24/);
  expect(days(['01/02/03'], { dateOrder: 'ymd' })).toEqual(['2001-02-03']);
});

it('refuses a column that mixes orders', () => {
  expect(refusalOf(() => column(['13/01/2024', '01/14/2024']))).toMatch(/different orders.*--date-order/);
});
