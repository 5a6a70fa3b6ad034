import { describe, expect, it } from 'vitest';
import { washingCall } from '../../../../src/main/debate/harvest/plan/caveats';
import { matchLots } from '../../../../src/main/portfolio/lots';
import { replay } from '../../../../src/main/portfolio/lots/replay';
import { ACCOUNTS, buy, option, profileOf, sell, split } from '../../../support/entries';

const bookOf = (entries, country = 'us') => matchLots(entries, ACCOUNTS, profileOf(country));
const kinds = (book) => book.problems.map(({ kind }) => kind);
const lotsOf = (book) => book.lots.map((lot) => `${lot.quantity} ${lot.symbol} ${lot.cost} ${lot.acquired}`);
const short = { position: 'short' };

describe('options', () => {
  const call = { right: 'call' };

  it('count when closed or expired, and a written one is short-term however old', () => {
    const far = { expiry: '2026-06-19' };
    const book = bookOf([
      option('2025-01-06', 'sell-to-open', 2, 600, far),
      option('2025-01-06', 'buy-to-open', 1, 250, { ...far, ...call }),
      option('2026-03-02', 'buy-to-close', 1, 100, far),
      option('2026-06-19', 'expired', 1, null, far),
      option('2026-06-19', 'expired', 1, null, { ...far, ...call }),
    ]);
    expect(book.sales).toMatchObject([
      {
        kind: 'written-option',
        symbol: 'XYZ 2026-06-19 20 put',
        quantity: '1',
        proceeds: '300.00',
        cost: '100.00',
        term: 'short',
      },
      { kind: 'written-option', gain: '300.00', term: 'short' },
      { kind: 'option', gain: '-250.00', term: 'long' },
    ]);
    expect(book).toMatchObject({ lots: [], holdings: [], open: [], problems: [] });
  });

  it('on an index are 60% long-term, and never washed', () => {
    const spx = { symbol: 'SPXW' };
    const { sales } = bookOf([
      option('2025-06-02', 'buy', 1, 500, spx),
      option('2025-06-03', 'sell', 1, 400, spx),
      option('2025-06-04', 'buy', 1, 400, spx),
    ]);
    expect(sales).toMatchObject([
      { kind: 'index-option', term: 'mixed', gains: { long: '-60.00', short: '-40.00' } },
    ]);
  });

  it.each(['us', 'uk', 'in', 'flat'])('change the cost or the proceeds of their shares (%s)', (country) => {
    const gainOf = (opened, ended, right) => {
      const [first, last] =
        (opened === 'sell-to-open') === (right === 'put')
          ? [buy('2025-07-21', 100, 2000), sell('2025-09-15', 100, 2000)]
          : [buy('2025-03-03', 100, 2000), sell('2025-07-21', 100, 2000)];
      const book = bookOf(
        [
          first,
          last,
          option('2025-06-02', opened, 1, 300, { right }),
          option('2025-07-18', ended, 1, null, { right }),
        ],
        country,
      );
      expect(book).toMatchObject({ problems: [], open: [], sales: [{ kind: 'shares' }] });
      return `${book.sales[0].proceeds} ${book.sales[0].cost}`;
    };
    expect(gainOf('sell-to-open', 'assigned', 'put')).toBe('2000.00 1700.00');
    expect(gainOf('sell-to-open', 'assigned', 'call')).toBe('2300.00 2000.00');
    expect(gainOf('buy-to-open', 'exercised', 'call')).toBe('2000.00 2300.00');
    expect(gainOf('buy-to-open', 'exercised', 'put')).toBe('1700.00 2000.00');
  });

  it('find their own shares among the day’s trades, by the strike', () => {
    const book = bookOf([
      option('2025-06-02', 'sell-to-open', 1, 300),
      option('2025-06-02', 'sell-to-open', 2, 100, { strike: '15' }),
      buy('2025-07-18', 100, 1200),
      buy('2025-07-18', 200, 3000),
      buy('2025-07-18', 100, 2000),
      option('2025-07-18', 'assigned', 1, null),
      option('2025-07-18', 'buy', 2, 0, { strike: '15' }),
    ]);
    expect(book.lots.map(({ cost }) => cost)).toEqual(['1200.00', '2900.00', '1700.00']);
    expect(book.sales).toEqual([]);
  });

  it('are unknown, and not zero, where a trade is missing', () => {
    const closed = bookOf([option('2025-07-01', 'sell-to-close', 1, 80)]);
    expect(closed).toMatchObject({
      sales: [{ gain: null }],
      problems: [{ kind: 'no-opening', contract: 'XYZ 2025-07-18 20 put' }],
    });
    const assigned = bookOf([option('2025-07-18', 'assigned', 1, null), buy('2025-07-18', 100, 2000)]);
    expect(assigned).toMatchObject({ lots: [{ cost: null }], problems: [{ kind: 'no-premium' }] });
    const written = option('2025-06-02', 'sell-to-open', 1, 300);
    expect(kinds(bookOf([written, option('2025-07-18', 'assigned', 1, null)]))).toEqual(['no-delivery']);
    expect(bookOf([written, buy('2025-09-01', 1, 20)])).toMatchObject({
      sales: [{ date: '2025-07-18', gain: null }],
      problems: [{ kind: 'not-closed' }],
      open: [],
    });
    expect(bookOf([written]).open).toEqual([
      { symbol: 'XYZ', contract: 'XYZ 2025-07-18 20 put', account: 'main', quantity: '-1' },
    ]);
  });

  it('are left out of the gains outside the US, and in a sheltered account', () => {
    const trades = (more) => [
      option('2025-06-02', 'buy', 1, 50, more),
      option('2025-07-01', 'sell-to-close', 2, 80, more),
    ];
    expect(bookOf(trades({}), 'uk')).toMatchObject({ sales: [], problems: [] });
    expect(bookOf(trades({ account: 'ira' }))).toMatchObject({ sales: [], problems: [] });
  });

  it.each(['2025-05-20', '2025-06-10'])('wash a loss on the shares when a call is bought on %s', (date) => {
    const { sales, lots } = bookOf([
      buy('2025-01-06', 200, 5000),
      sell('2025-06-02', 200, 4000),
      option(date, 'buy-to-open', 1, 100, call),
      option('2025-07-15', 'sell-to-close', 1, 150, call),
    ]);
    expect(sales).toMatchObject([
      { disallowed: '500.00', gain: '-500.00' },
      { cost: '600.00', gain: '-450.00' },
    ]);
    expect(lots).toEqual([]);
  });

  it('keep the shares out of a plan while a bought call would wash their loss', () => {
    const entries = [buy('2025-01-06', 200, 5000), option('2025-06-02', 'buy-to-open', 1, 100, call)];
    const { rules, held } = replay(entries, ACCOUNTS, profileOf('us'));
    expect(washingCall(rules, held, '2025-07-02')).toContain('Sell from 2025-07-03');
    expect(washingCall(rules, held, '2025-07-03')).toBeNull();
  });

  it('wash a loss on the same contract', () => {
    const { sales } = bookOf([
      option('2025-06-02', 'sell-to-open', 1, 100),
      option('2025-06-03', 'buy-to-close', 1, 180),
      option('2025-06-10', 'sell-to-open', 1, 200),
      option('2025-07-18', 'expired', 1, null),
    ]);
    expect(sales).toMatchObject([
      { disallowed: '80.00', gain: '0.00' },
      { proceeds: '200.00', cost: '80.00' },
    ]);
  });
});

describe('short sales', () => {
  it('count on the day they are closed, as short-term, and the rest of the purchase is held', () => {
    const book = bookOf([
      sell('2024-03-04', 10, 500, short),
      split('2024-09-02', 2, 1),
      buy('2025-06-02', 25, 500),
    ]);
    expect(book).toMatchObject({
      sales: [{ kind: 'short', date: '2025-06-02', quantity: '20', gain: '100.00', term: 'short' }],
      problems: [],
      open: [],
    });
    expect(lotsOf(book)).toEqual(['5 XYZ 100.00 2025-06-02']);
  });

  it('belong to the day of the sale in the UK', () => {
    const book = bookOf([sell('2025-03-03', 10, 500, short), buy('2025-06-02', 10, 400, short)], 'uk');
    expect(book).toMatchObject({ sales: [{ date: '2025-03-03', gain: '100.00' }], lots: [], problems: [] });
  });

  it('are no holding while open, and nor is a cover whose sale is missing', () => {
    expect(bookOf([sell('2025-03-03', 10, 500, short)])).toMatchObject({
      sales: [],
      holdings: [],
      open: [{ quantity: '-10', contract: null }],
    });
    expect(bookOf([buy('2025-03-03', 10, 500, short)])).toMatchObject({
      sales: [{ gain: null }],
      holdings: [],
      problems: [{ kind: 'no-opening' }],
    });
  });

  it('keep a day’s cover and purchase apart when it has no times', () => {
    const book = bookOf([
      sell('2025-03-03', 10, 500, short),
      buy('2025-04-01', 10, 400, short),
      buy('2025-04-01', 10, 410),
    ]);
    expect(book).toMatchObject({ sales: [{ gain: '100.00' }], lots: [{ cost: '410.00' }], problems: [] });
  });

  it('are assumed, and asked about, for an unmarked round trip', () => {
    const book = bookOf([sell('2025-09-15', 8, 160), buy('2025-09-18', 8, 152)]);
    expect(book).toMatchObject({ holdings: [], sales: [{ kind: 'short', gain: '8.00' }] });
    expect(kinds(book)).toEqual(['assumed-short']);
    expect(kinds(bookOf([sell('2025-09-15', 8, 160), buy('2025-12-18', 8, 152, short)]))).toEqual([]);
  });

  it.each([
    ['of another size', [sell('2025-09-15', 8, 160), buy('2025-09-18', 9, 152)], 'us'],
    ['on day 31', [sell('2025-09-15', 8, 160), buy('2025-10-16', 8, 152)], 'us'],
    [
      'after a sale that is marked long',
      [sell('2025-09-15', 8, 160, { position: 'long' }), buy('2025-09-18', 8, 152)],
      'us',
    ],
    ['in India', [sell('2025-09-15', 8, 160, short), buy('2025-09-18', 8, 152)], 'in'],
    [
      'in an IRA',
      [sell('2025-09-15', 8, 160, { account: 'ira' }), buy('2025-09-18', 8, 152, { account: 'ira' })],
      'us',
    ],
  ])('never use up a purchase %s', (_, entries, country) => {
    const book = bookOf(entries, country);
    expect(book.holdings).toMatchObject([{ quantity: entries[1].quantity }]);
    expect(kinds(book)).toEqual(['no-purchase']);
  });
});

describe('a split of the shares', () => {
  it('adjusts each open contract once, in every account', () => {
    const book = bookOf([
      buy('2025-01-06', 10, 400),
      option('2025-02-03', 'sell-to-open', 1, 300, { strike: '40', account: 'Other' }),
      option('2025-02-03', 'sell-to-open', 1, 100, { account: 'Other' }),
      split('2025-03-03', 2, 1),
      option('2025-04-01', 'buy-to-close', 2, 50, { account: 'Other' }),
    ]);
    expect(book.sales).toMatchObject([{ symbol: 'XYZ 2025-07-18 20 put', quantity: '2', gain: '250.00' }]);
    expect(book.open).toMatchObject([{ contract: 'XYZ 2025-07-18 10 put', quantity: '-2' }]);
    expect(kinds(book)).toEqual([]);
  });
});

describe('a short that is covered as the year ends', () => {
  it.each([
    ['us', '2025-12-31', 1100, '2026-01-02'],
    ['us', '2025-12-31', 900, '2025-12-31'],
    ['us', '2025-12-30', 1100, '2025-12-30'],
    ['flat', '2025-12-31', 1100, '2025-12-31'],
  ])('under %s rules, on %s for %d, counts on %s', (country, covered, paid, date) => {
    const book = bookOf([sell('2025-11-03', 10, 1000, short), buy(covered, 10, paid, short)], country);
    expect(book.sales).toMatchObject([{ kind: 'short', date }]);
  });
});
