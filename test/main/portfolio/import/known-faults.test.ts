import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { entriesOf, keysOf, read, told } from './reading';

const TYPED = 'date,type,symbol,quantity,price';

describe.each([
  ['America/Denver', 420],
  ['Asia/Kolkata', -330],
])('faults that users met in other importers, in %s', (zone, minutesBehind) => {
  beforeEach(() => void vi.stubEnv('TZ', zone));
  afterEach(() => void vi.unstubAllEnvs());

  it('keeps a plain date on its day', async () => {
    expect(new Date('2026-01-01').getTimezoneOffset()).toBe(minutesBehind);
    expect(told(await read(`${TYPED}\n2020-10-30,BUY,XYZ,1,100`))).toEqual(['2020-10-30 buy 1 XYZ 100']);
  });

  it('finds moved columns by name', async () => {
    const file = await read(`"Date","Action","Symbol","Description","Price","Quantity","Fees & Comm","Amount"
"01/05/2026","Buy","XYZ","XYZ INC","$50.00","10","","-$500.00"`);
    expect(told(file)).toEqual(['2026-01-05 buy 10 XYZ 500 USD']);
    expect(file.warnings).toEqual([]);
  });

  it('reads a thousands separator', async () => {
    const file = await read(`"Date","Action","Symbol","Description","Quantity","Price","Fees & Comm","Amount"
"09/08/2023","Sell","SNAXX","MONEY FUND","500,135","$1.00","","$500135.00"`);
    expect(told(file)).toEqual(['2023-09-08 sell 500135 SNAXX 500135 USD']);
  });

  it('counts identical fills, under the same two keys each time', async () => {
    const table = TYPED + '\n2025-12-03 16:07:14,BUY,IREN,1,40.20'.repeat(2);
    const keys = keysOf(await read(table));
    expect(keys).toHaveLength(2);
    expect(keysOf(await read(table, { name: 'again.csv' }))).toEqual(keys);
  });

  it('takes a day trade in either order, and makes up no time for it', async () => {
    const file = await read(`${TYPED}\n2025-12-19,SELL,XYZ,10,101\n2025-12-19,BUY,XYZ,10,100`);
    expect(told(file)).toEqual(['2025-12-19 sell 10 XYZ 1010', '2025-12-19 buy 10 XYZ 1000']);
    expect(entriesOf(file).filter(({ time }) => time)).toEqual([]);
    expect(file.warnings).toEqual([]);
  });

  it('turns pence into pounds', async () => {
    const file =
      await read(`Action,Time,Ticker,No. of shares,Price / share,Currency (Price / share),Total,Currency (Total)
Market buy,2024-12-02 10:00:00,BP,10,400.00,GBX,40.00,GBP
Market buy,2024-12-03 10:00:00,BP,10,400.00,GBX,,`);
    expect(told(file)).toEqual(['2024-12-02 buy 10 BP 40 GBP', '2024-12-03 buy 10 BP 40 GBP']);
    expect(file.warnings).toEqual([]);
  });

  it('keeps each account its own split', async () => {
    const file = await read(`date,account,type,symbol,quantity,price,ratio
2025-01-06,A,BUY,XYZ,10,100,
2025-01-06,B,BUY,XYZ,5,100,
2025-06-02,A,SPLIT,XYZ,,,2
2025-06-02,B,SPLIT,XYZ,,,2`);
    const change = { after: '2', before: '1' };
    expect(entriesOf(file).slice(2)).toMatchObject([
      { account: 'A', change },
      { account: 'B', change },
    ]);
  });

  it('knows a coin, and its dates across a leap day', async () => {
    const file = await read(`${TYPED}\n2023-06-01,BUY,BTC,1,30000\n2024-06-01,SELL,BTC,1,25000`);
    expect(entriesOf(file)).toMatchObject([
      { date: '2023-06-01', asset: 'crypto' },
      { date: '2024-06-01', asset: 'crypto' },
    ]);
  });
});
