import { describe, expect, it } from 'vitest';
import { formOf, itemOf } from '../../../../src/shared/portfolio/row-form';
import { onMarket, portfolioUnder, steady, table } from '../stored/support';
import { FIDELITY, IBKR_ACTIONS, IBKR_TRADES, resultOf, ROBINHOOD, SCHWAB } from './histories';
import { entriesOf, read, told } from './reading';

describe('Schwab', () => {
  it('cancels a pair of journals', async () => {
    expect(
      await resultOf([
        SCHWAB,
        '08/12/2025,Journal,OAK,OAK CO,-9,,,',
        '08/12/2025,Journal,OAK,OAK CO,9,,,',
        '02/10/2025,Buy,OAK,OAK CO,9,$40.00,,-$360.00',
      ]),
    ).toEqual({ lots: ['9 OAK 360.00 2025-02-10'], sales: [], warnings: [] });
  });

  it.each(['OAK', '11111B202'])('reads a cash merger whose shares leave as %s as a sale', async (code) => {
    const rows = [
      '11/13/2025,Cash Merger,OAK,OAK CO,,,,$950.00',
      `11/12/2025,Cash Merger Adj,${code},OAK CO XXXCASH MERGER,-20,,,`,
      '02/12/2024,Buy,OAK,OAK CO,20,$40.00,,-$800.00',
    ];
    expect(await resultOf([SCHWAB, ...rows])).toEqual({ lots: [], sales: ['OAK 150.00 long'], warnings: [] });
  });

  it('takes an assigned put’s premium off the cost, also from another file', async () => {
    const { portfolio, profile } = portfolioUnder('us');
    const written =
      '05/12/2025,Sell to Open,OAK 06/20/2025 30.00 P,PUT OAK CO $30 EXP 06/20/25,2,$2.00,,$400.00';
    const later = [
      '08/11/2025,Sell,OAK,OAK CO,200,$29.00,,$5800.00',
      '06/23/2025 as of 06/20/2025,Assigned,OAK 06/20/2025 30.00 P,PUT OAK CO $30 EXP 06/20/25,2,,,',
      '06/23/2025 as of 06/20/2025,Buy,OAK,OAK CO,200,$30.00,,-$6000.00',
    ];
    expect(await resultOf([SCHWAB, ...later, written])).toEqual({
      lots: [],
      sales: ['OAK 200.00 short'],
      warnings: [],
    });
    await portfolio.import([table('b.csv', SCHWAB, ...later)]);
    expect((await portfolio.view(profile)).mends).toMatchObject([{ kind: 'no-premium', symbol: 'OAK' }]);
    await portfolio.import([table('a.csv', SCHWAB, written)]);
    expect((await portfolio.view(profile)).mends).toEqual([]);
  });

  it('tells the events of one week apart', async () => {
    const { lots, sales, warnings } = await resultOf([
      SCHWAB,
      '10/08/2025,Reverse Split,OAK,OAK CO NEW,10,,,',
      '10/07/2025,Stock Split,YEW,YEW CO,7,,,',
      '10/06/2025,Reverse Split,ELM,ELM INC NEW,10,,,',
      '10/06/2025,Reverse Split,11111B202,OAK CO XXXREVERSE SPLIT,-100,,,',
      '10/06/2025,Reverse Split,22222C303,ELM INC XXXREVERSE SPLIT,-50,,,',
      '10/06/2025,Stock Merger,BIG,BIG CORP,3,,,',
      '10/06/2025,Stock Merger,33333D404,ASH CO XXXMERGER,-6,,,',
      '10/06/2025,Cash Merger,44444E505,FIR CO XXXMERGER,,,,$90.00',
      '10/06/2025,Cash Merger Adj,44444E505,FIR CO XXXMERGER,-4,,,',
      ...[
        ['OAK', 100],
        ['ELM', 50],
        ['YEW', 7],
        ['ASH', 6],
        ['FIR', 4],
      ].map(([symbol, shares]) => `02/10/2025,Buy,${symbol},${symbol} CO,${shares},$10.00,,`),
    ]);
    expect(lots).toEqual([
      '3 BIG 60.00 2025-02-10',
      '10 ELM 500.00 2025-02-10',
      '10 OAK 1000.00 2025-02-10',
      '14 YEW 70.00 2025-02-10',
    ]);
    expect({ sales, warnings }).toEqual({ sales: ['FIR 50.00 short'], warnings: [] });
  });

  it('follows shares through two mergers in a week, and pairs no unrelated splits', async () => {
    const chain = [
      '10/06/2025,Stock Merger,OAK,OAK CO,-8',
      '10/06/2025,Stock Merger,ELM,ELM CO,4',
      '10/08/2025,Stock Merger,ELM,ELM CO,-10',
      '10/08/2025,Stock Merger,ASH,ASH CO,5',
    ];
    const splits = ['11/03/2025,Stock Split,FIR,FIR CO,-90', '11/05/2025,Stock Split,YEW,YEW CO,10'];
    expect(told(await read([SCHWAB, ...[...chain, ...splits].map((row) => `${row},,,`)].join('\n')))).toEqual(
      [
        '2025-10-06 exchange 8 OAK 4 ELM',
        '2025-10-08 exchange 10 ELM 5 ASH',
        '2025-11-03 split -90 FIR',
        '2025-11-05 split 10 YEW',
      ],
    );
  });

  it('never adds half of a reverse split to the old shares, or drops a merger’s cash', async () => {
    const file = await read(
      [
        SCHWAB,
        '10/08/2025,Reverse Split,OAK,OAK CO,10,,,',
        '11/13/2025,Cash Merger,ELM,ELM CO,,,,$950.00',
      ].join('\n'),
    );
    expect(told(file)).toEqual(['2025-10-08 transfer-in 10 OAK']);
    expect(file.skipped).toMatchObject([{ kind: 'to-mend', symbol: 'ELM' }]);
  });

  it('reads cash with new shares as one merger, and a short that a plain purchase covers', async () => {
    const rows = [
      '10/06/2025,Cash/Stock Merger,OAK,OAK CO,,,,$40.00',
      '10/06/2025,Cash/Stock Merger,OAK,OAK CO,-8,,,',
      '10/06/2025,Cash/Stock Merger,BIG,BIG CORP,2,,,',
    ];
    expect(entriesOf(await read([SCHWAB, ...rows].join('\n')))).toMatchObject([
      { type: 'exchange', quantity: '8', toSymbol: 'BIG', cash: '40' },
    ]);
    expect(
      await resultOf([
        SCHWAB,
        '09/01/2025,Buy,OAK,OAK CO,5,$8.00,,-$40.00',
        '03/03/2025,Sell Short,OAK,OAK CO,5,$10.00,,$50.00',
      ]),
    ).toEqual({ lots: [], sales: ['OAK 10.00 short'], warnings: [] });
  });

  it('asks once about a spin-off, and not again when Yahoo lists it as a split', async () => {
    const { portfolio, open } = await onMarket('us', {
      stocks: {
        OAK: { name: 'Oak', splits: [{ date: '2025-06-02', ratio: 1.1 }] },
        SAP: { name: 'Sapling' },
      },
      candles: { OAK: steady(9.9), SAP: steady(5) },
    });
    await portfolio.import([
      table(
        'a.csv',
        SCHWAB,
        '06/03/2025,Spin-off,SAP,SAPLING INC,20,,,',
        '02/10/2025,Buy,OAK,OAK CO,100,$10.00,,-$1000.00',
      ),
    ]);
    expect((await portfolio.view()).positions.map(({ gain }) => gain)).toEqual([null, null]);
    expect((await open()).map(({ kind }) => kind)).toEqual(['spin-off']);
    const { id, item } = portfolio.row((await open()).find(({ kind }) => kind === 'spin-off').rowId);
    portfolio.saveRow({ id, ...itemOf({ ...formOf(item), parent: 'OAK', costPercent: '10' }, item) });
    expect(await open()).toEqual([]);
    expect((await portfolio.view()).positions).toMatchObject([
      { cost: '900.00', gain: '0.00' },
      { cost: '100.00', gain: '0.00' },
    ]);
  });
});

describe('Interactive Brokers', () => {
  const trade = (symbol, date, quantity, price, code, kind = 'Stocks', size = 1) =>
    `Trades,Data,Order,${kind},USD,${symbol},"${date}, 10:00:00",${quantity},${price},${-quantity * price * size},0,${code}`;
  const action = (what, moved, quantity, proceeds = 0, value = 0) =>
    `Corporate Actions,Data,Stocks,USD,2025-09-09,"2025-09-08, 20:25:00","${what} (${moved}, SOME CO, US0000009901)",${quantity},${proceeds},${value},0,`;

  it('reads each corporate action of a day, and ignores closed lots', async () => {
    const { lots, sales, warnings } = await resultOf([
      IBKR_TRADES,
      ...['OAK', 'ELM', 'ASH', 'FIR', 'YEW'].map((symbol) => trade(symbol, '2024-02-12', 40, 10, 'O')),
      IBKR_ACTIONS,
      action('OAK(US0000001101) Merged(Acquisition) for USD 13.00 per Share', 'OAK', -40, 520, -519),
      'Corporate Actions,Data,Stocks,USD,Closed Lot:,2024-02-12,Basis: 400,40,,,120,LT',
      action('ELM(US0000001201) Split 1 for 8', 'ELM.OLD', -40),
      action('ELM(US0000001201) Split 1 for 8', 'ELM', 5),
      action('ASH(US0000001301) Spinoff  1 for 5', 'SAP', 8, 0, 64),
      action('FIR(US0000001401) Split 3 for 1', 'FIR', 80),
      action('YEW(US0000001501) Merged(Acquisition) WITH US0000001601 1 for 4', 'YEW', -40, 0, -600),
      action('YEW(US0000001501) Merged(Acquisition) WITH US0000001601 1 for 4', 'BIG', 10, 0, 600),
    ]);
    expect(sales).toEqual(['OAK 120.00 long']);
    expect(lots).toEqual(
      ['40 ASH null', '10 BIG 400.00', '5 ELM 400.00', '120 FIR 400.00', '8 SAP null'].map(
        (lot) => `${lot} 2024-02-12`,
      ),
    );
    expect(warnings).toEqual([
      expect.stringMatching(/^SAP came from a spin-off/),
      expect.stringMatching(/^SAP .* spun off from ASH/),
    ]);
  });

  it('reads the cash and the value of a mixed merger, and a return of capital that stands', async () => {
    const what = 'OAK(US0000001101) Cash and Stock Merger (Acquisition) US0000001601 1 for 4 and USD 2';
    const dividend = (date, kind, amount) =>
      `Dividends,Data,USD,${date},ELM(US0000001201) Cash Dividend USD 0.10 per Share (${kind}),${amount}`;
    const rows = [
      IBKR_ACTIONS,
      action(what, 'OAK', -40, 80, -680),
      action(what, 'BIG', 10, 0, 600),
      'Dividends,Header,Currency,Date,Description,Amount',
      dividend('2025-10-01', 'Ordinary Dividend', 9),
      dividend('2025-10-02', 'Return of Capital', 4),
      dividend('2025-11-03', 'Return of Capital', 5),
      dividend('2025-11-20', 'Return of Capital', -5),
    ];
    expect(entriesOf(await read(rows.join('\n')))).toMatchObject([
      { type: 'exchange', cash: '80', value: '600' },
      { type: 'return-of-capital', symbol: 'ELM', date: '2025-10-02', amount: '4' },
    ]);
  });

  it('reads the codes of shorts and options', async () => {
    const option = (date, quantity, price, code) =>
      trade('OAK 20JUN25 30 C', date, quantity, price, code, 'Equity and Index Options', 100);
    expect(
      await resultOf([
        IBKR_TRADES,
        option('2025-05-12', -2, 1.5, 'O'),
        option('2025-06-18', 1, 0, 'A;C'),
        trade('OAK', '2025-06-18', -100, 30, 'A;O'),
        option('2025-06-20', 1, 0, 'C;Ep'),
        trade('OAK', '2025-09-01', 100, 29, 'C'),
      ]),
    ).toEqual({ lots: [], sales: ['OAK 2025-06-20 30 call 150.00 short', 'OAK 250.00 short'], warnings: [] });
  });
});

it('reads Fidelity’s sentences', async () => {
  const { lots, sales } = await resultOf([
    FIDELITY,
    '10/20/2025,DISTRIBUTION SPINOFF FROM:(ASH ) SAPLING INC (SAP) (Cash),SAP,SAPLING INC,Shares,2,,,,30',
    '10/09/2025,IN LIEU OF FRX SHARE LEU PAYOUT 11111B202 OAK CO (OAK) (Cash),OAK,OAK CO,Cash,0,,,,6',
    '10/06/2025,REVERSE SPLIT R/S FROM 11111B202#REOR M001 OAK CO (OAK) (Cash),OAK,OAK CO,Cash,20,,,,240',
    '10/06/2025,REVERSE SPLIT R/S TO 11111B301#REOR M000 OAK CO (11111B202) (Cash),,OAK CO,Cash,-205,,,,-240',
    '09/08/2025,MERGER MER PAYOUT #REOR M002 ELM INC (22222C303) (Cash),,ELM INC,Cash,-10,,,,130',
    '08/04/2025,YOU BOUGHT SHORT COVER YEW CO (YEW) (Short),YEW,YEW CO,Short,5,8,,,-40',
    '06/23/2025,YOU BOUGHT ASSIGNED PUTS AS OF 06-20-25 FIR CO (FIR) (Cash),FIR,FIR CO,Cash,100,5,,,-500',
    '06/23/2025,ASSIGNED as of Jun-20-2025 PUT (FIR) FIR CO JUN 20 25 $5 (100 SHS) (Cash),-FIR250620P5,PUT (FIR) FIR CO,Cash,1,,,,0',
    '05/12/2025,YOU SOLD OPENING TRANSACTION PUT (FIR) FIR CO JUN 20 25 $5 (100 SHS) (Cash),-FIR250620P5,PUT (FIR) FIR CO,Cash,-1,0.4,,,40',
    '03/03/2025,YOU SOLD SHORT SALE YEW CO (YEW) (Short),YEW,YEW CO,Short,-5,10,,,50',
    '02/10/2025,YOU BOUGHT OAK CO (OAK) (Cash),OAK,OAK CO,Cash,205,1,,,-205',
    '02/10/2025,YOU BOUGHT ELM INC (ELM) (Cash),ELM,ELM INC,Cash,10,10,,,-100',
    '02/10/2025,YOU BOUGHT ASH CO (ASH) (Cash),ASH,ASH CO,Cash,8,10,,,-80',
  ]);
  expect(lots).toEqual([
    '8 ASH null 2025-02-10',
    '100 FIR 460.00 2025-06-20',
    '20 OAK 200.00 2025-02-10',
    '2 SAP null 2025-02-10',
  ]);
  expect(sales).toEqual(['YEW 10.00 short', 'ELM 30.00 short', 'OAK 1.00 short']);
});

it('reads Robinhood’s mergers, fractions and expiries', async () => {
  expect(
    await resultOf([
      ROBINHOOD,
      '10/10/2025,BIG,CIL on 0.25 @ $100.00 - BIG,CIL,,,$25.00',
      '10/6/2025,BIG,Big Corp,MRGS,1,,',
      '10/6/2025,ELM,Elm Inc,MRGS,5S,,',
      '10/6/2025,OAK,Cash received thru Merger 4 shares at $15,MRGC,,,$60.00',
      '10/6/2025,OAK,Oak Co,MRGS,4S,,',
      '6/20/2025,OAK,Option Expiration for OAK 6/20/2025 Call $20.00,OEXP,1S,,',
      '5/12/2025,OAK,OAK 6/20/2025 Call $20.00,BTO,1,$0.30,($30.00)',
      '2/10/2025,ELM,Elm Inc,Buy,5,$20.00,($100.00)',
      '2/10/2025,OAK,Oak Co,Buy,4,$10.00,($40.00)',
    ]),
  ).toEqual({
    lots: ['1 BIG 80.00 2025-02-10'],
    sales: ['OAK 2025-06-20 20 call -30.00 short', 'OAK 20.00 short', 'BIG 5.00 short'],
    warnings: [],
  });
});

it('reads Vanguard’s exchanges without taking their value for cash', async () => {
  const { lots, sales } = await resultOf([
    'Account Number,Trade Date,Transaction Type,Investment Name,Symbol,Shares,Share Price,Commission Fees,Net Amount',
    '12345678,02/10/2025,Buy,TREE FUND INVESTOR,TREIX,30,10,0,-300',
    '12345678,02/10/2025,Buy,OAK CO,OAK,4,10,0,-40',
    '12345678,06/02/2025,Conversion (outgoing),TREE FUND INVESTOR,TREIX,-30,12,0,360',
    '12345678,06/02/2025,Conversion (incoming),TREE FUND ADMIRAL,TREAX,9,40,0,-360',
    '12345678,09/08/2025,Corp Action (Merger),OAK CO,OAK,-4,0,0,52',
  ]);
  expect({ lots, sales }).toEqual({ lots: ['9 TREAX 300.00 2025-02-10'], sales: ['OAK 12.00 short'] });
});

it('takes Trading 212’s return of capital off the pool', async () => {
  const row = (action, date, price, total) =>
    `${action},${date} 10:00:00,GB0000000017,OAK,Oak,10,${price},GBP,${total},GBP`;
  const { lots } = await resultOf(
    [
      'Action,Time,ISIN,Ticker,Name,No. of shares,Price / share,Currency (Price / share),Total,Currency (Total)',
      row('Market buy', '2025-02-10', 10, 100),
      row('Dividend (Return of capital)', '2025-06-02', 0.7, 7),
      row('Dividend (Return of capital manufactured payment)', '2025-07-02', 0.2, 2),
    ],
    'uk',
  );
  expect(lots).toEqual(['10 OAK 93.00 null']);
});

it('keeps India’s debt and gold funds out of the plan, but not its jewellers or equity funds', async () => {
  const { portfolio, planned } = portfolioUnder('in');
  const isins = {
    GOLDBEES: 'INF000000011',
    LIQUIDCASE: '',
    OAKGILT5: 'INF000000029',
    GOLDIAM: '',
    NIFTYBEES: 'INF000000037',
  };
  const rows = Object.entries(isins).map(([symbol, isin]) => `${symbol},${isin},2026-05-04,EQ,buy,10,100`);
  await portfolio.import([
    table('tradebook.csv', 'symbol,isin,trade_date,segment,trade_type,quantity,price', ...rows),
  ]);
  for (const symbol of Object.keys(isins))
    portfolio.note({ kind: 'price', symbol, price: '80', currency: 'INR', date: '2026-12-10' });
  expect((await planned()).toSorted()).toEqual(['GOLDIAM', 'NIFTYBEES']);
});
