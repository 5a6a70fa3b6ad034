import { describe, expect, it } from 'vitest';
import { commandLine } from '../../../support/cli';
import { generatedTrades } from '../../../support/generated-trades';

const TYPED = 'date,type,symbol,quantity,price\n';
const schwab = (middle: string, row: string) =>
  `"Date","Action","Symbol","Description",${middle},"Fees & Comm","Amount"\n${row}`;

const CASES = [
  {
    name: 'columns that moved',
    text: schwab('"Price","Quantity"', '"01/05/2026","Buy","XYZ","XYZ INC","$50.00","10","","-$500.00"'),
    expected: { lots: [{ symbol: 'XYZ', quantity: '10', cost: '500.00' }], warnings: [] },
  },
  {
    name: 'a thousands separator, and a sale with no purchase',
    text: schwab(
      '"Quantity","Price"',
      '"09/08/2023","Sell","SNAXX","MONEY FUND","500,135","$1.00","","$500135.00"',
    ),
    expected: {
      sales: [{ quantity: '500135', gain: null }],
      warnings: expect.arrayContaining([expect.stringMatching(/SNAXX.*purchase.*missing/)]),
    },
  },
  ...['America/Denver', 'Asia/Kolkata'].map((TZ) => ({
    name: `a plain date in ${TZ}`,
    env: { TZ },
    text: `${TYPED}2020-10-30,BUY,XYZ,1,100`,
    expected: { lots: [{ holdingFrom: '2020-10-30' }] },
  })),
  {
    name: 'a day trade',
    text: `${TYPED}2025-12-19,SELL,XYZ,10,101\n2025-12-19,BUY,XYZ,10,100`,
    expected: { lots: [], sales: [{ gain: '10.00' }], warnings: [] },
  },
  {
    name: 'pence',
    tax: 'uk',
    text: 'Action,Time,Ticker,No. of shares,Price / share,Currency (Price / share),Total,Currency (Total)\nMarket buy,2024-12-02 10:00:00,BP,10,400.00,GBX,40.00,GBP',
    expected: { currency: 'GBP', lots: [{ cost: '40.00' }] },
  },
  {
    name: 'a split recorded in two accounts',
    text: 'date,account,type,symbol,quantity,price,ratio\n2025-01-06,A,BUY,XYZ,10,100,\n2025-01-06,B,BUY,XYZ,5,100,\n2025-06-02,A,SPLIT,XYZ,,,2\n2025-06-02,B,SPLIT,XYZ,,,2',
    expected: {
      lots: [
        { account: 'A', quantity: '20', cost: '1000.00' },
        { account: 'B', quantity: '10', cost: '500.00' },
      ],
    },
  },
  {
    name: 'a year with a leap day',
    text: `${TYPED}2023-06-01,BUY,BTC,1,30000\n2024-06-01,SELL,BTC,1,25000`,
    expected: { sales: [{ date: '2024-06-01', gain: '-5000.00', disallowed: '0.00', term: 'short' }] },
  },
];

describe('rostrum portfolio', () => {
  it.each(CASES)('lots reads $name', async ({ text, expected, tax = 'us', env = {} }) => {
    const { json, write } = commandLine({ env });
    expect(await json('portfolio', 'lots', write('file.csv', text), '--tax', tax)).toMatchObject(expected);
  });

  it('maps, imports, mends, prices and undoes', async () => {
    const { json, run, write } = commandLine();
    const file = write('odd.csv', 'Wann,Tat,Ding,Zahl,Wert\n2025-03-03,raus,XYZ,4,90');
    const map = ['date=Wann', 'type=Tat', 'symbol=Ding', 'quantity=Zahl', 'price=Wert'].flatMap((pair) => [
      '--map',
      pair,
    ]);
    const mapped = [file, ...map, '--word', 'raus=sell'];
    expect(await run('portfolio', 'import', file)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--map'),
    });
    await json('portfolio', 'import', ...mapped, '--preview');
    await json('portfolio', 'lots', ...mapped, '--tax', 'us');
    expect(await json('portfolio', 'imports')).toEqual([]);

    const [{ importId }] = await json('portfolio', 'import', ...mapped);
    expect((await run('portfolio', 'show')).stdout).toMatch(/To mend[^]*purchase of 4 units is missing/);
    await json(
      'portfolio',
      'add',
      'buy',
      'xyz',
      '--date',
      '2024-01-02',
      '--quantity',
      '10',
      '--amount',
      '1000',
    );
    await json('portfolio', 'price', 'xyz', '80');
    expect(await json('portfolio', 'show', '--tax', 'us')).toMatchObject({
      positions: [{ quantity: '6', gain: '-120.00', term: 'long' }],
      mends: [],
    });
    await json('portfolio', 'undo', String(importId));
    expect((await json('portfolio', 'show')).positions).toMatchObject([{ quantity: '10' }]);
  });

  it('does large work in the worker, which reports its progress and its refusals', async () => {
    const { json, run, write } = commandLine();
    const large = write('large.csv', generatedTrades(4500));
    expect(await run('portfolio', 'import', large, write('empty.csv', ''))).toMatchObject({ code: 2 });
    const { code, stderr } = await run('portfolio', 'import', large);
    expect([code, stderr]).toEqual([0, expect.stringContaining('Storing large.csv')]);
    const { positions } = await json('portfolio', 'show', '--tax', 'us');
    expect(positions.map(({ quantity }) => quantity)).toEqual(Array(50).fill('150'));
  });
});
