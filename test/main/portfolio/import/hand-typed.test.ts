import { describe, expect, it } from 'vitest';
import { portfolioUnder, table } from '../stored/support';
import { entriesOf, keysOf, kindsOf, read, told } from './reading';

const HEADER = 'date,type,symbol,quantity,price';

describe('a hand-typed table', () => {
  it('never loses the currency of an amount to a wrong code page', async () => {
    const inWindows1252 = (text: string) => read(Buffer.from(text.replaceAll('€', '\x80'), 'latin1'));
    const inCell = await inWindows1252(HEADER + '\n2025-01-14,buy,XYZ,10,12.50\xa0€'.repeat(9));
    expect(inCell.skipped).toMatchObject(
      Array(9).fill({ kind: 'to-mend', why: expect.stringContaining('as UTF-8') }),
    );

    const inHeading = `${HEADER} (€),description\n2025-01-14,buy,XYZ,10,12.50,`;
    expect(told(await inWindows1252(inHeading))).toEqual(['2025-01-14 buy 10 XYZ 125 EUR']);
    await expect(inWindows1252(`${inHeading}${'12.50\xa0€ '.repeat(9)}`)).rejects.toThrow('save it as UTF-8');
  });

  it.each([
    ['a heading', ' (zł)', ''],
    ['a currency column', ',currency', ',zł'],
  ])('refuses a garbled currency in %s', async (_, heading, cell) => {
    const text = `${HEADER}${heading}\n2025-01-14,buy,XYZ,10,12.50${cell}`;
    const inUtf8 = await read(text);
    expect(told(inUtf8)).toEqual(['2025-01-14 buy 10 XYZ 125 PLN']);
    expect(inUtf8.warnings).toEqual([]);

    const inWindows1250 = Buffer.from(text.replace('ł', '\xb3'), 'latin1');
    await expect(read(inWindows1250)).rejects.toThrow(/"z³" whose text encoding.*CSV UTF-8/);
  });

  it('refuses a garbled currency in the cell after an amount, between tabs', async () => {
    const text = `${HEADER},currency\n2025-01-14,buy,XYZ,10,12.50,z\xb3`.replaceAll(',', '\t');
    await expect(read(Buffer.from(text, 'latin1'))).rejects.toThrow(/"z³" whose text encoding/);
  });

  it('refuses a currency that one corrupt byte has garbled', async () => {
    const text = `${HEADER} (€)\n2025-01-14,buy,XYZ,10,12.50\n`;
    const corrupt = Buffer.concat([Buffer.from(text), Buffer.from([0xff])]);
    await expect(read(corrupt)).rejects.toThrow(/text encoding.*CSV UTF-8/);
  });

  it('takes other words, spellings and column orders', async () => {
    const file = await read(`My trades
Ticker;Qty;Trade Date;Action;Unit Price;Fees
xyz;10;14.01.2025;Bought;1.250,50 €;2,50
XYZ;-4;03.02.2025;SOLD;1.300,00 €;1
Total;6`);
    expect(told(file)).toEqual(['2025-01-14 buy 10 XYZ 12507.5 EUR', '2025-02-03 sell 4 XYZ 5199 EUR']);
    expect(kindsOf(file)).toEqual(['irrelevant', 'irrelevant']);
    expect(file.warnings).toEqual([]);
  });

  it('keeps every digit', async () => {
    const file = await read(`${HEADER}\n2025-01-06,buy,SHIB,123456789012.123456789012345678,0.1`);
    expect(entriesOf(file)).toMatchObject([{ asset: 'crypto', amount: '12345678901.2123456789012345678' }]);
  });

  it('counts the fee once, whether or not the amount has it', async () => {
    const file = await read(`${HEADER},amount,fee
2025-01-06,buy,A,10,10,105,5
2025-01-06,buy,B,10,10,100,5
2025-01-06,buy,C,10,,105,5`);
    expect(entriesOf(file)).toMatchObject(Array.from({ length: 3 }, () => ({ amount: '105', fee: '5' })));
  });

  it('says all that an entry can hold', async () => {
    const file = await read(`${HEADER},account,accountType,owner,asset,lotDate,fmv2018,new symbol,currency
2017-03-01,buy,AAA,10,50,Demat,,,,,80,,INR
2025-01-06,sell,AAA,5,90,demat,,,,2017-03-01,,,INR
2025-01-07,drip,BTC,1,40,Nest egg,ira,,etf,,,,
2025-01-08,transfer in,BBB,3,250,Hers,taxable,spouse,,2020-05-04,,,GBp
2025-01-09,rename,AAA,5,,Demat,,,,,,CCC,`);
    expect(entriesOf(file)).toMatchObject([
      { fmv2018: '80', account: 'Demat' },
      { lotDate: '2017-03-01', account: 'Demat' },
      { how: 'reinvestment', asset: 'share' },
      { type: 'transfer-in', cost: '7.5', currency: 'GBP', acquired: '2020-05-04' },
      { type: 'exchange', toSymbol: 'CCC', toQuantity: '5' },
    ]);
    expect(file.accounts).toMatchObject([
      { name: 'Demat', kind: 'taxable', owner: 'self' },
      { name: 'Nest egg', kind: 'sheltered', owner: 'self' },
      { name: 'Hers', kind: 'taxable', owner: 'spouse' },
    ]);
  });

  it.each([
    ['split', '2', '2:1'],
    ['split', '3-for-2', '3:2'],
    ['reverse split', '1 for 10', '1:10'],
    ['reverse split', '10:1', '1:10'],
    ['reverse split', '1:10', '1:10'],
    ['consolidation', '10', '1:10'],
    ['reverse split', '0.1', '0.1:1'],
    ['forward split', '1:5', '5:1'],
    ['split', '1-for-5', '1:5'],
    ['bonus', '1:1', '2:1'],
    ['bonus', '1:2', '3:2'],
  ])('reads a %s of %s', async (type, ratio, change) => {
    const file = await read(`${HEADER},ratio\n2025-06-02,${type},XYZ,,,${ratio}`);
    expect(told(file)[0]).toContain(` ${change} XYZ`);
  });

  it.each(['1:5', '1/5', '5 to 1'])('asks which way a split of %s goes', async (ratio) => {
    const file = await read(`${HEADER},ratio\n2025-06-02,split,XYZ,,,${ratio}`);
    expect(file.skipped).toMatchObject([{ kind: 'to-mend', why: expect.stringMatching(/5-for-1.*1-for-5/) }]);
  });

  it('leaves fewer shares after a reverse split of 10:1', async () => {
    const { portfolio, profile } = portfolioUnder('us');
    const rows = [
      '2026-02-09,buy,QRS,200,2,',
      '2026-04-01,reverse split,QRS,,,10:1',
      '2026-10-01,sell,QRS,5,12,',
    ];
    const { lots, sales } = await portfolio.lots(table('r.csv', `${HEADER},ratio`, ...rows), profile);
    expect(lots).toMatchObject([{ quantity: '15', cost: '300.00' }]);
    expect(sales).toMatchObject([{ gain: '-40.00' }]);
  });

  it('gives a split that names no account to each account that has the symbol', async () => {
    const file = await read(`${HEADER},account,ratio
2025-01-06,buy,XYZ,1,9,A,
2025-01-06,buy,XYZ,1,9,B,
2025-01-06,buy,OTHER,1,9,C,
2025-06-02,split,XYZ,,,,2`);
    expect(entriesOf(file).slice(3)).toMatchObject([{ account: 'A' }, { account: 'B' }]);
  });

  it.each([
    ['2025-02-30,buy,XYZ,1,10', 'is not a date'],
    ['2025-02,buy,XYZ,1,10', 'is not a date'],
    ['2025-02-03,lend,XYZ,1,10', '"lend" is not a type'],
    ['2025-02-03,buy,XYZ,ten,10', '"ten" under "quantity" is not a number'],
    ['2025-02-03,buy,XYZ,-1,10', 'negative quantity'],
    ['2025-02-03,buy,XYZ,1,1,200.50', 'thousands comma'],
    ['2025-02-03,buy,XYZ,1,1,50', 'more cells than the header'],
    ['2025-02-03,split,XYZ,2', 'needs a ratio'],
    ['2025-02-03,dividend,XYZ,2,10', 'dividend with a quantity'],
    ['2025-02-03 buy XYZ 1 10', 'nothing under'],
  ])('sets %s aside and reads the rest', async (row, why) => {
    const file = await read(`${HEADER}\n2025-01-06,buy,OK,1,10\n${row}`);
    expect(told(file)).toEqual(['2025-01-06 buy 1 OK 10']);
    expect(file.skipped).toMatchObject([{ line: 3, kind: 'to-mend', text: row }]);
    expect(file.warnings).toEqual([expect.stringContaining(why)]);
  });

  it('leaves a missing or unbelievable cost unknown, and says so', async () => {
    const file = await read(`${HEADER},amount\n2025-01-06,buy,AAA,1,,\n2025-01-06,buy,BBB,10,400,40`);
    expect(told(file)).toEqual(['2025-01-06 buy 1 AAA ?', '2025-01-06 buy 10 BBB ?']);
    expect(file.warnings).toEqual([
      expect.stringMatching(/cost of some AAA and BBB/),
      expect.stringMatching(/BBB disagrees/),
    ]);
  });

  it('asks about an ambiguous date or number, and takes the answer', async () => {
    const [dated, grouped] = [`${HEADER}\n03/04/2025,buy,X,1,9`, `${HEADER}\n2025-04-03,buy,X,"1,200",9`];
    await expect(read(dated)).rejects.toThrow('--date-order');
    await expect(read(grouped)).rejects.toThrow('--decimal');
    expect(told(await read(dated, { hints: { dateOrder: 'dmy' } }))).toEqual(['2025-04-03 buy 1 X 9']);
    expect(told(await read(grouped, { hints: { decimal: 'point' } }))).toEqual([
      '2025-04-03 buy 1200 X 10800',
    ]);
  });

  it('refuses two columns of one name', async () => {
    await expect(read(`${HEADER},Price\n2025-01-06,buy,X,1,9,8`)).rejects.toThrow(
      'two columns named "price"',
    );
  });
});

describe('a thousands comma with no quotes', () => {
  const rowUnder = (headings: string, cells: string, other = '') =>
    read(`date,type,symbol,${headings}\n2026-01-06,buy,QRS,${cells}\n${other}`);

  it.each([
    ['quantity,price,fee', '20,2,150.00'],
    ['quantity,price,fee', '2000,2,150'],
    ['quantity,price,fee', '20,$2,150.00'],
    ['quantity,price,fee', '20000,2,150.00,'],
    ['quantity,price,fee', '3,000,4.50'],
    ['quantity,price,fee', '1,500,12.50'],
    ['quantity,price,fee,commission', '2,1,00,000'],
    ['quantity,price,fee,note', '2,500,4.50,1'],
    ['quantity,price,account', '20,2,150.00'],
    ['quantity,price,currency', '20,2,150'],
    ['quantity,price,,', '20,2,150.00,'],
    ['quantity,price,amount', '200,1,250.00'],
    ['quantity,price,amount', '1,500,12'],
    ['quantity,price,amount,fee', '10,125,1,250.00'],
    ['quantity,amount,fee', '10,12,500.00'],
    ['quantity,amount,fee', '1,500,7500'],
    ['amount,quantity,notes', '12,500,10'],
  ])('is a row to mend under %s: %s', async (headings, cells) => {
    const file = await rowUnder(headings, cells);
    expect(file.entries).toEqual([]);
    expect(file.skipped).toMatchObject([
      { line: 2, kind: 'to-mend', why: expect.stringContaining('thousands comma') },
    ]);
  });

  it("is known by the symbol's price in another row", async () => {
    const file = await rowUnder('quantity,price,fee', '2,500,4.50', '2026-03-02,sell,QRS,50,4.75,1');
    expect(file.skipped).toMatchObject([{ line: 2, why: expect.stringContaining('2,500 under "quantity"') }]);
  });

  it.each([
    ['quantity,price,fee', '10,250.00,4.95', '2504.95'],
    ['quantity,price,fee', '1,120,9.99', '129.99'],
    ['quantity,price,fee', '1,150.00,20', '170'],
    ['quantity,price,fee', '500,40,125.50', '20125.5'],
    ['quantity,price,fee', '20,2.0,150.00', '190'],
    ['quantity,price,amount', '5,100,500.00', '500'],
    ['quantity,price,gain', '10,50,125.00', '500'],
    ['quantity,price,account', '10,250,Main', '2500'],
  ])('is not seen under %s in %s', async (headings, cells, amount) => {
    expect(entriesOf(await rowUnder(headings, cells))).toMatchObject([{ amount }]);
  });
});

describe('events in a hand-typed table', () => {
  it('has shorts, payments and mergers', async () => {
    const file = await read(`${HEADER},amount,new symbol,new quantity,cash received,new value,taxed
2025-01-06,sell short,AAA,10,20
2025-01-07,cover,AAA,10,15
2025-02-03,return of capital,BBB,,,12.50
2025-02-04,return of capital,BBB,40,0.25
2025-03-03,cash merger,CCC,30,,1800
2025-04-01,merger,DDD,10,,,EEE,4,55,600,cash
2025-04-02,cash in lieu,EEE,0.4,,21`);
    expect(entriesOf(file)).toMatchObject([
      { type: 'sell', position: 'short', amount: '200' },
      { type: 'buy', position: 'short', amount: '150' },
      { type: 'return-of-capital', amount: '12.5' },
      { type: 'return-of-capital', amount: '10' },
      { type: 'sell', quantity: '30', amount: '1800' },
      { type: 'exchange', toSymbol: 'EEE', toQuantity: '4', cash: '55', value: '600', taxed: 'cash' },
      { type: 'cash-in-lieu', amount: '21', fraction: '0.4' },
    ]);
  });

  it('has a spin-off by its parent or by its new symbol, and asks about a bare fraction', async () => {
    const file = await read(`${HEADER},parent,new symbol,new quantity,cost percent
2025-05-01,spin-off,KID,5,,MUM,,,12.5%
2025-05-01,spin-off,MUM,50,,,KID,5,12.5
2025-05-01,spin-off,KID,5,,MUM,,,0.125`);
    const spinOff = { type: 'spin-off', symbol: 'KID', quantity: '5', parent: 'MUM', costPercent: '12.5' };
    expect(entriesOf(file)).toMatchObject([spinOff, spinOff]);
    expect(file.skipped).toMatchObject([{ line: 4, kind: 'to-mend' }]);
  });

  it('opens a position in shares where the row says that they are shares', async () => {
    const file = await read(
      `${HEADER},instrument type,time\n2025-06-02,BUY_TO_OPEN,QRS,2,9,Equity,"09:30:00,GMT-05"`,
    );
    expect(entriesOf(file)).toMatchObject([{ type: 'buy', amount: '18', time: '09:30:00' }]);
  });

  it('never counts an option as shares', async () => {
    const file = await read(`${HEADER},fee,right,strike,expiry,description,asset type
2025-06-02,sell to open,QRS,2,1.50,1,put,45,2025-07-18,,
2025-06-03,buy,QRS250718C00050000,1,2,,,,,,
2025-06-04,buy,QRS,1,3,,,,,CALL QRS 07/18/25 55.000,
2025-07-18,assigned,QRS,2,,,put,45,2025-07-18,,
2025-07-19,buy,QRS,1,3,,,,,,option
2025-07-20,buy to open,QRS,1,3,,,,,,
2025-07-21,buy,QRS,1,3,,,50,,,`);
    expect(entriesOf(file)).toMatchObject([
      {
        type: 'option',
        action: 'sell-to-open',
        right: 'put',
        strike: '45',
        expiry: '2025-07-18',
        amount: '299',
      },
      { type: 'option', action: 'buy', symbol: 'QRS', strike: '50', amount: '200' },
      { type: 'option', strike: '55', amount: '300' },
      { type: 'option', action: 'assigned', quantity: '2' },
    ]);
    expect(kindsOf(file)).toEqual(['not-handled', 'to-mend', 'to-mend']);
  });
});

describe('keys', () => {
  const [first, fill, last] = ['2024-12-30,buy,X,1,9', '2025-01-06,buy,X,2,10.50', '2025-03-03,sell,X,1,12'];

  it('are shared by overlapping files, whatever their names, order and spelling', async () => {
    const earlier = keysOf(await read([HEADER, first, fill, fill].join('\n'), { name: 'a.csv' }));
    const later = keysOf(await read([HEADER, last, fill, 'Jan 6 2025,Bought,x,2.0,10.5'].join('\n')));
    expect(later.slice(0, 2)).toEqual(earlier.slice(1));
  });

  it('are the same in any account', async () => {
    const table = `${HEADER}\n${fill}`;
    const roth = await read(table, { account: 'Roth IRA' });
    expect(roth.accounts).toMatchObject([{ name: 'Roth IRA', kind: 'sheltered' }]);
    expect(keysOf(roth)).toEqual(keysOf(await read(table)));
  });

  it('follow the order of events in a newest-first file', async () => {
    const file = await read([HEADER, last, '2025-01-06,buy,X,3,11', fill, first].join('\n'));
    expect(file.entries.map(({ line }) => line)).toEqual([5, 4, 3, 2]);
  });
});
