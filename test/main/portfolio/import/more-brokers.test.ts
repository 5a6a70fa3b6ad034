import { describe, expect, it } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { flags, imported, suggestedFor } from './importing';
import { entriesOf, kindsOf, read, told } from './reading';

describe('Revolut', () => {
  const HEADER = 'Date,Ticker,Type,Quantity,Price per share,Total Amount,Currency,FX Rate';
  const STATEMENT = `${HEADER}
2025-02-10T08:00:00.1Z,,CASH TOP-UP,,,"$2,000",USD,1.21
2025-02-11T16:00:00.2Z,OAK,BUY - MARKET,1.5,$400,$600,USD,1.21
2025-05-12T07:00:00.3Z,OAK,STOCK SPLIT,4.5,,$0,USD,1.21
2025-06-13T07:00:00.4Z,OAK,TRANSFER FROM REVOLUT TRADING LTD TO REVOLUT SECURITIES EUROPE UAB,6,,$0,USD,1.21
2025-08-14T16:00:00.5Z,OAK,SELL - LIMIT,2,$110,$220,USD,1.21`;
  const mapped = flags(
    'date=Date;type=Type;symbol=Ticker;quantity=Quantity;amount=Total Amount',
    'BUY - MARKET=buy',
    'SELL - LIMIT=sell',
  );

  it.each([{}, mapped])(
    'adds the shares of a split, and ignores a move between its companies',
    async (options) => {
      expect(await imported('us', STATEMENT, options)).toEqual({ held: ['4 OAK 400.00'], mends: [] });
      expect(told(await read(STATEMENT, options)).at(-1)).toBe('2025-08-14 sell 2 OAK 220 USD');
    },
  );

  it('reads its oldest and newest spellings, with a commission that has no column', async () => {
    expect(told(await read(`${HEADER}\n04/03/2021 17:48:01,OAK,BUY,0.1,5.00,1.50,USD,1.19`))).toEqual([
      '2021-03-04 buy 0.1 OAK 1.5 USD',
    ]);
    const file = await read(`${HEADER}
2025-01-06T09:00:00Z,ELM1,BUY - LIMIT,20,EUR 7.50,EUR 151,EUR,1
2025-01-07T09:00:00Z,ELM1,STOCK SPLIT,-18,,EUR 0,EUR,1
2025-01-08T09:00:00Z,ELM1,RETURN OF CAPITAL,,,EUR 3,EUR,1
2025-01-09T09:00:00Z,ELM1,DIVIDEND TAX (CORRECTION),,,EUR -0.30,EUR,1
2025-01-10T09:00:00Z,XS0000000009,BUY - MARKET,1,EUR 99,EUR 99,EUR,1`);
    expect(entriesOf(file)).toMatchObject([
      { amount: '151', currency: 'EUR' },
      { change: { added: '-18' } },
      { type: 'return-of-capital', amount: '3' },
    ]);
    expect(kindsOf(file)).toEqual(['irrelevant', 'not-handled']);
  });

  it('holds no bond under a word for buying', async () => {
    const file = await read(
      `${HEADER}\n2025-01-10T09:00:00Z,XS0000000009,BUY - MARKET,1,EUR 99,EUR 99,EUR,1`,
      mapped,
    );
    expect(kindsOf(file)).toEqual(['not-handled']);
  });

  it('reads a takeover for cash as a sale, and one for shares as an exchange', async () => {
    const file = await read(`${HEADER}
2025-03-05T16:27:27.4Z,OAK,MERGER - CASH,,,USD 640,USD,1.1
2025-03-05T16:27:27.5Z,OAK,MERGER - STOCK,-8,,USD 0,USD,1.1
2025-04-07T13:00:00.1Z,FIR,MERGER - STOCK,9,,USD 0,USD,1.1
2025-04-07T13:00:00.2Z,ELM,MERGER - STOCK,-6,,USD 0,USD,1.1`);
    expect(told(file)).toEqual(['2025-03-05 sell 8 OAK 640 USD', '2025-04-07 exchange 6 ELM 9 FIR']);
  });
});

describe('Freetrade', () => {
  const ACTIVITY = `Title,Type,Timestamp,Account Currency,Total Amount,Buy / Sell,Ticker,Quantity
Oak,DIVIDEND,2025-05-12T09:00:00.000Z,GBP,6.00,,OAK,30.00000000
Oak,ORDER,2025-02-11T09:00:00.000Z,GBP,301.50,BUY,OAK,30.00000000
Top up,TOP_UP,2025-02-10T09:00:00.000Z,GBP,400.00,,,`;

  it.each([{}, flags('date=Timestamp;type=Buy / Sell;symbol=Ticker;quantity=Quantity;amount=Total Amount')])(
    "buys no shares with a dividend's quantity",
    async (options) => {
      expect(await imported('uk', ACTIVITY, options)).toEqual({ held: ['30 OAK 301.50'], mends: [] });
    },
  );

  it('counts stamp duty and the FX fee once, and reads free shares and splits', async () => {
    const file =
      await read(`Title,Type,Timestamp,Account Currency,Total Amount in Account Currency,Buy / Sell,Ticker,ISIN,Price per Share in Account Currency,Stamp Duty,Quantity,Instrument Currency,Price per Share,FX Fee Amount,Stock Split Ex Date,Stock Split Rate of Share Outturn From,Stock Split Rate of Share Outturn To
Oak,ORDER,2025-01-06T10:00:00Z,GBP,1005.00,BUY,OAK.,GB000OAK0001,10.00,5.00,100,GBP,10.00,,,,
Elm,ORDER,2025-01-07T15:00:00Z,GBP,398.00,SELL,ELM,US000ELM0001,80.00,0.00,5,USD,100.00,2.00,,,
Fir,FREESHARE_ORDER,2025-01-08T15:00:00Z,GBP,7.00,BUY,FIR,US000FIR0001,7.00,0.00,1,USD,9.00,,,,
Elm,STOCK_SPLIT,2025-01-10T06:00:00Z,GBP,,,ELM,US000ELM0001,,,,,,,2025-01-09,1,4
Oak,STOCK_SPLIT,2025-01-11T06:00:00Z,GBP,,,OAK.,GB000OAK0001,,,300,,,,,,
January Statement,MONTHLY_STATEMENT,2025-02-01T00:00:00Z,,,,,,,,,,,,,,`);
    expect(told(file)).toEqual([
      '2025-01-06 buy 100 OAK 1005 GBP',
      '2025-01-07 sell 5 ELM 398 GBP',
      '2025-01-08 buy 1 FIR 7 GBP',
      '2025-01-09 split 4:1 ELM',
    ]);
    expect(kindsOf(file)).toEqual(['to-mend', 'irrelevant']);
    expect(file.securities.map(({ market }) => market)).toEqual(['GB', 'US', 'US']);
  });
});

describe('Groww', () => {
  const ROWS = [
    ['Name', 'Some Body'],
    ['Unique Client Code', '5550004321'],
    ['Order history for stocks from 01-04-2025 to 31-03-2026'],
    'Stock name,Symbol,ISIN,Type,Quantity,Value,Exchange,Exchange Order Id,Execution date and time,Order status'.split(
      ',',
    ),
    ['TEAK LTD', 'TEAK', 'INE000T01011', 'BUY', 40, 8000, 'NSE', '12001', '05-06-2025 10:15 AM', 'Executed'],
    [
      'TEAK LTD',
      'TEAK',
      'INE000T01011',
      'SELL',
      10,
      2100.5,
      'BSE',
      '12002',
      '06-08-2025 01:30 PM',
      'Executed',
    ],
    [
      'TEAK LTD',
      'TEAK',
      'INE000T01011',
      'BUY',
      70,
      14000,
      'NSE',
      '12003',
      '07-08-2025 11:00 AM',
      'Cancelled',
    ],
  ];
  const CSV = ROWS.map((row) => row.join()).join('\n');

  it('counts no cancelled order, with or without the mapping that is suggested', async () => {
    for (const options of [
      {},
      { mapping: await suggestedFor(CSV) },
      flags('date=Execution date and time;type=Type;symbol=ISIN;quantity=Quantity;amount=Value'),
    ]) {
      const { held, mends } = await imported('in', CSV, options);
      expect([held, mends]).toEqual([[expect.stringMatching(/^30 \w+ 6000.00$/)], []]);
    }
  });

  it('is the same as a workbook, day first and under its client code', async () => {
    const file = await read(await writeExcelFile(ROWS).toBuffer());
    expect(told(file)).toEqual(['2025-06-05 buy 40 TEAK 8000 INR', '2025-08-06 sell 10 TEAK 2100.5 INR']);
    expect(entriesOf(file)).toEqual(entriesOf(await read(CSV)));
    expect(file.accounts).toMatchObject([{ name: 'Groww 4321' }]);
  });
});

describe('Webull', () => {
  const HEADER =
    'Name,Symbol,Side,Status,Filled,Total Qty,Price,Avg Price,Time-in-Force,Placed Time,Filled Time';
  const ORDERS = `${HEADER}
Elm Inc,ELM,Buy,Filled,6,6,@28.00,28.00,DAY,10/09/2025 11:00:00 EDT,10/09/2025 11:00:02 EDT
Elm Inc,ELM,Sell,Filled,6,6,@30.00,30.00,DAY,10/06/2025 11:00:00 EDT,10/06/2025 11:00:02 EDT
Oak Corp,OAK,Sell,Cancelled,10,30,@23.00,23.00,DAY,07/08/2025 11:00:00 EDT,07/08/2025 11:09:00 EDT
Oak Corp,OAK,Sell,Cancelled,0,40,@29.00,,DAY,07/07/2025 11:00:00 EDT,
Oak Corp,OAK,Buy,Filled,40,40,@21.00,20.00,GTC,06/02/2025 11:00:00 EDT,06/04/2025 12:00:00 EDT`;

  it.each([{}, flags('date=Filled Time;type=Side;symbol=Symbol;quantity=Filled;price=Avg Price')])(
    'holds what was filled, and nothing of an unmarked short that was bought back, which it asks about',
    async (options) => {
      expect(await imported('us', ORDERS, options)).toEqual({
        held: ['30 OAK 600.00'],
        mends: ['assumed-short'],
      });
    },
  );

  it('says which columns it reads', async () => {
    expect((await suggestedFor(ORDERS)).columns).toMatchObject({
      date: 'Filled Time',
      quantity: 'Filled',
      price: 'Avg Price',
    });
    expect((await read(ORDERS)).warnings.join()).toContain('Filled Time, Filled and Avg Price');
  });

  it('reads a marked short, and a spread by its legs', async () => {
    const when = 'DAY,03/04/2025 10:00:00 EST,03/04/2025 10:00:05 EST';
    const file = await read(`${HEADER}
Elm Inc,ELM,Short,Filled,5,5,@9.00,9.00,${when}
OAK Vertical,,Buy,Filled,2,2,@0.80,0.80,${when}
,OAK250417C00020000,Buy,Filled,2,2,@1.30,1.30,${when}
,OAK250417C00022500,Sell,Filled,2,2,@0.50,0.50,${when}`);
    expect(entriesOf(file)).toMatchObject([
      { type: 'sell', position: 'short', amount: '45' },
      { type: 'option', action: 'buy', symbol: 'OAK', strike: '20', amount: '260' },
      { type: 'option', action: 'sell', strike: '22.5', amount: '100' },
    ]);
    expect(kindsOf(file)).toEqual(['irrelevant']);
  });
});

describe('E*Trade', () => {
  const CLASSIC =
    'For Account:,####7788\n\nTransactionDate,TransactionType,SecurityType,Symbol,Quantity,Amount,Price,Commission,Description';

  it("counts no option as a share, and takes an assigned put's premium off the cost", async () => {
    const activity = `All Transactions Activity Types

Account Activity for Individual -7788 from Prior Year

Total:,-3000.00

Activity/Trade Date,Transaction Date,Settlement Date,Activity Type,Description,Symbol,Cusip,Quantity #,Price $,Amount $,Commission,Category,Note
10/31/25,10/31/25,10/31/25,Interest Income,BANK SWEEP,MSBNK,--,,,0.20,0.0,--,--
09/08/25,09/08/25,09/09/25,Sold,OAK CORP,OAK,--,-30.0,35.0,1049.90,0.10,--,--
08/18/25,08/18/25,08/15/25,Option Assigned,PUT  OAK   08/15/25    30.000,OAK,--,1.0,,0.0,0.0,--,--
08/18/25,08/18/25,08/18/25,Bought,OAK CORP,OAK,--,100.0,30.0,-3000.0,0.0,--,--
07/07/25,07/07/25,07/08/25,Sold Short,PUT  OAK   08/15/25    30.000,OAK,--,-1.0,1.01,100.0,1.0,--,--
04/08/25,04/08/25,04/09/25,Bought,CALL ELM   12/17/27    70.000,ELM,--,3.0,4.0,-1201.50,1.50,--,--
04/07/25,04/07/25,04/08/25,Bought,ELM INC,ELM,--,5.0,60.0,-300.0,0.0,--,--
"A closing notice."`;
    expect(await imported('us', activity)).toEqual({ held: ['5 ELM 300.00', '70 OAK 2030.00'], mends: [] });
    expect((await read(activity.replace('Individual', 'Roth IRA'))).accounts).toMatchObject([
      { name: 'E*Trade 7788', kind: 'sheltered' },
    ]);
  });

  it('reinvests a dividend that has shares, and holds no option', async () => {
    const { held } = await imported(
      'us',
      `${CLASSIC}
11/28/25,Dividend,MF,FIRFX,1.5,-45.00,0,0,FIR FUND REINVEST PRICE $ 30.00
11/28/25,Dividend,MF,FIRFX,0,45.00,0,0,FIR FUND CASH DIVIDEND
04/08/25,Bought,OPTN,ELM Dec 17 '27 $70 Call,3,-1201.50,4,1.50,CALL ELM   12/17/27    70.000
02/03/25,Bought,MF,FIRFX,50,-1400.00,28,0,FIR FUND`,
    );
    expect(held).toEqual(['51.5 FIRFX 1445.00']);
  });

  it('takes no option for shares, and no reinvestment for cash, when a cell is lost', async () => {
    const file = await read(`${CLASSIC}
04/08/25,Bought,,ELM,3,-1201.50,4,1.50,
11/28/25,Dividend,MF,FIRFX,,-45.00,0,0,FIR FUND REINVEST PRICE $ 30.00`);
    expect(kindsOf(file).slice(1)).toEqual(['not-handled', 'to-mend']);
  });

  it('reads rows whose type is 0, and events that only the description names', async () => {
    const file = await read(`${CLASSIC}
12/02/24,0, ,OAK,10,-200.00,20,0,OAK CORP
12/03/24,0, ,OAK Dec 13 '24 $25 Call,-1,49.50,0.5,0.50,CALL OAK   12/13/24    25.000
12/04/24,0, , ,0,75.00,0,0,INTERNAL FUND TRANSFER
12/05/24,0,MMF ,MSBNK,-0.05,0.05,0,0,BANK SWEEP
12/06/24,Dividend,EQ,OAK,30,0,0,0,OAK CORP STK SPLIT ON 10 SHS
12/09/24,Sold,EQ,OAK,5,-30.00,6,0,OAK CORP CANCELLED`);
    expect(told(file)).toEqual([
      '2024-12-02 buy 10 OAK 200 USD',
      '2024-12-03 option 1 OAK 49.5 USD',
      '2024-12-06 split 30 OAK',
    ]);
    expect(file.skipped.filter(({ kind }) => kind !== 'irrelevant')).toMatchObject([
      { line: 9, kind: 'to-mend' },
    ]);
  });
});
