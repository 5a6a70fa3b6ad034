import { describe, expect, it } from 'vitest';
import { portfolioUnder, table, trades } from './support';

const tradebook = (...rows: [date: string, side: string, quantity: number, price: number][]) =>
  table(
    'tradebook.csv',
    'symbol,isin,trade_date,segment,trade_type,quantity,price,order_execution_time',
    ...rows.map(
      ([date, ...rest], at) => `INFY,INE009A01021,${date},EQ,${rest.join()},${date}T10:${10 + at}:00`,
    ),
  );
const BOUGHT = ['2026-02-02', 'buy', 100, 1800] as const;
const SALE = { account: 'Zerodha', symbol: 'INFY', date: '2026-12-01', quantity: '41', amount: '61500' };

describe('a typed trade that the next export holds', () => {
  it.each([
    ['in one fill', {}, [['2026-12-01', 'sell', 41, 1502]]],
    [
      'in three fills',
      {},
      [
        ['2026-12-01', 'sell', 20, 1502],
        ['2026-12-01', 'sell', 20, 1502],
        ['2026-12-01', 'sell', 1, 1503],
      ],
    ],
    [
      'over two days',
      {},
      [
        ['2026-12-01', 'sell', 20, 1502],
        ['2026-12-02', 'sell', 21, 1498],
      ],
    ],
    ['a day later', {}, [['2026-12-02', 'sell', 41, 1480]]],
    ["under Yahoo's spelling", { symbol: 'INFY.NS' }, [['2026-12-01', 'sell', 41, 1502]]],
    ['with no amount typed', { amount: '' }, [['2026-12-01', 'sell', 41, 1502]]],
  ])('%s counts once, and again when the import is undone', async (_, change, fills) => {
    const { portfolio, type, held, open } = portfolioUnder('in');
    await portfolio.import([tradebook(BOUGHT)]);
    await type('sell', { ...SALE, ...change });
    const [{ counts, importId }] = await portfolio.import([tradebook(BOUGHT, ...fills)]);
    expect([counts.added, await held(), await open()]).toEqual([0, { INFY: '59' }, []]);
    await portfolio.undo(importId);
    expect(await held()).toEqual({ INFY: '59' });
  });

  it('leaves the other trades of its day and week alone', async () => {
    const { portfolio, type, held, open } = portfolioUnder('in');
    await portfolio.import([tradebook(BOUGHT, ['2026-11-30', 'sell', 41, 1500])]);
    await type('sell', SALE);
    expect(await held()).toEqual({ INFY: '18' });
    const [{ counts }] = await portfolio.import([
      tradebook(['2026-12-01', 'sell', 3, 1490], ['2026-12-01', 'sell', 41, 1502]),
    ]);
    expect([counts.added, await held(), await open()]).toEqual([1, { INFY: '15' }, []]);
  });

  it.each([
    ['another quantity', ['2026-12-01', 'sell', 40, 1502], '60', '19'],
    ['a price far off', ['2026-12-01', 'sell', 41, 1100], '59', '18'],
    ['a day three weeks before it was typed', ['2026-11-10', 'sell', 41, 1502], '59', '18'],
    ['a later day, in a file that begins there', ['2026-12-04', 'sell', 41, 1502], '59', '18'],
    ['an earlier day', ['2026-11-30', 'sell', 41, 1502], '59', '18'],
  ])('with %s is asked about', async (_, fill, once, twice) => {
    const { portfolio, type, held, open, answer } = portfolioUnder('in');
    await portfolio.import([tradebook(BOUGHT)]);
    const { id } = await type('sell', SALE);
    await portfolio.import([tradebook(fill)]);
    expect(await held()).toEqual({ INFY: once });
    await answer('repeat', 'one');
    expect([await held(), await open()]).toEqual([{ INFY: once }, []]);
    portfolio.forget(`repeat ${id}`);
    await answer('repeat', 'two');
    expect([await held(), await open()]).toEqual([{ INFY: twice }, []]);
  });

  it.each(['2026-12-01', '2026-11-30'])('is found under the account "Main" too, on %s', async (date) => {
    const { portfolio, type, held, open, answer } = portfolioUnder('in');
    await type('buy', { ...SALE, account: 'Main', date: '2026-02-02', quantity: '100', amount: '180000' });
    await type('sell', { ...SALE, account: 'Main', date });
    const [{ counts }] = await portfolio.import([tradebook(['2026-12-01', 'sell', 41, 1502])]);
    expect([counts.added, await held()]).toEqual([0, { INFY: '59' }]);
    await answer('same-account', 'one');
    expect([await held(), await open()]).toEqual([{ INFY: '59' }, []]);
  });

  it("keeps the named lots, at the broker's price", async () => {
    const { portfolio, profile, type } = portfolioUnder('us');
    await portfolio.import([
      trades('a.csv', '2025-01-06,buy,OAK,10,20', '2026-02-02,buy,OAK,10,90', '2026-03-02,buy,OAK,10,80'),
    ]);
    const sale = { account: 'Main', symbol: 'OAK', date: '2026-12-01' };
    await type('sell', { ...sale, quantity: '10', amount: '500', lotDate: '2026-02-02' });
    await type('sell', { ...sale, quantity: '5', amount: '250', lotDate: '2026-03-02' });
    await portfolio.import([trades('b.csv', '2026-12-01,sell,OAK,7,51', '2026-12-01,sell,OAK,8,51')]);
    expect((await portfolio.view()).positions[0].lots).toMatchObject([
      { acquired: '2025-01-06', quantity: '10' },
      { acquired: '2026-03-02', quantity: '5' },
    ]);
    expect((await portfolio.harvestBook({ profile })).book.realised.short).toBe('-535.00');
  });
});

it.each(['61500', '58000'])(
  'asks about a trade that is typed for %s when it is already there',
  async (amount) => {
    const { portfolio, type, held, answer } = portfolioUnder('in');
    await portfolio.import([tradebook(BOUGHT, ['2026-12-01', 'sell', 41, 1500])]);
    await type('sell', { ...SALE, amount });
    expect(await held()).toEqual({ INFY: '59' });
    await answer('repeat', 'two');
    expect(await held()).toEqual({ INFY: '18' });
  },
);

it('counts once what two kinds of file say of one account', async () => {
  const { portfolio, held } = portfolioUnder('in');
  await portfolio.import([tradebook(['2026-02-02', 'buy', 60, 1800], ['2026-02-02', 'buy', 40, 1801])]);
  const own = trades('own.csv', '2026-02-02,buy,INFY,100,1802', '2026-02-03,buy,INFY,100,1802');
  const [{ counts }] = await portfolio.import([{ ...own, account: 'zerodha' }]);
  expect([counts.added, await held()]).toEqual([1, { INFY: '200' }]);
});

describe("a table of the user's own", () => {
  it.each([
    ['a day', '2026-02-03,buy,INFY,100,1800'],
    ['a price', '2026-02-02,buy,INFY,100,1750'],
  ])("is asked about when %s is off the broker's", async (_, row) => {
    const { portfolio, held, answer, open } = portfolioUnder('in');
    await portfolio.import([tradebook(BOUGHT), { ...trades('own.csv', row), account: 'Zerodha' }]);
    expect(await held()).toEqual({ INFY: '100' });
    await answer('repeat', 'one');
    expect([(await portfolio.view()).positions[0].cost, await open()]).toEqual(['180000.00', []]);
  });

  it('replaces its own rows when it comes back corrected, until that is undone', async () => {
    const { portfolio, held } = portfolioUnder('us');
    const mine = (quantity: number) =>
      trades(
        'own.csv',
        '2026-01-06,buy,OAK,10,20',
        `2026-02-02,buy,ELM,${quantity},5`,
        '2026-03-02,buy,FIR,1,5',
      );
    await portfolio.import([mine(100)]);
    const [{ importId }] = await portfolio.import([mine(10)]);
    expect(await held()).toEqual({ OAK: '10', ELM: '10', FIR: '1' });
    await portfolio.undo(importId);
    expect(await held()).toEqual({ OAK: '10', ELM: '100', FIR: '1' });
  });
});

it('misses a purchase only when no stored trade has it either', async () => {
  const { portfolio } = portfolioUnder('us');
  await portfolio.import([trades('2025.csv', '2025-01-06,buy,OAK,10,20')]);
  const [read] = await portfolio.preview([
    trades('2026.csv', '2026-03-02,sell,OAK,10,25', '2026-03-02,sell,ELM,1,5'),
  ]);
  expect(read).toMatchObject({
    remarks: [{ group: 'missing', text: expect.stringContaining('more ELM than') }],
  });
});

it('keeps a loss out of the plan while a recent call would wash it', async () => {
  const { portfolio, planned } = portfolioUnder('us');
  await portfolio.import([trades('a.csv', '2026-01-06,buy,OAK,100,20')]);
  portfolio.note({ kind: 'price', symbol: 'OAK', price: '10', currency: null, date: '2026-12-10' });
  expect(await planned()).toEqual(['OAK']);
  await portfolio.import([trades('b.csv', '2026-12-01,buy to open,OAK 03/19/2027 12.00 C,1,0.5')]);
  expect(await planned()).toEqual([]);
});
