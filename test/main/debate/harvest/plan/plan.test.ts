import { describe, expect, it } from 'vitest';
import { buildHarvestBook } from '../../../../../src/main/debate/harvest/plan/book';
import { planSales } from '../../../../../src/main/debate/harvest/plan/plan';
import { ACCOUNTS, buy, profileOf, sell } from '../../../../support/entries';

function bookOf(country, entries, { prices = { XYZ: 60 }, gains = {}, settings = {}, ...more } = {}) {
  const gainsElsewhere = Object.entries(gains).map(([term, amount]) => ({
    year: 2026,
    term,
    amount: String(amount),
  }));
  const quotes = Object.entries(prices).map(([symbol, price]) => [
    symbol,
    { price: String(price), date: null, source: 'test' },
  ]);
  const profile = profileOf(country, { gainsElsewhere, ...settings });
  return buildHarvestBook({
    entries,
    accounts: ACCOUNTS,
    profile,
    today: '2026-12-10',
    prices: Object.fromEntries(quotes),
    ...more,
  });
}

const planAll = (book, decision = 'HARVEST') =>
  planSales(book, Object.fromEntries(book.positions.map(({ symbol }) => [symbol, decision])));

/** At 60, each share has lost 40. */
const loser = buy('2026-06-01', 250, 25_000);

describe('the harvest plan', () => {
  it('harvests whole at a flat rate', () => {
    const entries = [
      buy('2025-04-16', 100, 200_000, { symbol: 'A' }),
      buy('2026-01-05', 50, 50_000, { symbol: 'B' }),
      buy('2026-02-02', '0.75', 135_000, { symbol: 'C', asset: 'crypto' }),
    ];
    const book = bookOf('flat', entries, { prices: { A: 1000, B: 750, C: 100_000 } });
    expect(book.positions.map(({ alone }) => alone.taxSaved)).toEqual(['30000.00', '18000.00', '3750.00']);
    expect(planAll(book)).toMatchObject({
      taxSaved: '51750.00',
      orders: [{ quantity: '100' }, { quantity: '0.75' }, { quantity: '50' }],
    });
    expect(planAll(book, 'KEEP')).toMatchObject({ taxSaved: '0.00', orders: [] });
    expect(Object.isFrozen(book.positions[0].lots[0])).toBe(true);
  });

  it('sells what this year needs, and the rest only for a priority', () => {
    const book = bookOf('us', [loser]);
    expect(book.positions[0]).toMatchObject({
      loss: '10000.00',
      term: 'short',
      daysToLongTerm: 174,
      weightPercent: 100,
    });
    expect(planAll(book)).toMatchObject({
      orders: [{ quantity: '75', lotDate: '2026-06-01' }],
      taxSaved: '660.00',
      extraCarryForward: '0.00',
      buyBackFrom: '2027-01-10',
      windows: [{ from: '2026-11-10', to: '2027-01-09', planned: true }],
    });
    expect(planAll(book, 'PRIORITY_HARVEST')).toMatchObject({
      taxSaved: '660.00',
      extraCarryForward: '7000.00',
    });
  });

  it('says of each order what saves tax now, and what only carries forward', () => {
    const book = bookOf('us', [buy('2026-05-04', 50, 5000), buy('2026-06-01', 200, 20_000)]);
    const { orders, parts } = planAll(book, 'PRIORITY_HARVEST');
    expect(orders).toMatchObject([
      { quantity: '50', taxSaved: '440.00', carriedForward: '0.00', quantityToCarry: '0' },
      { quantity: '200', taxSaved: '220.00', carriedForward: '7000.00', quantityToCarry: '175' },
    ]);
    expect(parts[0].why).toMatch(/Selling 75 is enough.*other 175.*only to carry a loss forward, 7,000/);
  });

  it('does not sell through an exemption to carry the rest forward', () => {
    const large = buy('2024-06-03', 25_000, 2_500_000);
    expect(planAll(bookOf('uk', [large], { gains: { any: 9000 } }), 'PRIORITY_HARVEST')).toMatchObject({
      orders: [{ quantity: '150' }],
      unusedExemption: '0.00',
    });
    const exempt = bookOf('in', [large], { gains: { long: 100_000 } });
    expect(exempt.positions[0].neverAdvised).toMatch(/wasted/);
  });

  it('gives up no loss to an IRA when a clean sale saves as much', () => {
    const entries = [loser, buy('2026-12-01', 20, 1200, { account: 'ira' }), { ...loser, symbol: 'B' }];
    const book = bookOf('us', entries, { prices: { XYZ: 60, B: 60 } });
    const { orders, taxSaved, parts } = planSales(book, { XYZ: 'PRIORITY_HARVEST', B: 'HARVEST' });
    expect([taxSaved, orders.map(({ symbol }) => symbol)]).toEqual(['660.00', ['B']]);
    expect(parts[1].why).toMatch(/disallow part/);
  });

  it('does not take the rounding of tax for a wasted loss', () => {
    const book = bookOf('us', [loser], { gains: { short: '-2999.99' } });
    expect(planAll(book)).toMatchObject({ taxSaved: '0.00', extraCarryForward: '9999.99' });
  });

  it('does not add up savings that compete for the same gains', () => {
    const book = bookOf('us', [loser, { ...loser, symbol: 'B' }], { prices: { XYZ: 60, B: 80 } });
    const { parts, taxSaved } = planSales(book, { XYZ: 'HARVEST', B: 'PRIORITY_HARVEST' });
    expect([taxSaved, parts.map((part) => `${part.symbol} ${part.quantity}`)]).toEqual([
      '660.00',
      ['B 250', 'XYZ 0'],
    ]);
  });

  it('stops at the UK allowance, and never wastes a loss on an exemption', () => {
    expect(planAll(bookOf('uk', [loser], { gains: { any: 9000 } }), 'PRIORITY_HARVEST')).toMatchObject({
      orders: [{ quantity: '150', lotDate: null }],
      taxSaved: '1080.00',
    });
    const exempt = bookOf('in', [buy('2024-06-03', 250, 25_000)], { gains: { long: 100_000 } });
    expect(exempt.positions[0].neverAdvised).toMatch(/wasted/);
    expect(planAll(exempt)).toMatchObject({ orders: [], unusedExemption: '25000.00' });
  });

  it('sells to carry forward when that is all that a sale can do', () => {
    expect(planAll(bookOf('in', [loser]))).toMatchObject({
      taxSaved: '0.00',
      extraCarryForward: '10000.00',
      buyBackFrom: '2026-12-11',
    });
  });

  it("sells through India's older lots when the exemption covers their gain", () => {
    const book = bookOf('in', [buy('2023-06-01', 300, 3000), loser], { gains: { short: 50_000 } });
    expect(planAll(book)).toMatchObject({
      orders: [{ gain: '15000.00' }, { gain: '-10000.00' }],
      taxSaved: '2080.00',
    });
  });

  it('sells a reinvested dividend first, so that it washes nothing', () => {
    const book = bookOf('us', [loser, buy('2026-12-01', 2, 110, { how: 'reinvestment' })]);
    expect(book.positions[0].washSale).toMatchObject({ clearFrom: '2027-01-01', mayBuyAgain: ['main'] });
    expect(planAll(book).orders).toMatchObject([
      { quantity: '2', gain: '10.00' },
      { quantity: '76', disallowed: '0.00' },
    ]);
  });

  it.each([
    ['us', [loser, buy('2026-12-01', 250, 15_000, { account: 'ira' })], {}, /disallow/],
    [
      'us',
      [buy('2026-06-01', 1, 70)],
      { settings: { tradingCost: { perOrder: '9', percent: '0' } } },
      /cost more/,
    ],
    ['in', [{ ...loser, asset: 'crypto' }], {}, /offsets nothing/],
    ['in', [buy('2026-05-04', 300, 3000), loser], {}, /Older lots/],
    ['uk', [loser, buy('2026-12-10', 1, 60)], {}, /bought today/],
    ['us', [buy('2026-06-01', 1, 10)], { only: 'xyz' }, /No lot stands at a loss/],
  ])('never advises a useless sale (%s, case %#)', (country, entries, more, why) => {
    const book = bookOf(country, entries, more);
    expect(book.positions[0].neverAdvised).toMatch(why);
    expect(planAll(book, 'PRIORITY_HARVEST').orders).toEqual([]);
  });

  it('dates a sale on the next trading day when the market is shut', () => {
    expect(planAll(bookOf('us', [loser], { today: '2026-12-25' }))).toMatchObject({
      orders: [{ date: '2026-12-28' }],
      buyBackFrom: '2027-01-28',
    });
  });

  it('says why each other symbol is not debated, and which gains are unknown', () => {
    const entries = [
      ...['NOPRICE', 'OUT', 'UP'].map((symbol) => ({ ...loser, symbol })),
      buy('2026-06-01', 1, null, { symbol: 'NOCOST' }),
      { ...loser, account: 'ira' },
      sell('2026-07-01', 1, 10, { symbol: 'GONE' }),
    ];
    const book = bookOf('us', entries, {
      prices: { XYZ: 60, OUT: 60, UP: 150, NOCOST: 1 },
      excluded: { OUT: 'Mend it.' },
    });
    expect(book.positions).toEqual([]);
    expect(book.notDebated.map(({ why }) => why).join('\n')).toMatch(
      /no cost.*\n.*no price.*\nMend it.\nNo lot.*\n.*sheltered/,
    );
    expect(book.warnings[0]).toMatch(/1 sale of this tax year \(GONE\) is unknown/);
  });
});
