import { describe, expect, it } from 'vitest';
import { entriesOf, keysOf, kindsOf, read, told } from './reading';

const HEADER = 'date,type,symbol,quantity,price';

describe('a hand-typed table', () => {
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
    ['bonus', '1:1', '2:1'],
    ['bonus', '1:2', '3:2'],
  ])('reads a %s of %s', async (type, ratio, change) => {
    const file = await read(`${HEADER},ratio\n2025-06-02,${type},XYZ,,,${ratio}`);
    expect(told(file)[0]).toContain(` ${change} XYZ`);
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
    ['2025-02-03,buy,XYZ,1,1,200.50', 'more cells than the header'],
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
      'two columns named "Price"',
    );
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
