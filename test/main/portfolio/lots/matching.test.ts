import { describe, expect, it } from 'vitest';
import { matchLots } from '../../../../src/main/portfolio/lots';
import { ACCOUNTS, buy, entry, profileOf, sell, split, transfer } from '../../../support/entries';

const match = (country, entries, settings = {}) => matchLots(entries, ACCOUNTS, profileOf(country, settings));
const lotsOf = (book) => book.lots.map((lot) => [lot.account, lot.quantity, lot.cost, lot.holdingFrom]);
const kindsOf = (book) => book.problems.map((problem) => problem.kind);

describe('lots', () => {
  it('closes a day trade whose sale is listed first', () => {
    const book = match('us', [sell('2025-12-19', 7, 714), buy('2025-12-19', 7, 700)]);
    expect(book).toMatchObject({ lots: [], sales: [{ gain: '14.00' }], problems: [] });
  });

  it('keeps two identical fills, on the day that was written', () => {
    const fill = buy('2020-10-30', 1, '40.20', { time: '16:07:14' });
    expect(lotsOf(match('us', [fill, fill]))).toEqual(Array(2).fill(['main', '1', '40.20', '2020-10-30']));
  });

  it.each([
    ['fifo', undefined, '40.00'],
    ['highest-cost', undefined, '-40.00'],
    ['highest-cost', '2026-03-02', '10.00'],
  ])('sells by %s, or the lot of %s', (lotMethod, lotDate, gain) => {
    const bought = [buy('2026-01-05', 1, 60), buy('2026-02-02', 1, 140), buy('2026-03-02', 1, 90)];
    expect(
      match('us', [...bought, sell('2026-08-03', 1, 100, { lotDate })], { lotMethod }).sales[0].gain,
    ).toBe(gain);
  });

  it.each([
    ['2023-06-01', '2024-06-01', 'short'],
    ['2023-06-01', '2024-06-02', 'long'],
    ['2023-02-28', '2024-02-29', 'short'],
    ['2024-02-29', '2025-03-01', 'long'],
  ])('takes %s to %s as %s-term in the US', (bought, sold, term) => {
    expect(match('us', [buy(bought, 1, 30), sell(sold, 1, 25)]).sales[0].term).toBe(term);
  });

  it('applies a split once to each share, however often it is recorded or recalculated', () => {
    const entries = [
      buy('2025-01-06', 10, 1000),
      buy('2025-01-06', 5, 500, { account: 'b' }),
      split('2025-06-02', 2, 1),
      split('2025-06-02', 2, 1, { account: 'b' }),
      entry('split', '2025-06-03', { change: { added: '10' } }),
    ];
    const book = match('us', entries);
    expect(book.holdings).toMatchObject([
      { quantity: '20', cost: '1000.00' },
      { quantity: '10', cost: '500.00' },
    ]);
    expect(match('us', entries)).toEqual(book);
    expect(match('uk', entries).lots).toMatchObject([{ quantity: '30', cost: '1500.00' }]);
    expect(match('us', entries.slice(0, 3)).problems).toMatchObject([
      { kind: 'split-missing', account: 'b' },
    ]);
  });

  it('reads a reverse split given as shares out and shares in', () => {
    const rows = ['-90', '9'].map((added) => entry('split', '2026-03-02', { change: { added } }));
    expect(lotsOf(match('us', [buy('2026-01-05', 90, 450), ...rows]))).toEqual([
      ['main', '9', '450.00', '2026-01-05'],
    ]);
  });

  it('carries cost and date through a transfer and a merger', () => {
    const merger = entry('exchange', '2026-05-04', {
      account: 'b',
      quantity: '4',
      toSymbol: 'NEW',
      toQuantity: '6',
    });
    const entries = [buy('2024-01-08', 10, 500), ...transfer('2026-03-02', 4, 'main', 'b'), merger];
    expect(match('us', entries).lots).toMatchObject([
      { symbol: 'NEW', account: 'b', quantity: '6', cost: '200.00', holdingFrom: '2024-01-08' },
      { symbol: 'XYZ', account: 'main', quantity: '6', cost: '300.00' },
    ]);
    expect(match('uk', entries).lots.map((pool) => pool.cost)).toEqual(['300.00', '200.00']);
  });

  it('keeps the cost of a coin whose network fee was taken on the way', () => {
    const coin = { asset: 'crypto' };
    const [out, arrival] = transfer('2026-03-02', 1, 'main', 'wallet', coin);
    const book = match('us', [buy('2026-01-05', 1, 900, coin), out, { ...arrival, quantity: '0.999' }]);
    expect(lotsOf(book)).toEqual([['wallet', '0.999', '900.00', '2026-01-05']]);
  });

  it.each(['us', 'in', 'uk', 'flat'])(
    'leaves the gain of a sale with no purchase unknown (%s)',
    (country) => {
      const book = match(country, [sell('2023-09-08', 500135, 500135)]);
      expect(book.sales).toMatchObject([{ quantity: '500135', gain: null, cost: null }]);
      expect(book.warnings).toEqual([
        expect.stringMatching(/^XYZ in main, 2023-09-08: the purchase of 500135 units is missing/),
      ]);
    },
  );

  it('names a foreign currency, a missing cost and a missing date', () => {
    const arrival = entry('transfer-in', '2026-02-02', { quantity: '2', cost: null, acquired: null });
    const book = match('us', [buy('2026-01-05', 1, 50, { currency: 'EUR' }), arrival]);
    expect(kindsOf(book)).toEqual(['currency', 'no-date', 'no-cost']);
    expect(book.lots.map((lot) => lot.cost)).toEqual([null, null]);
  });
});

describe('US wash sales', () => {
  const lost = [buy('2026-02-02', 10, 800), sell('2026-04-01', 10, 500)];

  it.each([
    ['2026-05-01', 'main', '-180.00', '330.00'],
    ['2026-05-02', 'main', '-300.00', '210.00'],
    ['2026-05-01', 'spouse', '-180.00', '330.00'],
    ['2026-05-01', 'ira', '-180.00', '210.00'],
  ])('judges a purchase on %s in %s', (date, account, gain, cost) => {
    const book = match('us', [...lost, buy(date, 4, 210, { account })]);
    expect([book.sales[0].gain, book.lots[0].cost]).toEqual([gain, cost]);
  });

  it('counts replacements in the shares of after a split', () => {
    const book = match('us', [...lost, split('2026-04-06', 2, 1), buy('2026-04-10', 10, 260)]);
    expect(book.sales[0].disallowed).toBe('150.00');
  });

  it('keeps dates sane when one loss is washed hundreds of times', () => {
    const earlier = Array.from({ length: 300 }, () => buy('2026-03-03', 1, 100));
    const trades = earlier.flatMap((_, index) => {
      const time = new Date(index * 2000).toISOString().slice(11, 19);
      return [buy('2026-04-01', 1, 50, { time }), sell('2026-04-01', 1, 50, { time })];
    });
    const { lots } = match('us', [...earlier, ...trades], { lotMethod: 'highest-cost' });
    expect(lots.map((lot) => lot.holdingFrom).sort()[0] >= '2024-03-02').toBe(true);
  });

  it('reaches coins only from the date in the profile', () => {
    const coins = [...lost, buy('2026-04-02', 10, 500)].map((item) => ({ ...item, asset: 'crypto' }));
    const gainFrom = (cryptoWashSalesFrom) => match('us', coins, { cryptoWashSalesFrom }).sales[0].gain;
    expect([null, '2026-04-02', '2026-04-01'].map(gainFrom)).toEqual(['-300.00', '-300.00', '0.00']);
  });
});

describe('India', () => {
  it('ignores a named lot, and nets a same-day repurchase as intraday', () => {
    const entries = [
      buy('2026-04-06', 10, 9000),
      sell('2026-09-01', 10, 7000, { time: '10:00:00', lotDate: '2026-04-06' }),
      buy('2026-09-01', 10, 7050, { time: '14:00:00' }),
    ];
    expect(match('in', entries)).toMatchObject({
      sales: [{ term: 'intraday', gain: '-50.00' }],
      lots: [{ cost: '9000.00' }],
    });
  });

  it.each([
    ['2026-05-04', '0.00', '500.00'],
    ['2026-01-05', '-500.00', '0.00'],
  ])(
    'gives a bonus lot the loss on shares bought on %s only if that was within three months',
    (bought, gain, cost) => {
      const book = match('in', [
        buy(bought, 10, 1000),
        split('2026-06-01', 2, 1, { type: 'bonus' }),
        sell('2026-07-01', 10, 500),
      ]);
      expect([book.sales[0].gain, lotsOf(book)]).toEqual([gain, [['main', '10', cost, '2026-06-01']]]);
    },
  );

  it('steps an old cost up to its 2018 value across a split, and asks for that value', () => {
    const gainWith = (fmv2018) =>
      match('in', [
        buy('2015-03-02', 10, 400, { fmv2018 }),
        split('2020-01-06', 2, 1),
        sell('2026-06-01', 20, 1500),
      ]).sales[0].gain;
    expect(['90', '200', undefined].map(gainWith)).toEqual(['600.00', '0.00', null]);
  });
});

describe('the UK', () => {
  it('matches the same day, then 30 days across a split, then the pool of all accounts', () => {
    const book = match('uk', [
      buy('2024-05-01', 100, 1000),
      buy('2024-06-03', 100, 2000, { account: 'b' }),
      sell('2026-06-15', 60, 600),
      buy('2026-06-15', 10, 105),
      buy('2026-06-16', 50, 500, { account: 'isa' }),
      ...['main', 'b', 'isa'].map((account) => split('2026-06-22', 2, 1, { account })),
      buy('2026-07-15', 40, 220),
    ]);
    // 600 - (105 + 220 + 30 × 15)
    expect(book.sales).toMatchObject([
      { gain: '-175.00', matched: { sameDay: '10', thirtyDay: '20', pool: '30' } },
    ]);
    expect(lotsOf(book)).toEqual([[null, '340', '2550.00', null]]);
  });
});
