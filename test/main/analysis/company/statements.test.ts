import { describe, expect, it } from 'vitest';
import { statementsOf } from '../../../../src/main/analysis/fundamentals/statements';

/** Each row is `start end value filed`. */
function series(measure, ...rows: string[]) {
  const read = (row: string) => {
    const [start, end, value, filedOn] = row.split(' ');
    const [from, to, filed] = [start, end, filedOn].map(Date.parse);
    return { start: from, end: to, value: Number(value), filedOn: filed, foreign: false };
  };
  return { measure, currency: 'USD', rows: rows.map(read) };
}
const HALF = (value: number) => `2023-01-01 2023-06-30 ${value} 2023-08-01`;
const THIRD = (value: number) => `2023-07-01 2023-09-30 ${value} 2023-11-01`;
const NINE = (value: number) => `2023-01-01 2023-09-30 ${value} 2023-11-01`;
const YEAR = (value: number) => `2023-01-01 2023-12-31 ${value} 2024-02-15`;

const INCOME = series('netIncome', THIRD(100), NINE(280), YEAR(400));
const REVENUE = series('revenue', THIRD(1000), NINE(2900), YEAR(4100));
const EPS = series('earningsPerShare', THIRD(1), NINE(2.8), YEAR(4));

function at(date: string, all, { span = 'quarter', splits = [], hasTape = true } = {}) {
  const asOfMs = Date.parse(`${date}T23:59Z`);
  const candles = [Date.UTC(2020, 0, 2), asOfMs].map((time) => ({ time, closedAt: time }));
  const tape = hasTape ? { currency: 'USD', candles, splits, checkedAt: asOfMs } : null;
  return statementsOf(all, { asOfMs, span, count: 5, tape })?.periods;
}

describe('statements by quarter', () => {
  it('has the fourth quarter, as the year less nine months, from the day after the annual report', () => {
    const all = [INCOME, REVENUE, EPS];
    expect(at('2024-02-15', all).map(({ items }) => items.revenue)).toEqual([1000]);
    expect(at('2024-02-16', all)).toEqual([
      {
        end: Date.UTC(2023, 11, 31),
        knownAt: Date.UTC(2024, 1, 16, 5),
        items: { revenue: 1200, netIncome: 120, earningsPerShare: 1.2 },
        isEpsDerived: true,
      },
      {
        end: Date.UTC(2023, 8, 30),
        knownAt: Date.UTC(2023, 10, 2, 5),
        items: { revenue: 1000, netIncome: 100, earningsPerShare: 1 },
        isEpsDerived: false,
      },
    ]);
    expect(at('2023-11-01', all)).toBeUndefined();
  });

  it('takes cash flows from the year to date, and gross profit from the cost of revenue', () => {
    const all = [
      INCOME,
      REVENUE,
      series('costOfRevenue', THIRD(400)),
      series('operatingCash', HALF(300), NINE(480)),
      series('capitalSpending', HALF(50), NINE(80)),
      series('cash', '2023-09-30 2023-09-30 75 2023-11-01'),
    ];
    expect(at('2023-12-01', all)[0].items).toMatchObject({ grossProfit: 600, freeCash: 150, cash: 75 });
  });

  it('takes a correction only from when it was filed', () => {
    const all = [INCOME, series('revenue', THIRD(1000), '2023-07-01 2023-09-30 950 2024-01-10')];
    expect(at('2024-01-10', all)[0].items.revenue).toBe(1000);
    expect(at('2024-01-11', all)[0].items.revenue).toBe(950);
  });

  it('has no fourth quarter when the annual report leaves out a business that the nine months hold', () => {
    const before = ['2022-01-01 2022-12-31 3800 2023-02-15', '2022-01-01 2022-12-31 3000 2024-02-15'];
    const all = [INCOME, series('revenue', THIRD(1000), NINE(2900), YEAR(3200), ...before)];
    expect(at('2024-03-01', all).map(({ items }) => items.revenue)).toEqual([1000]);
  });

  it('puts EPS in the shares of the as-of time, across a split between the two filings', () => {
    const all = [INCOME, series('earningsPerShare', THIRD(1), NINE(2.8), YEAR(1))];
    const eps = (options) => at('2024-03-01', all, options).map(({ items }) => items.earningsPerShare);
    expect(eps({ splits: [{ at: Date.UTC(2024, 0, 5), ratio: 4 }] })).toEqual([expect.closeTo(0.3), 0.25]);
    // With the split unknown, the two filings count different numbers of shares.
    expect(eps({})).toEqual([undefined, 1]);
    expect(eps({ hasTape: false })).toEqual([undefined, undefined]);
  });

  it('gives whole years too', () => {
    expect(at('2024-03-01', [INCOME, REVENUE, EPS], { span: 'year' }).map(({ items }) => items)).toEqual([
      { revenue: 4100, netIncome: 400, earningsPerShare: 4 },
    ]);
  });
});
