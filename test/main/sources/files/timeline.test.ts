import { describe, expect, it } from 'vitest';
import { TIMEFRAMES } from '../../../../src/shared/timeframe';
import { generatedCandles, toCsv } from '../../../support/generated-candles';
import { datesOf, endOf, iso, onDates, read, refusal } from './price-files';

const week = ['08', '09', '10', '11', '12'].map((day) => `2024-01-${day}`);
const nextWeek = ['15', '16', '17', '18', '19'].map((day) => `2024-01-${day}`);

describe('timeframe', () => {
  it.each(TIMEFRAMES.filter((timeframe) => timeframe !== '1mo'))('finds %s', (timeframe) => {
    const candles = generatedCandles({ count: 50, start: '2024-01-05', timeframe, weekdaysOnly: true });
    expect(read(toCsv(candles))).toMatchObject({ timeframe, candles });
  });

  it('finds four-hour bars in a session that has two', () => {
    const history = read(onDates(...week.flatMap((day) => [`${day} 09:30-05:00`, `${day} 13:30-05:00`])));
    expect([history.timeframe, iso(history.candles[0].time)]).toEqual(['4h', '2024-01-08T14:30:00.000Z']);
  });

  it('starts a month on its first day, however it is labelled', () => {
    const history = read(onDates('2024-01-31', '2024-02-29', '2024-03-28'));
    expect(datesOf(history)).toEqual(['2024-01-01', '2024-02-01', '2024-03-01']);
    expect(history.candles[1].closedAt).toBe(endOf('2024-02-29'));
  });

  it('leaves out the latest day at the end of a weekly file', () => {
    const history = read(
      onDates('2024-01-01', '2024-01-08', '2024-01-15', '2024-01-22', '2024-01-29', '2024-02-02'),
    );
    expect(datesOf(history).at(-1)).toBe('2024-01-29');
    expect(history.notes).toEqual([expect.stringContaining('2024-02-02')]);
  });

  it('takes a lone row as a day, and says so', () => {
    expect(read(onDates('2024-01-08'))).toMatchObject({
      timeframe: '1d',
      notes: [expect.stringContaining('a day')],
    });
  });

  it('refuses a spacing that is no timeframe', () => {
    expect(refusal(onDates(...[1, 2, 3].map((n) => `2024-01-08 09:${n}0`)))).toMatch(/10 minutes apart/);
  });

  it('refuses weeks that turn into days', () => {
    const weeks = generatedCandles({ count: 40, timeframe: '1w' });
    const days = generatedCandles({ count: 5, start: '2023-10-08' });
    expect(refusal(toCsv([...weeks, ...days]))).toMatch(/different lengths/);
  });
});

describe('bar times', () => {
  const dates = [...week, ...nextWeek];
  it.each([
    ['midnight in India', (day) => `${day} 00:00:00+05:30`],
    ['midnight in India as an epoch', (day) => Date.parse(`${day}T00:00+05:30`)],
    ['the open in New York', (day) => Date.parse(`${day}T14:30Z`)],
    ['the close in New York', (day) => `${day} 16:00:00`],
    ['the evening before, as for currencies', (day) => iso(Date.parse(day) - 2 * 3_600_000)],
    ['the last millisecond', (day) => iso(endOf(day))],
  ])('gives the trading date to a day stamped at %s', (_, stamp) => {
    expect(datesOf(read(onDates(...dates.map(stamp))))).toEqual(dates);
  });

  it('dates UTC days that are written in a western zone', () => {
    const history = read(onDates('2024-01-08T19:00-05:00', '2024-01-09T19:00-05:00'));
    expect(datesOf(history)).toEqual(['2024-01-09', '2024-01-10']);
  });

  it('moves a closing time to the start of its bar', () => {
    const history = read(onDates('2024-01-08T09:59:59.999Z', '2024-01-08T10:59:59.999Z'));
    expect(iso(history.candles[0].time)).toBe('2024-01-08T09:00:00.000Z');
  });

  it('says when hours are taken as UTC', () => {
    const history = read([
      'Date,Time,Open,High,Low,Close',
      '20240108,093000,1,1,1,1',
      '20240108,093500,1,1,1,1',
    ]);
    expect(history).toMatchObject({ timeframe: '5m', notes: [expect.stringContaining('taken as UTC')] });
  });
});

describe('order of day and month', () => {
  it('is settled by the spacing of monthly bars', () => {
    const months = [2022, 2023].flatMap((year) =>
      Array.from({ length: 12 }, (_, at) => `${at + 1}/01/${year}`),
    );
    expect(read(onDates(...months)).timeframe).toBe('1mo');
  });

  it('is settled by a skipped weekend', () => {
    const history = read(onDates(...[3, 4, 5, 8, 9, 10].map((day) => `${day}/1/2024`)));
    expect(datesOf(history)[0]).toBe('2024-01-03');
  });

  it('is asked for when days and months both fit', () => {
    const file = onDates('01/01/2024', '01/02/2024', '01/03/2024');
    expect(refusal(file)).toContain('--date-order');
    expect(read(file, { hints: { dateOrder: 'dmy' } }).timeframe).toBe('1mo');
    expect(read(file, { hints: { dateOrder: 'mdy' } }).timeframe).toBe('1d');
  });

  it('is not settled by an order that merely puts the other rows after the as-of time', () => {
    const file = onDates('04/04/2024', '05/04/2024');
    expect(refusal(file, { asOfMs: endOf('2024-04-05') })).toContain('--date-order');
  });

  it('is questioned when the answer does not fit', () => {
    const file = onDates('01/12/2024', '01/13/2024', '01/14/2024', '01/15/2024');
    expect(refusal(file, { hints: { dateOrder: 'dmy' } })).toContain('--date-order');
  });

  it('is refused when a spreadsheet has swapped some', () => {
    const file = onDates('2024-11-01', '2024-12-01', '01/13/2024', '01/14/2024');
    expect(refusal(file)).toMatch(/swaps days and months/);
  });
});
