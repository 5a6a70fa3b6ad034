import { describe, expect, it } from 'vitest';
import {
  columnMappingSchema,
  NO_MAPPING,
  type UnmappedFile,
} from '../../../../src/shared/portfolio/broker-file';
import { portfolioUnder, table } from '../stored/support';
import { flags } from './importing';
import { entriesOf, kindsOf, read, told } from './reading';

const described = async (text: string, options = {}) =>
  (await read(text, options)) as unknown as UnmappedFile;

const SCHWAB = `"Transactions for account Roth IRA ...321 as of 01/02/2026"
Date,Action,Symbol,Description,Quantity,Price,Fees & Comm,Amount,Net
01/06/2025,Buy,OAK,OAK INC,10,$50.00,,-$500.00,-$510.00
02/03/2025,Stock Split,OAK,OAK INC,10,$25.00,,,
03/04/2025,Tendered,OAK,OAK INC,4,$30.00,,$120.00,$110.00`;

const ORDERS = `Ref,Time-in-Force,Placed,Done At,Way,Code,Total Qty,Filled,Limit Price,Avg Price,State
71,DAY,2025-01-05,2025-01-06,Buy,OAK,10,10,@11.00,@10.00,Filled
72,GTC,2025-01-07,2025-01-08,Sell,OAK,8,3,@12.00,@12.50,Cancelled
73,DAY,2025-01-09,,Sell,OAK,5,0,@15.00,,Cancelled`;

describe("the user's mapping", () => {
  it('gives a word its meaning in a known layout, which still reads the other rows and names the account', async () => {
    const file = await read(SCHWAB, flags('', 'Tendered=sell'));
    expect(told(file)).toEqual([
      '2025-01-06 buy 10 OAK 500 USD',
      '2025-02-03 split 10 OAK',
      '2025-03-04 sell 4 OAK 120 USD',
    ]);
    expect(file.accounts).toEqual((await read(SCHWAB)).accounts);
    expect(file.accounts).toMatchObject([{ name: 'Schwab 321', kind: 'sheltered' }]);
  });

  it("comes before a known layout's own words and columns", async () => {
    expect(told(await read(SCHWAB, flags('', 'buy=ignore')))).toEqual(['2025-02-03 split 10 OAK']);
    expect(told(await read(SCHWAB, flags('amount=Net', 'Tendered=sell')))).toEqual([
      '2025-01-06 buy 10 OAK 510 USD',
      '2025-02-03 split 10 OAK',
      '2025-03-04 sell 4 OAK 110 USD',
    ]);
    await expect(read(SCHWAB, flags('amount=Gross'))).rejects.toThrow('no column "Gross"');
  });

  it('adds a word to a hand-typed table, and picks one of two columns of one name', async () => {
    const typed = 'date,type,symbol,quantity,price,account,Price\n2025-01-06,rein,OAK,2,9,Nest,8';
    expect(entriesOf(await read(typed, flags('price=Price', 'rein=buy')))).toMatchObject([
      { amount: '16', account: 'Nest' },
    ]);
  });

  it('can give an empty type a meaning, and needs none for a row of cash alone', async () => {
    const text = 'On,Way,Code,Held,Sum\n2025-01-06,,OAK,2,1\n2025-01-07,,,,90\n2025-01-08,TOP_UP,,,90';
    const columns = 'date=On;type=Way;symbol=Code;quantity=Held;amount=Sum';
    expect(kindsOf(await read(text, flags(columns)))).toEqual(['to-mend', 'irrelevant', 'irrelevant']);
    expect(told(await read(text, flags(columns, '=ignore')))).toEqual([]);
    expect(kindsOf(await read(text, flags(columns, '=ignore')))).not.toContain('to-mend');
  });

  it('is remembered for a known layout, and a later word adds to it', async () => {
    const { portfolio, held } = portfolioUnder('us');
    const typed = (row: string) => table('t.csv', 'date,type,symbol,quantity,price', row);
    await portfolio.import([{ ...typed('2025-01-06,rein,OAK,9,2'), ...flags('', 'rein=buy') }]);
    await portfolio.import([{ ...typed('2025-01-07,raus,OAK,2,2'), ...flags('', 'raus=sell') }]);
    await portfolio.import([typed('2025-01-08,rein,OAK,4,2')]);
    expect(await held()).toEqual({ OAK: '11' });
  });

  it('is found under the signature that it was stored with', async () => {
    const mapping = columnMappingSchema.parse({
      columns: { date: 'Wann', type: 'Tat', symbol: 'Ding', quantity: 'Zahl', price: 'Column 6' },
      types: { rein: 'buy' },
    });
    const file = await read('Wann,Tat,Ding,Zahl,Wert,,Ort,\n2025-01-06,rein,OAK,3,x,2,y,z', {
      mappings: { '14f7b06b1dfdaf44': mapping },
    });
    expect(told(file)).toEqual(['2025-01-06 buy 3 OAK 6']);
  });

  it('can be asked for on a known layout, and changes nothing as it is suggested', async () => {
    const { layout, suggested } = await described(SCHWAB, { mapping: NO_MAPPING });
    expect(layout).toBe('Schwab transactions');
    expect(suggested.columns).toMatchObject({ date: 'Date', type: 'Action', amount: 'Amount' });
    expect(entriesOf(await read(SCHWAB, { mapping: suggested }))).toEqual(entriesOf(await read(SCHWAB)));
  });

  it('is refused for a file with no columns, and with a field or a meaning that there is not', async () => {
    await expect(read('[{"symbol":"A","quantity":1}]', flags('date=When'))).rejects.toThrow(
      'no columns to map',
    );
    expect(() => flags('colour=Red')).toThrow('"colour=Red" is not --map');
    expect(() => flags('', 'Lent=lend')).toThrow('"Lent=lend" is not --word');
  });
});

describe('a list of orders', () => {
  const expected = ['2025-01-06 buy 10 OAK 100', '2025-01-08 sell 3 OAK 37.5'];

  it('is suggested by what was filled', async () => {
    const { suggested } = await described(ORDERS);
    expect(suggested).toEqual({
      columns: {
        date: 'Done At',
        type: 'Way',
        symbol: 'Code',
        quantity: 'Filled',
        price: 'Avg Price',
        status: 'State',
      },
      types: { Buy: 'buy', Sell: 'sell' },
      statuses: { Filled: 'filled', Cancelled: 'cancelled' },
    });
    expect(told(await read(ORDERS, { mapping: suggested }))).toEqual(expected);
  });

  it.each(['Filled', 'Total Qty'])('counts for what was filled when its quantity is %s', async (quantity) => {
    const file = await read(
      ORDERS,
      flags(`date=Done At;type=Way;symbol=Code;quantity=${quantity};price=Avg Price`),
    );
    expect(told(file)).toEqual(expected);
    expect(kindsOf(file)).toEqual(['irrelevant']);
  });

  const STATUSES = `On,Way,Code,Lot Size,Worth,Order status
2025-01-06,BUY,OAK,10,100,Executed
2025-01-07,BUY,OAK,20,200,Rejected
2025-01-08,BUY,OAK,30,300,Partially filled
2025-01-09,BUY,OAK,0,0,`;
  const COLUMNS = 'date=On;type=Way;symbol=Code;quantity=Lot Size;amount=Worth';

  it('leaves out cancelled orders though the mapping names no status, and asks about a part that it does not know', async () => {
    const file = await read(STATUSES, flags(COLUMNS));
    expect(told(file)).toEqual(['2025-01-06 buy 10 OAK 100']);
    expect(kindsOf(file)).toEqual(['irrelevant', 'to-mend', 'irrelevant']);
  });

  it("takes the user's word for a status, or for having none", async () => {
    const quantities = async (options) =>
      entriesOf(await read(STATUSES, options)).map((entry: any) => entry.quantity);
    expect(await quantities(flags(COLUMNS, 'Partially filled=filled', 'Executed=cancelled'))).toEqual(['30']);
    expect(await quantities(flags(`${COLUMNS};status=`))).toEqual(['10', '20', '30']);
  });
});

describe("a mapped file's currency", () => {
  const currencyOf = async (headings: string, cells: string, map: string) =>
    told(
      await read(
        `On,Code,Held,${headings}\n2025-01-06,OAK,2,${cells}`,
        flags(`date=On;symbol=Code;quantity=Held;${map}`),
      ),
    );

  it.each([
    ['Total EUR', '50', 'amount=Total EUR', '50 EUR'],
    ['Price $', '25', 'price=Price $', '50 USD'],
    ['Price $,Currency', '25,CAD', 'price=Price $', '50 CAD'],
    ['Price (p)', '250', 'price=Price (p)', '5 GBP'],
    ['Sum', '50', 'amount=Sum;currency=chf', '50 CHF'],
    ['Sum,Currency', '50,SEK', 'amount=Sum', '50 SEK'],
    ['Total EUR,Currency', '50,USD', 'amount=Total EUR', '50 EUR'],
    ['Rate,,Sum,,Ref', '30,USD,50,EUR,a', 'amount=Sum', '50 EUR'],
    ['Sum,', '50,EUR', 'amount=Sum;currency=Column 5', '50 EUR'],
    ['Sum', '50,EUR', 'amount=Sum', '50 EUR'],
  ])('is read from %s', async (headings, cells, map, amount) => {
    expect(await currencyOf(headings, cells, map)).toEqual([`2025-01-06 buy 2 OAK ${amount}`]);
  });

  it('is asked for where two columns could give it', async () => {
    await expect(
      currencyOf('Sum,Account Currency,Market Currency', '50,GBP,USD', 'amount=Sum'),
    ).rejects.toThrow('"Account Currency" and "Market Currency"');
  });
});

describe('suggestions', () => {
  it('look at the cells', async () => {
    const { suggested } =
      await described(`Buchung,Valuta Date,Product,Kennung,Anzahl,Kurs,,Transaction fees EUR,Total EUR
2025-01-14,soon,OAK AG,DE000OAK0001,10,200.00,USD,-2.00,-1802.00`);
    expect(suggested.columns).toEqual({
      date: 'Buchung',
      symbol: 'Kennung',
      quantity: 'Anzahl',
      amount: 'Total EUR',
      fee: 'Transaction fees EUR',
    });
  });

  it('count each charge once', async () => {
    const charges = async (headings: string) =>
      Object.values(
        (await described(`On,Code,Qty,Price,${headings}\n2025-01-06,OAK,1,9,1,2,3`)).suggested.columns,
      ).slice(4);
    expect(await charges('Commission,SEC Fee,Fee rate')).toEqual(['Commission', 'SEC Fee']);
    expect(await charges('Commission,SEC Fee,Total fees')).toEqual(['Total fees']);
  });

  it.each([
    ['words of its own', 'Date,Type,Symbol,Quantity,Price,Venue\n2025-01-06,TRADE,OAK,1,9,X'],
    ['a fee that would be lost', 'Date,Type,Symbol,Quantity,Price,SEC Fee\n2025-01-06,Sell,OAK,1,9,0.02'],
    ['a better price', 'Date,Type,Symbol,Quantity,Price,Fill Price\n2025-01-06,Buy,OAK,1,9,8'],
  ])('are offered for hand-typed headings with %s', async (_, text) => {
    expect((await described(text)).suggested.columns).toMatchObject({ date: 'Date', symbol: 'Symbol' });
  });
});
