import { describe, expect, it } from 'vitest';
import { matchLots } from '../../../../src/main/portfolio/lots';
import { ACCOUNTS, buy, entry, profileOf, sell, split, transfer } from '../../../support/entries';

const bookOf = (entries, country = 'us') => matchLots(entries, ACCOUNTS, profileOf(country));
const kinds = (book) => book.problems.map(({ kind }) => kind);
const lotsOf = (book) => book.lots.map((lot) => `${lot.quantity} ${lot.symbol} ${lot.cost} ${lot.acquired}`);

describe('the parts of a sale', () => {
  it('give each lot its date, term and disallowed loss', () => {
    const { sales } = bookOf([
      buy('2024-01-08', 10, 1000),
      buy('2025-03-03', 10, 500),
      sell('2025-06-02', 20, 1400),
      buy('2025-06-09', 5, 350),
    ]);
    expect(sales[0].parts()).toEqual([
      {
        acquired: '2024-01-08',
        quantity: '10',
        proceeds: '700.00',
        cost: '1000.00',
        disallowed: '150.00',
        gain: '-150.00',
        term: 'long',
      },
      {
        acquired: '2025-03-03',
        quantity: '10',
        proceeds: '700.00',
        cost: '500.00',
        disallowed: '0.00',
        gain: '200.00',
        term: 'short',
      },
    ]);
    expect(structuredClone(sales)).toMatchObject([{ kind: 'shares', gain: '50.00' }]);
  });

  it('give India’s 2018 value, and the UK’s rule', () => {
    const india = bookOf(
      [buy('2016-05-02', 10, 1000, { fmv2018: '150' }), sell('2025-06-02', 10, 2000)],
      'in',
    );
    expect(india.sales[0].parts()).toMatchObject([
      { cost: '1500.00', grandfathered: { paid: '1000.00', value2018: '1500.00' } },
    ]);
    const uk = bookOf(
      [buy('2024-01-08', 10, 1000), sell('2025-06-02', 10, 800), buy('2025-06-09', 4, 300)],
      'uk',
    );
    expect(uk.sales[0].parts()).toMatchObject([
      { rule: 'thirtyDay', quantity: '4', gain: '20.00' },
      { rule: 'pool', quantity: '6', gain: '-120.00' },
    ]);
  });
});

describe('a spin-off', () => {
  const held = [
    buy('2023-01-09', 30, 3000),
    buy('2025-03-03', 10, 2000),
    buy('2025-03-03', 5, 100, { symbol: 'OWN' }),
  ];
  const spinOff = (more) =>
    entry('spin-off', '2025-06-02', { symbol: 'KID', quantity: '8', cost: null, ...more });

  it.each([{ costPercent: '10' }, { cost: '500' }])(
    'takes its part of each lot’s cost, and its date, from %o',
    (share) => {
      const book = bookOf([...held, spinOff({ parent: 'XYZ', ...share })]);
      expect(lotsOf(book)).toEqual([
        '6 KID 300.00 2023-01-09',
        '2 KID 200.00 2025-03-03',
        '5 OWN 100.00 2025-03-03',
        '30 XYZ 2700.00 2023-01-09',
        '10 XYZ 1800.00 2025-03-03',
      ]);
      expect(book.problems).toEqual([]);
    },
  );

  it.each(['us', 'uk'])('leaves no cost that may be too high (%s)', (country) => {
    const costs = (more) => {
      const book = bookOf([...held, spinOff(more)], country);
      expect(kinds(book)).toEqual(['spin-off']);
      return book.holdings.map(({ cost }) => cost);
    };
    expect(costs({ parent: 'XYZ' })).toEqual([null, '100.00', null]);
    expect(costs({})).toEqual([null, null, null]);
  });

  it('divides a UK pool once, though two accounts record it, and names one that does not', () => {
    const both = [
      ...held,
      buy('2025-03-03', 40, 3000, { account: 'second' }),
      spinOff({ parent: 'XYZ', costPercent: '25' }),
    ];
    expect(bookOf(both, 'uk').problems).toMatchObject([
      { kind: 'spin-off-missing', symbol: 'XYZ', account: 'second' },
    ]);
    const book = bookOf(
      [...both, spinOff({ parent: 'XYZ', costPercent: '25', account: 'second', date: '2025-06-04' })],
      'uk',
    );
    expect(lotsOf(book)).toEqual(['80 XYZ 6000.00 null', '5 OWN 100.00 null', '16 KID 2000.00 null']);
  });
});

describe('cash from a holding', () => {
  const held = [buy('2023-01-09', 10, 20), buy('2025-03-03', 10, 300)];
  const returned = (amount) => entry('return-of-capital', '2025-06-02', { amount });

  it('lowers the cost lot by lot when it returns capital, and the excess is a gain', () => {
    const book = bookOf([...held, returned('100')]);
    expect(book.lots.map(({ cost }) => cost)).toEqual(['0.00', '250.00']);
    expect(book.sales).toMatchObject([{ kind: 'return-of-capital', gains: { long: '30.00' } }]);
    expect(bookOf([...held, returned('100')], 'uk')).toMatchObject({ lots: [{ cost: '220.00' }], sales: [] });
    expect(bookOf([...held, returned('400')], 'uk')).toMatchObject({
      lots: [{ cost: '0.00' }],
      sales: [{ gain: '80.00' }],
    });
  });

  it('is all gain when it comes just after the last sale, and unknown with no history', () => {
    expect(bookOf([...held, sell('2025-05-28', 20, 900), returned('7')]).sales[1]).toMatchObject({
      gain: '7.00',
      term: 'short',
    });
    expect(bookOf([returned('7')])).toMatchObject({
      sales: [{ gain: null }],
      problems: [{ kind: 'no-purchase' }],
    });
  });

  const merger = (more) =>
    entry('exchange', '2025-06-02', {
      quantity: '20',
      toSymbol: 'NEW',
      toQuantity: '10',
      cash: '100',
      ...more,
    });

  it('is asked about when a merger pays it', () => {
    const book = bookOf([...held, merger({ value: '400' })]);
    expect(book).toMatchObject({
      holdings: [{ symbol: 'NEW', quantity: '10', cost: null }],
      sales: [{ proceeds: '100.00', gain: null }],
    });
    expect(kinds(book)).toEqual(['merger-cash']);
  });

  it('is taxed as the company’s notice says', () => {
    const partly = [...held, merger({ value: '400', taxed: 'cash' })];
    expect(bookOf(partly)).toMatchObject({
      sales: [{ kind: 'merger-cash', gains: { long: '50.00', short: '0.00' } }],
      lots: [{ cost: '20.00', acquired: '2023-01-09' }, { cost: '250.00' }],
    });
    expect(bookOf(partly, 'uk')).toMatchObject({
      sales: [{ cost: '64.00', gain: '36.00' }],
      lots: [{ cost: '256.00' }],
    });
    const wholly = bookOf([...held, merger({ value: '400', taxed: 'all' })]);
    expect(wholly.sales).toMatchObject([{ gains: { long: '230.00', short: '-50.00' } }]);
    expect(lotsOf(wholly)).toEqual(['10 NEW 400.00 2025-06-02']);
  });

  const inLieu = (more) => entry('cash-in-lieu', '2025-06-05', { amount: '12', ...more });
  const byCount = (added) => entry('split', '2025-06-02', { change: { added } });

  it.each([
    ['a ratio left in the account', split('2025-06-02', 1, 10), {}],
    ['only one ratio explains', byCount('-185'), {}],
    [
      'the broker states',
      entry('exchange', '2025-06-02', { quantity: '205', toSymbol: 'NEW', toQuantity: '20' }),
      { fraction: '0.5' },
    ],
  ])('sells the fraction that %s', (_, event, more) => {
    for (const country of ['us', 'uk']) {
      expect(bookOf([buy('2025-01-06', 205, 410), event, inLieu(more)], country)).toMatchObject({
        holdings: [{ quantity: '20', cost: '400.00' }],
        sales: [{ quantity: '0.5', cost: '10.00', gain: '2.00' }],
        problems: [],
      });
    }
  });

  it('asks for a fraction that several ratios would explain', () => {
    const book = bookOf([buy('2025-01-06', 25, 50), byCount('-23'), inLieu({})]);
    expect(book).toMatchObject({
      holdings: [{ quantity: '2' }],
      sales: [{ gain: null }],
      problems: [{ kind: 'no-fraction' }],
    });
  });
});

it('cancels a journal within one account', () => {
  const book = bookOf([buy('2025-03-03', 12, 600), ...transfer('2025-07-15', 5, 'main', 'main')]);
  expect(lotsOf(book)).toEqual(['12 XYZ 600.00 2025-03-03']);
  expect(book.problems).toEqual([]);
});
