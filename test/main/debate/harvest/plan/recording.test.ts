import { parse } from 'csv-parse/sync';
import { Decimal } from 'decimal.js';
import { describe, expect, it } from 'vitest';
import { plannedFill } from '../../../../../src/shared/harvest/orders';
import { itemOf } from '../../../../../src/shared/portfolio/row-form';
import { harvestToEnd } from '../../../../support/harvest';
import { asFile, testCore } from '../../../../support/test-core';
import { NOW, portfolioUnder, table } from '../../../portfolio/stored/support';

const HISTORY = table(
  'history.csv',
  'date,type,symbol,quantity,price,account,account type',
  '2024-02-01,buy,ALDER,50,20,Main,taxable',
  '2026-03-02,buy,ALDER,60,100,Main,taxable',
  '2026-04-01,buy,ALDER,40,90,Main,taxable',
  '2026-12-01,buy,ALDER,5,41,Roth IRA,sheltered',
  '2026-03-02,buy,BIRCH,30,100,Main,taxable',
);

async function planned({ stored = true } = {}) {
  const { core, portfolio, held, profile: plain } = portfolioUnder('us');
  const profile = {
    ...plain,
    gainsElsewhere: [{ year: 2026, term: 'short', amount: '50000' }],
    tradingCost: { perOrder: '4.95', percent: '0.1' },
  };
  if (stored) await portfolio.import([HISTORY]);
  for (const symbol of ['ALDER', 'BIRCH'])
    portfolio.note({ kind: 'price', symbol, price: '40.333', currency: 'USD', date: '2026-12-10' });
  const request = { profile, ...(!stored && { file: HISTORY }) };
  const { id } = await harvestToEnd(core, request);
  const records = core.harvestRecords;
  const choice = { whatIf: 3 };
  const { orders } = records.scenario(id, choice).plan;
  const record = (changes: object[] = [], session = id) =>
    records.record(
      session,
      choice,
      orders.map((order, index) => ({ ...plannedFill(order), ...changes[index] })),
    );
  return { core, portfolio, held, id, records, choice, orders, record, request };
}

describe('an order list', () => {
  it('adds up row by row, and names its lots', async () => {
    const { records, id, choice } = await planned();
    const rows = parse<Record<string, string>>(records.export(id, 'orders', choice).text, { columns: true });
    expect(rows).toMatchObject([
      { symbol: 'BIRCH', lot_date: '2026-03-02', cost: '3000.00', fee: '6.16' },
      { symbol: 'ALDER', lot_date: '2026-03-02', cost: '6000.00', disallowed: '298.95' },
      { symbol: 'ALDER', lot_date: '2026-04-01', cost: '3600.00', disallowed: '0.00' },
    ]);
    for (const { quantity, price, fee, proceeds, cost, disallowed, loss, note } of rows) {
      expect(new Decimal(quantity!).times(price!).minus(fee!).toFixed(2)).toBe(proceeds);
      expect(new Decimal(cost!).minus(proceeds!).minus(disallowed!).toFixed(2)).toBe(loss);
      expect(note).toContain('Name each lot to your broker');
    }
  });

  it("can be any what-if's, or that of the user's weights", async () => {
    const { records, id } = await planned();
    const weights = { tax: 0, risk: 0, market: 0, growth: 0 };
    expect(parse(records.export(id, 'orders', { weights }).text, { columns: true })).toEqual([]);
    expect(() => records.export(id, 'orders', { whatIf: 4 })).toThrow('3 (Harvest everything)');
  });
});

describe('recording the sales', () => {
  it('books the gains that were planned, once', async () => {
    const { portfolio, held, records, id, choice, orders, record } = await planned();
    const [first, second] = await Promise.all([record(), record()]);
    expect([...first, ...second].map(({ origin }) => origin)).toEqual(['typed', 'typed', 'typed']);
    expect(await record([{ price: '1' }])).toEqual([]);
    expect(await held()).toEqual({ ALDER: '55' });
    const figures = ({ symbol, gain, disallowed }) => `${symbol} ${gain} ${disallowed}`;
    expect((await portfolio.realised()).chosen!.sales.map(figures).sort()).toEqual(
      orders.map(figures).sort(),
    );
    expect(records.status(id, choice).state).toBe('recorded');
  });

  it('takes what was really got, and the rest later, also after an edit', async () => {
    const { portfolio, records, id, choice, record } = await planned();
    const [row] = await record([
      { quantity: '20', price: '41.50', fee: '1' },
      { quantity: '0' },
      { quantity: '0' },
    ]);
    expect(row!.item).toMatchObject({
      account: 'Main',
      amount: '829',
      currency: 'USD',
      lotDate: '2026-03-02',
    });
    portfolio.saveRow({
      id: row!.id,
      kind: 'entry',
      item: { ...row!.item, order: undefined, amount: '830' } as never,
    });
    expect(records.status(id, choice).recorded).toEqual([true, false, false]);
    expect(await record()).toHaveLength(2);
  });

  it.each([
    [{ date: '2026-12-11' }, 'Order 3, ALDER: 2026-12-11 is after today'],
    [{ date: '0226-12-10' }, 'before the plan of 2026-12-10'],
    [{ price: '40,5' }, 'Order 3, ALDER: write the price as a plain amount'],
    [{ fee: '5000' }, 'the fee is more than'],
    [{ quantity: '41' }, 'Main no longer holds that many ALDER in the lot'],
    [{ price: '4,033.30' }, "far from the plan's"],
    [{ price: '0.40' }, "far from the plan's"],
  ])('stores none of them when the last has %j', async (change, message) => {
    const { portfolio, record } = await planned();
    await expect(record([{}, {}, change])).rejects.toThrow(message);
    expect(portfolio.rows({ symbol: '', page: 0 }).total).toBe(5);
  });

  it('refuses shares that were sold since, and a sale that was typed or recorded from another debate', async () => {
    const { core, portfolio, record, request } = await planned();
    const sale = {
      type: 'sell',
      date: '2026-12-10',
      symbol: 'BIRCH',
      account: 'Main',
      asset: 'share',
      amount: '1',
    } as const;
    const { id } = portfolio.saveRow({ id: null, ...itemOf({ ...sale, quantity: '1' }) });
    await expect(record()).rejects.toThrow('Main no longer holds that many BIRCH');
    portfolio.saveRow({ id, ...itemOf({ ...sale, quantity: '30' }) });
    await expect(record()).rejects.toThrow(`row ${id} already has this sale`);

    portfolio.removeRow(id);
    const again = await harvestToEnd(core, request);
    const some = [{ quantity: '10' }, { quantity: '0' }, { quantity: '0' }];
    await record(some);
    await expect(record(some, again.id)).rejects.toThrow('already has this sale');
  });

  it('does not add a sale again that was imported first', async () => {
    const { portfolio, held, record } = await planned();
    await portfolio.import([
      table('later.csv', 'date,type,symbol,quantity,price,account', '2026-12-10,sell,ALDER,60,43,Main'),
    ]);
    const none = { quantity: '0' };
    await expect(record([none, { price: '30' }, none])).rejects.toThrow(
      'later.csv already has a sale of 60 on 2026-12-10',
    );
    await record([none, {}, none]);
    expect(await held()).toEqual({ ALDER: '95', BIRCH: '30' });
    expect((await portfolio.realised()).chosen!.sales).toMatchObject([
      { cost: '6000.00', proceeds: '2580.00' },
    ]);
  });

  it('waits for the file of the plan to be imported, and refuses an imported session', async () => {
    const { core, portfolio, id, record } = await planned({ stored: false });
    await expect(record()).rejects.toThrow('history.csv, which is not in the portfolio');
    await portfolio.import([HISTORY]);
    expect(await record()).toHaveLength(3);

    const other = testCore({ now: NOW });
    const { session } = other.exports.import(asFile('s.json', core.exports.session(id, 'json', true).text));
    await other.portfolio.import([HISTORY]);
    await expect(other.harvestRecords.record(session.id, {}, [])).rejects.toThrow(
      'This session was imported',
    );
  });
});
