import { describe, expect, it } from 'vitest';
import { portfolioUnder, table, trades } from './support';

const schwab = (...rows: string[]) =>
  table('s.csv', 'Date,Action,Symbol,Description,Quantity,Price,Fees & Comm,Amount', ...rows);

describe('one security', () => {
  it.each(['BRK-B', 'BRK/B', 'BRK B', 'BRKB'])('is spelt BRK.B or %s', async (other) => {
    const { portfolio, profile } = portfolioUnder('us');
    await portfolio.import([
      trades(
        'a.csv',
        '2026-02-02,buy,BRK.B,4,500',
        '2026-08-03,sell,BRK.B,4,450',
        `2026-08-12,buy,${other},4,440`,
      ),
    ]);
    portfolio.note({ kind: 'price', symbol: 'BRK-B', price: '400', currency: null, date: '2026-12-10' });
    expect((await portfolio.view({ profile })).positions).toMatchObject([
      { symbol: 'BRK.B', listing: 'BRK-B', cost: '1960.00', value: '1600.00' },
    ]);
  });

  it('is not another class, or a namesake on another market', async () => {
    const { portfolio, held } = portfolioUnder('us');
    const symbols = ['BRK.A', 'BRK.B', 'VOD', 'VOD.L'];
    await portfolio.import([trades('a.csv', ...symbols.map((symbol) => `2026-02-02,buy,${symbol},1,$5`))]);
    expect(Object.keys(await held())).toEqual(symbols);
  });

  it.each([
    ['uk', 'VOD', 'VOD.L'],
    ['in', 'INFY', 'INFY.NS'],
  ])("is a home market's share under %s rules, with or without its ending", async (tax, bare, full) => {
    const { portfolio, held } = portfolioUnder(tax);
    await portfolio.import([trades('a.csv', `2026-02-02,buy,${bare},10,5`, `2026-03-02,sell,${full},4,5`)]);
    expect(Object.values(await held())).toEqual(['6']);
  });

  it('keeps its cost when its ticker changes and its ISIN does not', async () => {
    const { portfolio, profile } = portfolioUnder('uk');
    const file = table(
      't.csv',
      'Action,Time,ISIN,Ticker,No. of shares,Price / share,Currency (Price / share),Total,Currency (Total)',
      'Market buy,2025-02-11 15:00:00,US0000000408,WAS,10,50,USD,400,GBP',
      'Market sell,2025-10-14 15:00:00,US0000000408,NOW,3,75,USD,180,GBP',
    );
    expect(await portfolio.lots(file, profile)).toMatchObject({
      lots: [{ symbol: 'NOW', quantity: '7', cost: '280.00' }],
      sales: [{ gain: '60.00' }],
      warnings: [],
    });
  });
});

it("marks a spin-off's parent as to mend too, until its share of the cost is given", async () => {
  const { portfolio } = portfolioUnder('us');
  const header = 'date,type,symbol,quantity,price,parent';
  await portfolio.import([
    table('a.csv', header, '2025-01-06,buy,OAK,10,20,', '2025-06-02,spin-off,ELM,2,,OAK'),
  ]);
  const positions = async () =>
    (await portfolio.view()).positions.map(({ cost, keptOut }) => [cost, keptOut]);
  expect(await positions()).toEqual([
    [null, true],
    [null, true],
  ]);
  const [{ id, kind, item }] = portfolio.rows({ symbol: 'ELM', page: 0 }).rows;
  portfolio.saveRow({ id, kind, item: { ...item, costPercent: '25' } });
  expect(await positions()).toEqual([
    ['50.00', false],
    ['150.00', false],
  ]);
});

describe('shares that leave under a CUSIP', () => {
  const bought = '04/07/2025,Buy,OAK,OAK HOLDINGS INC,300,$2.00,,-$600.00';

  it('are those that were split, also when an earlier file has the purchase', async () => {
    const { portfolio, open } = portfolioUnder('us');
    await portfolio.import([schwab(bought)]);
    await portfolio.import([
      schwab(
        '10/20/2025,Reverse Split,OAK,OAK HOLDINGS INC,15,,,',
        '10/20/2025,Reverse Split,11111B202,OAK HOLDINGS IXXXREVERSE SPLIT,-300,,,',
      ),
    ]);
    expect((await portfolio.view()).positions).toMatchObject([
      { symbol: 'OAK', quantity: '15', cost: '600.00', lots: [{ holdingFrom: '2025-04-07' }] },
    ]);
    expect(await open()).toEqual([]);
  });

  const merger = (name: string) =>
    schwab(
      bought,
      '10/20/2025,Stock Merger,ELM,ELM CORP,100,,,',
      `10/20/2025,Stock Merger,11111B202,${name} XXXMANDATORY MERGER,-300,,,`,
    );

  it('are the holding of that size and name', async () => {
    const { portfolio, profile } = portfolioUnder('us');
    expect(await portfolio.lots(merger('OAK HOLDINGS'), profile)).toMatchObject({
      lots: [{ symbol: 'ELM', quantity: '100', cost: '600.00' }],
      warnings: [],
    });
  });

  it('are asked about when only the size agrees', async () => {
    const { portfolio, held, open, answer } = portfolioUnder('us');
    await portfolio.import([merger('ACORN GROUP')]);
    expect(await open()).toMatchObject([{ kind: 'same-symbol', candidates: ['OAK'] }]);
    await answer('same-symbol', 'OAK');
    expect([await held(), await open()]).toEqual([{ ELM: '100' }, []]);
  });
});
