import { describe, expect, it } from 'vitest';
import { entriesOf, holdingsOf, keysOf, kindsOf, read, told } from './reading';

describe('Schwab', () => {
  const header = 'Date,Action,Symbol,Description,Quantity,Price,Fees & Comm,Amount';
  const history = `${header}
07/09/2025,Name Change,NEWT,NEWT CO,20,,,
07/09/2025,Name Change,OAK,OAK CO,-20,,,
06/09/2025 as of 06/06/2025,Stock Split,OAK,OAK CO,10,$15.00,,
05/02/2025,Return Of Capital,OAK,OAK CO,,,,$3.00
04/02/2025,Sell to Open,OAK 05/16/2025 40.00 C,CALL OAK $40,1,$1.00,$0.65,$99.35
03/04/2025,Qualified Dividend,OAK,OAK CO,,,,$2.00
02/03/2025,Buy,OAK,OAK CO,10,$30.00,$1.00,-$301.00
Transactions Total,,,,,,,-$196.65`;

  it('reads a history with its corporate actions', async () => {
    const file = await read(history);
    expect(told(file)).toEqual([
      '2025-02-03 buy 10 OAK 301 USD',
      '2025-04-02 option 1 OAK 99.35 USD',
      '2025-05-02 return-of-capital OAK 3 USD',
      '2025-06-09 split 10 OAK',
      '2025-07-09 exchange 20 OAK 20 NEWT',
    ]);
    expect(kindsOf(file)).toEqual(['irrelevant', 'irrelevant', 'irrelevant']);
  });

  it('gives the same keys once a spreadsheet has saved it again', async () => {
    const resaved = `\ufeff${header.replaceAll(',', ';')}\r\n2025-02-03;Buy;OAK;OAK CO;10;30,00;1,00;-301,00\r\n`;
    expect(keysOf(await read(Buffer.from(resaved, 'utf16le')))).toEqual(
      keysOf(await read(history)).slice(0, 1),
    );
  });

  it('assumes month first only in its own spelling', async () => {
    await expect(read(`${header}\n03.02.2025,Buy,OAK,,1,$1.00,,-$1.00`)).rejects.toThrow('--date-order');
    expect(told(await read(`${header}\n23/02/2025,Buy,OAK,,1,$1.00,,-$1.00`))).toEqual([
      '2025-02-23 buy 1 OAK 1 USD',
    ]);
  });

  it('does not pair two mergers of one day', async () => {
    const rows = ['AAA,,-1', 'BBB,,2', 'CCC,,-3', 'DDD,,4'].map((row) => `07/09/2025,Stock Merger,${row},,,`);
    const file = await read([header, ...rows].join('\n'));
    expect(entriesOf(file).map(({ type }) => type)).toEqual([
      'transfer-out',
      'transfer-in',
      'transfer-out',
      'transfer-in',
    ]);
    expect(file.warnings[0]).toMatch(/does not link.*AAA, BBB, CCC and DDD/);
  });

  it("puts positions and lots under their account's number", async () => {
    const columns = 'Symbol,Description,Qty (Quantity),Price,Mkt Val (Market Value),Cost Basis';
    const positions = await read(`"Positions for All-Accounts as of 09:00 AM ET, 08/01/2025"
Individual ...777
${columns}
NEWT,NEWT CO,20,$14.00,$280.00,$301.00
Cash & Cash Investments,--,--,--,$5.00,--
Roth_IRA ...888
${columns}
ELM,ELM CO,1,$9.00,$9.00,N/A`);
    const lots = await read(`"NEWT Lot Details for ...777 as of 09:00 AM ET, 08/01/2025"
Open Date,Quantity,Price,Cost/Share,Cost Basis
02/03/2025,20,$14.00,$15.05,$301.00`);
    const newt = {
      account: 'Schwab 777',
      symbol: 'NEWT',
      cost: '301',
      asOf: '2025-08-01',
    };
    expect(holdingsOf(positions)).toMatchObject([newt, { account: 'Schwab 888', cost: null }]);
    expect(positions.accounts.map(({ kind }) => kind)).toEqual(['taxable', 'sheltered']);
    expect(holdingsOf(lots)).toMatchObject([{ ...newt, acquired: '2025-02-03' }]);
  });

  it('finds nothing open in a report of closed lots', async () => {
    const file = await read(
      'Symbol,Closed Date,Opened Date,Quantity,Proceeds,Cost Basis (CB)\nOAK,03/03/2025,01/02/2025,5,$50,$60',
    );
    expect(file).toMatchObject({
      entries: [],
      holdings: [],
      warnings: [expect.stringContaining('closed lots')],
    });
  });
});

describe('Fidelity', () => {
  const columns = 'Action,Symbol,Description,Type,Price ($),Quantity,Commission ($),Fees ($),Amount ($)';
  const buy = 'YOU BOUGHT as of Mar-03-2025 FIR CO (FIR) (Cash),FIR,FIR CO,Cash,20,5,1,0.5,-101.5';
  const unnamed = `Run Date,${columns}
04/01/2025,DISTRIBUTION FIR CO (FIR) (Cash),FIR,FIR CO,Shares,,5,,,100
03/31/2025,REINVESTMENT (SPAXX) (Cash),SPAXX,MONEY MARKET,Cash,1,2.5,,,-2.5
03/20/2025,YOU BOUGHT,912797AA1,UNITED STATES TREAS BILLS,Cash,99,1000,,,-990
03/05/2025,${buy}`;

  it('reads a history', async () => {
    const file = await read(unnamed);
    expect(told(file)).toEqual(['2025-03-03 buy 5 FIR 101.5 USD', '2025-04-01 split 5 FIR']);
    expect(kindsOf(file)).toEqual(['irrelevant', 'not-handled']);
  });

  it('keeps two taxable accounts apart, and knows a trade from a file that names none', async () => {
    const file = await read(`Run Date,Account,Account Number,${columns}
03/05/2025,Individual,Z10004444,${buy}
03/05/2025,Joint,Z10005555,${buy}`);
    expect(file.accounts.map(({ name }) => name)).toEqual(['Fidelity 4444', 'Fidelity 5555']);
    expect(keysOf(file)[0]).toBe(keysOf(await read(unnamed))[0]);
  });

  it('reads positions', async () => {
    const file =
      await read(`Account Number,Account Name,Symbol,Description,Quantity,Last Price,Cost Basis Total
Z10004444,Individual,FZFXX**,HELD IN MONEY MARKET,,,
Z10004444,Individual,FIR,FIR CO,10,$9.00,$101.50
70006666,WORK 401(K),ASH,ASH FUND,2,$4.00,$7.00
Date downloaded Aug-01-2025 9:00 a.m ET`);
    expect(holdingsOf(file)).toMatchObject([
      { account: 'Fidelity 4444', cost: '101.5', asOf: '2025-08-01' },
      { account: 'Fidelity 6666' },
    ]);
    expect(file.accounts[1].kind).toBe('sheltered');
  });

  it('reads a statement', async () => {
    const file = await read(`Account Type,Account #,Ending mkt Value
Roth IRA,Z10007777,190
Symbol/CUSIP,Description,Quantity,Price,Ending Value,Cost Basis
Z10007777
Stocks
FIR,FIR CO,10,9,90,101.50
SubTotal of Stocks,,,,90,101.50
Core Account
CASH,100,1,100,N/A`);
    expect(holdingsOf(file)).toMatchObject([{ account: 'Fidelity 7777', symbol: 'FIR', cost: '101.5' }]);
  });
});

it("reads Vanguard's positions and history side by side", async () => {
  const file = await read(`Account Number,Investment Name,Symbol,Shares,Share Price,Total Value
"55,500,011",PINE ETF,pine.,3,11,33
Account Number,Trade Date,Transaction Type,Investment Name,Symbol,Shares,Share Price,Commission Fees,Net Amount
55500011,01/02/2025,Buy,PINE ETF,PINE,3,10,0,-30
55500011,01/03/2025,Reinvestment,FEDERAL MONEY MARKET,VMFXX,0,1,0,-2`);
  expect(told(file)).toEqual(['2025-01-02 buy 3 PINE 30 USD']);
  expect(holdingsOf(file)).toMatchObject([
    { account: entriesOf(file)[0].account, symbol: 'PINE', quantity: '3', cost: null },
  ]);
  expect(kindsOf(file)).toEqual(['irrelevant']);
});

it("reads Robinhood's codes", async () => {
  const file = await read(`Activity Date,Instrument,Description,Trans Code,Quantity,Price,Amount
1/2/2025,YEW,Yew Co,Buy,19,$2.00,($38.00)
2/3/2025,YEW,"Yew Co
Dividend Reinvestment",Buy,1,$2.00,($2.00)
3/4/2025,YEW,Yew Co,SPR,20S,,
3/4/2025,YEW,Yew Co,SPR,2,,
4/1/2025,YEW,YEW 5/16/2025 Put $9.00,STO,1,$1.00,$100.00
5/1/2025,YEW,Yew Co,QQQQ,1,,`);
  expect(entriesOf(file)).toMatchObject([
    { how: 'purchase' },
    { how: 'reinvestment' },
    { change: { added: '-18' } },
    { action: 'sell-to-open', right: 'put', strike: '9', expiry: '2025-05-16', amount: '100' },
  ]);
  expect(kindsOf(file)).toEqual(['irrelevant', 'to-mend']);
  expect(file.warnings[0]).toMatch(/YEW.*"QQQQ"/);
});
