import { describe, expect, it } from 'vitest';
import { holdingsOf, kindsOf, read, told } from './reading';

describe('Interactive Brokers', () => {
  it('reads each trade of a statement once, with its other sections', async () => {
    const file = await read(`Statement,Header,Field Name,Field Value
Statement,Data,Period,"January 1, 2025 - June 30, 2025"
Account Information,Header,Field Name,Field Value
Account Information,Data,Account,U7654321
Open Positions,Header,DataDiscriminator,Asset Category,Currency,Symbol,Quantity,Cost Basis,Close Price
Open Positions,Data,Summary,Stocks,USD,ELM,"2,400","6,002",3
Open Positions,Total,,Stocks,USD,,,"6,002",
Trades,Header,DataDiscriminator,Asset Category,Currency,Symbol,Date/Time,Quantity,T. Price,Proceeds,Comm/Fee,Code
Trades,Data,Order,Stocks,USD,ELM,"2025-02-03, 10:00:00","1,200",5,-6000,-2,O
Trades,Data,Trade,Stocks,USD,ELM,"2025-02-03, 10:00:00","1,200",5,-6000,-2,O
Trades,Data,Order,Forex,USD,EUR.USD,"2025-02-03, 09:00:00",-100,1.1,110,-2,
Trades,Data,Order,Bonds,USD,T 4 02/15/30,"2025-02-04, 10:00:00",1000,99,-990,-1,O
Corporate Actions,Header,Asset Category,Currency,Report Date,Date/Time,Description,Quantity
Corporate Actions,Data,Stocks,USD,2025-03-04,"2025-03-03, 20:25:00","ELM(US0000000018) Split 2 for 1 (ELM, ELM CO, US0000000018)","1,200"
Corporate Actions,Data,Total,,,,,
Transfers,Header,Asset Category,Currency,Symbol,Date,Type,Direction,Qty
Transfers,Data,Stocks,USD,ASHb,2025-04-01,ACATS,In,7
Financial Instrument Information,Header,Asset Category,Symbol,Description,Security ID,Listing Exch
Financial Instrument Information,Data,Stocks,ELM,ELM CO,US0000000018,NYSE`);
    expect(told(file)).toEqual([
      '2025-02-03 buy 1200 ELM 6002 USD',
      '2025-03-03 split 1200 ELM',
      '2025-04-01 transfer-in 7 ASHb',
    ]);
    expect(holdingsOf(file)).toMatchObject([
      { account: 'Interactive Brokers 4321', quantity: '2400', asOf: '2025-06-30' },
    ]);
    expect(file.securities[0]).toEqual({ symbol: 'ELM', name: 'ELM CO', isin: 'US0000000018', market: 'US' });
    expect(kindsOf(file).filter((kind) => kind !== 'irrelevant')).toEqual(['not-handled']);
  });

  it('reads the transaction history in the base currency', async () => {
    const file = await read(`Summary,Header,Field Name,Field Value
Summary,Data,Base Currency,EUR
Transaction History,Header,Date,Account,Transaction Type,Symbol,Quantity,Price,Commission,Net Amount
Transaction History,Data,2025-02-03,U***54321,Buy,ELM,10,5,-1,-46
Transaction History,Data,2025-02-03,U***54321,Forex Trade Component,EUR.USD,45,1.1,-,1E-3`);
    expect(told(file)).toEqual(['2025-02-03 buy 10 ELM 46 EUR']);
    expect(file.accounts).toMatchObject([{ name: 'Interactive Brokers 4321' }]);
  });

  it('reads a Flex query by ISIN', async () => {
    const file =
      await read(`TradeDate,ISIN,Quantity,TradePrice,CurrencyPrimary,IBCommission,IBCommissionCurrency
20250203,US0000000018,10,5,USD,-1,USD
20250204,US0000000018,-4,6,USD,-1,EUR
20250204,,-900,1.1,USD,-2,EUR`);
    expect(told(file)).toEqual([
      '2025-02-03 buy 10 US0000000018 51 USD',
      '2025-02-04 sell 4 US0000000018 24 USD',
    ]);
    expect(file.warnings).toEqual([
      expect.stringContaining('no ISIN'),
      expect.stringContaining('fee for US0000000018'),
    ]);
  });
});

it("reads Trading 212's older layout, a split and a shifted row", async () => {
  const file =
    await read(`Action,Time,ISIN,Ticker,No. of shares,Price / share,Currency (Price / share),Total (GBP),Stamp duty (GBP)
Limit buy,2022-05-03 09:00:00,GB0000000017,IVY,100,250,GBX,251.25,1.25
Dividend (Ordinary),2022-06-01 09:00:00,GB0000000017,IVY,100,2,GBX,2.00,
Stock split close,2022-07-01 07:00:00,GB0000000017,IVY,100,250,GBX,250,
Stock split open,2022-07-01 07:00:01,GB0000000017,IVY,25,1000,GBX,250,
Market buy,2022-08-01 09:00:00,GB0000000025,RYE,,3,1.50,GBX,4.50`);
  expect(told(file)).toEqual(['2022-05-03 buy 100 IVY 251.25 GBP', '2022-07-01 split -75 IVY']);
  expect(file.securities).toMatchObject([{ isin: 'GB0000000017', market: 'GB' }]);
  expect(file.warnings).toEqual([expect.stringMatching(/RYE.*do not match the header/)]);
});

it("reads Vanguard UK's trades from the table that has their dates", async () => {
  const cash = 'Date,Details,Amount,Balance\n05/02/2025,Bought 4 Moss ETF (MOSS),-40,60';
  const file = await read(`A Holder's ISA\n${cash}
Date,InvestmentName,TransactionDetails,Quantity,Price,Cost
03/02/2025,Moss ETF (MOSS),Bought 4 Moss ETF (MOSS),4,10,40
Cost,40`);
  expect(told(file)).toEqual(['2025-02-03 buy 4 MOSS 40 GBP']);
  expect(file).toMatchObject({ accounts: [{ kind: 'sheltered' }], warnings: [] });
  expect((await read(cash)).warnings.join()).toMatch(/MOSS.*Investment Transactions/);
});

describe('Zerodha', () => {
  it('reads a tradebook', async () => {
    const file =
      await read(`symbol,isin,trade_date,segment,series,trade_type,quantity,price,order_execution_time
TEAK,INE000A01010,2025-02-03,EQ,EQ,buy,4.000000,250.500000,2025-02-03T10:15:00
NIFTY25FEBFUT,,2025-02-03,FO,,buy,75,23000,2025-02-03T10:16:00`);
    expect(told(file)).toEqual(['2025-02-03 buy 4 TEAK 1002 INR']);
    expect(file.securities).toMatchObject([{ isin: 'INE000A01010', market: 'IN' }]);
    expect(kindsOf(file)).toEqual(['not-handled']);
  });

  it.each([
    'Instrument,Qty.,Avg. cost,LTP,Invested\nTEAK,4,250.49,240,1002',
    'Symbol,Quantity Available,Quantity Pledged (Margin),Average Price,Previous Closing Price\nTEAK,3,1,250.5,240',
  ])('reads holdings', async (table) => {
    expect(holdingsOf(await read(table))).toMatchObject([
      { account: 'Zerodha', quantity: '4', cost: '1002', price: '240' },
    ]);
  });
});

it('reads a typed table of holdings', async () => {
  const file = await read('Symbol,Shares,Cost per share,Acquired\nbirch,4,£2.50,2024-03-01');
  expect(holdingsOf(file)).toMatchObject([
    { symbol: 'BIRCH', cost: '10', currency: 'GBP', acquired: '2024-03-01' },
  ]);
});
