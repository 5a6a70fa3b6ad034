import { describe, expect, it } from 'vitest';
import { filedAccounts } from '../../../../src/main/analysis/fundamentals/accounts';
import {
  againstMedian,
  checkedPriceToEarnings,
  peerMedian,
  pegRatio,
} from '../../../../src/main/analysis/fundamentals/valuation';

/** Each row is `start end value filed`. */
function series(measure, rows: string[], { currency = 'USD', foreign = false } = {}) {
  const read = (row: string) => {
    const [start, end, value, filedOn] = row.split(' ');
    return {
      start: Date.parse(start),
      end: Date.parse(end),
      value: Number(value),
      filedOn: Date.parse(filedOn),
      foreign,
    };
  };
  return { measure, currency, rows: rows.map(read) };
}
const at = (date: string, ...all) => filedAccounts(all, Date.parse(`${date}T23:59Z`));

// A fiscal year of 53 weeks, and then one of 52.
const YEAR = '2022-09-25 2023-09-30 400 2023-11-03';
const HALF_BEFORE = '2022-09-25 2023-04-01 210 2023-05-05';
const HALF = '2023-10-01 2024-03-30 250 2024-04-26';
const INCOME = series('netIncome', [
  '2022-09-25 2023-09-30 40 2023-11-03',
  '2022-09-25 2023-04-01 20 2023-05-05',
  '2023-10-01 2024-03-30 24 2024-04-26',
]);
const revenue = (...rows: string[]) => series('revenue', rows);

describe('twelve months as filed', () => {
  it('adds the year to date to the last year, from the day after the filing', () => {
    const all = [INCOME, revenue(YEAR, HALF_BEFORE, HALF)];
    expect(at('2024-04-26', ...all)).toMatchObject({ revenue: 400, netIncome: 40 });
    expect(at('2024-04-27', ...all)).toMatchObject({
      revenue: 440,
      netIncome: 44,
      margin: 10,
      freeCashMargin: null,
    });
    expect(at('2024-11-15', ...all)).toBeNull();
  });

  it('takes a restatement from when it was filed', () => {
    const all = [INCOME, revenue(YEAR, HALF_BEFORE, HALF, '2022-09-25 2023-09-30 390 2024-06-14')];
    expect([at('2024-06-14', ...all).revenue, at('2024-06-15', ...all).revenue]).toEqual([440, 430]);
  });

  it('does not mix months restated for a spin-off with a year that was not', () => {
    expect(
      at('2024-05-10', INCOME, revenue(YEAR, HALF_BEFORE, HALF, '2022-09-25 2023-04-01 140 2024-04-26')),
    ).toBeNull();
  });

  it('follows a change of tag, but never joins a part to the whole', () => {
    const old = revenue(YEAR, HALF_BEFORE);
    expect(at('2024-05-10', INCOME, old, revenue(HALF, '2022-09-25 2023-04-01 210 2024-04-26')).revenue).toBe(
      440,
    );
    expect(
      at('2024-05-10', INCOME, old, revenue(HALF, '2022-09-25 2023-04-01 60 2024-04-26')).revenue,
    ).toBeNull();
    expect(at('2024-01-10', INCOME, revenue(YEAR.replace(' 400', ' 90')), old).revenue).toBe(400);
  });

  it('finds a fourth quarter by subtraction', () => {
    const years = revenue(
      YEAR,
      '2022-09-25 2023-07-01 290 2023-08-04',
      '2021-09-26 2022-09-24 380 2022-10-28',
      '2021-09-26 2022-06-25 280 2022-07-29',
    );
    expect(at('2024-01-10', INCOME, years).revenueGrowth).toBeCloseTo(10);
  });

  it.each([
    [150, 250, 20],
    [-50, 250, null],
    [150, -10, null],
  ])('gives equity from %d to %d a return of %s', (opening, closing, expected) => {
    const equity = series('equity', [
      `2022-09-24 2022-09-24 ${opening} 2022-10-28`,
      `2023-09-30 2023-09-30 ${closing} 2023-11-03`,
    ]);
    expect(at('2024-01-10', INCOME, equity).returnOnEquity).toBe(expected);
  });

  it("keeps to the currency of a foreign issuer's books, whose year stays current longer", () => {
    const year = (value: number, of = 2023) => `${of}-01-01 ${of}-12-31 ${value} 2024-04-18`;
    const [books, translated] = ['TWD', 'USD'].map((currency) => ({ currency, foreign: true }));
    const accounts = at(
      '2025-02-03',
      series('netIncome', [year(3)], translated),
      series('revenue', [year(10)], translated),
      series('netIncome', [year(60, 2022), year(90)], books),
      series('revenue', [year(240, 2022), year(300)], books),
    );
    expect(accounts).toMatchObject({
      currency: 'TWD',
      margin: 30,
      revenueGrowth: 25,
      earningsGrowth: 50,
      foreign: true,
    });
  });
});

describe('valuation', () => {
  it('has a PEG only with earnings and growth', () => {
    expect([pegRatio(30, 20), pegRatio(30, 0), pegRatio(-30, -20), pegRatio(null, 20)]).toEqual([
      1.5,
      null,
      null,
      null,
    ]);
  });

  it('compares with the median of the peers that have a figure', () => {
    expect([peerMedian([10, null, 40, 20, 90], 2), peerMedian([10, null], 2)]).toEqual([30, null]);
    expect([34, 33, 27, 26].map((own) => againstMedian(own, 30, 10))).toEqual([1, 0, 0, -1]);
    expect([0.9, -1.5].map((own) => againstMedian(own, 0, 10))).toEqual([0, -1]);
  });

  const london = {
    priceToEarnings: 20,
    price: 700,
    currency: 'GBp',
    earningsPerShare: 0.35,
    marketValue: 2e9,
    netIncome: 1e8,
    accountsCurrency: 'GBP',
  };
  const receipt = {
    ...london,
    price: 140,
    currency: 'USD',
    earningsPerShare: 7,
    netIncome: 3.2e9,
    accountsCurrency: 'TWD',
  };
  it.each([
    ['in pence', london, 20],
    ['with pence over pounds', { ...london, priceToEarnings: 2000 }, null],
    ['with pence over pounds twice', { ...london, priceToEarnings: 0.2, earningsPerShare: 35 }, null],
    ['with earnings from before a split', { ...london, priceToEarnings: 10, earningsPerShare: 0.7 }, null],
    ['of a receipt with books in another currency', receipt, 20],
    ['of a receipt with unconverted earnings', { ...receipt, earningsPerShare: 45 }, null],
  ])('checks a quoted P/E %s', (_case, quoted, expected) => {
    expect(checkedPriceToEarnings(quoted)).toBe(expected);
  });
});
