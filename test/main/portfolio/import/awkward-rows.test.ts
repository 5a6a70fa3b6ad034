import { describe, expect, it } from 'vitest';
import { FIDELITY, IBKR_ACTIONS, IBKR_TRADES, resultOf, ROBINHOOD, SCHWAB } from './histories';
import { entriesOf, read, told } from './reading';

describe('a cancelled trade', () => {
  it.each([
    [
      SCHWAB,
      '03/04/2025,Cancel Buy,OAK,OAK CO,7,$30.00,,$210.00',
      '03/03/2025,Buy,OAK,OAK CO,7,$31.00,,-$217.00',
      '03/03/2025,Buy,OAK,OAK CO,7,$30.00,,-$210.00',
    ],
    [
      SCHWAB,
      '03/06/2025,Reinvestment Adj,OAK,OAK CO,0.5,$30.00,,$15.00',
      '03/04/2025,Reinvest Shares,OAK,OAK CO,0.5,$30.00,,-$15.00',
      '03/03/2025,Buy,OAK,OAK CO,7,$31.00,,-$217.00',
    ],
    [
      FIDELITY,
      '03/05/2025,SELL CANCEL OAK CO (OAK) (Cash),OAK,OAK CO,Cash,7,33,,,-231',
      '03/04/2025,YOU SOLD OAK CO (OAK) (Cash),OAK,OAK CO,Cash,-7,33,,,231',
      '03/03/2025,YOU BOUGHT OAK CO (OAK) (Cash),OAK,OAK CO,Cash,7,31,,,-217',
    ],
    [
      IBKR_TRADES,
      'Trades,Data,Order,Stocks,USD,OAK,2025-03-03,7,31,-217,0,O',
      'Trades,Data,Order,Equity and Index Options,USD,OAK 20JUN25 30 P,2025-03-04,-1,2,200,-1,O',
      'Trades,Data,Order,Equity and Index Options,USD,OAK 20JUN25 30 P,2025-03-04,1,2,-200,1,Ca',
    ],
  ])('is left out with the row that cancels it (%#)', async (...lines) => {
    const file = await read(lines.join('\n'));
    expect(told(file)).toEqual(['2025-03-03 buy 7 OAK 217 USD']);
    expect(file.skipped.map(({ kind }) => kind)).toEqual(['irrelevant', 'irrelevant']);
  });

  it('is to mend where the file has no trade of that amount', async () => {
    const file = await read(`${SCHWAB}
03/04/2025,Cancel Buy,OAK,OAK CO,7,$30.00,,$210.00
03/03/2025,Buy,OAK,OAK CO,7,$31.00,,-$217.00`);
    expect(told(file)).toEqual(['2025-03-03 buy 7 OAK 217 USD']);
    expect(file.skipped).toMatchObject([{ line: 2, kind: 'to-mend', symbol: 'OAK' }]);
  });
});

describe('a split', () => {
  it('follows the trades of the day that Schwab dates it as of', async () => {
    expect(
      await resultOf([
        SCHWAB,
        '05/12/2025 as of 05/09/2025,Stock Split,OAK,OAK CO,15,$25.00,,',
        '05/09/2025,Sell,OAK,OAK CO,5,$100.00,,$500.00',
        '02/10/2025,Buy,OAK,OAK CO,10,$80.00,,-$800.00',
      ]),
    ).toEqual({ lots: ['20 OAK 400.00 2025-02-10'], sales: ['OAK 100.00 short'], warnings: [] });
  });

  it('follows the day’s trades in a pool too, if it is booked after the close', async () => {
    const { sales } = await resultOf(
      [
        IBKR_TRADES,
        'Trades,Data,Order,Stocks,GBP,OAK,"2025-02-10, 10:00:00",10,80,-800,0,O',
        'Trades,Data,Order,Stocks,GBP,OAK,"2025-05-09, 10:00:00",-5,100,500,0,C',
        IBKR_ACTIONS,
        'Corporate Actions,Data,Stocks,GBP,2025-05-12,"2025-05-09, 20:25:00","OAK(GB1) Split 4 for 1 (OAK, OAK PLC, GB1)",15,0,0,0,',
      ],
      'uk',
    );
    expect(sales).toEqual(['OAK 100.00 null']);
  });

  it('adjusts a call that is then assigned, and that a journal moved', async () => {
    expect(
      await resultOf([
        SCHWAB,
        '06/20/2025,Assigned,OAK 06/20/2025 33.33 C,CALL OAK CO,3,,,',
        '06/20/2025,Sell,OAK,OAK CO,300,$33.33,,$9999.00',
        '05/12/2025,Options Frwd Split,OAK 06/20/2025 33.33 C,CALL OAK CO,-2,,,',
        '05/12/2025,Stock Split,OAK,OAK CO,200,,,',
        '04/14/2025,Internal Transfer,OAK 06/20/2025 100.00 C,CALL OAK CO,-1,,,',
        '04/14/2025,Journaled Shares,OAK 06/20/2025 100.00 C,CALL OAK CO,1,,,',
        '04/07/2025,Sell to Open,OAK 06/20/2025 100.00 C,CALL OAK CO,1,$4.00,,$400.00',
        '02/10/2025,Buy,OAK,OAK CO,100,$80.00,,-$8000.00',
      ]),
    ).toEqual({ lots: [], sales: ['OAK 2399.00 short'], warnings: [] });
  });

  it('is any distribution of shares at Fidelity', async () => {
    const file = await read(
      `${FIDELITY}\n05/12/2025,DISTRIBUTION OAK CO (OAK) (Cash),OAK,OAK CO,Cash,15,,,,`,
    );
    expect(told(file)).toEqual(['2025-05-12 split 15 OAK']);
  });

  it.each([
    [
      ROBINHOOD,
      '5/20/2025,OAKQ,CIL on 0.4 @ $20.00 - OAK,CIL,,,$8.00',
      '5/12/2025,OAK,Oak,SPR,20S,,',
      '2/10/2025,OAK,Oak,Buy,20,$3.00,($60.00)',
    ],
    [
      SCHWAB,
      '05/15/2025,Cash In Lieu,OAK,OAK CO NEW,,,,$8.00',
      '05/12/2025,Reverse Split,11111B202,OAK CO XXXREVERSE SPLIT,-20,,,',
      '02/10/2025,Buy,OAK,OAK CO,20,$3.00,,-$60.00',
    ],
  ])('is a sale of all the shares where it leaves less than one (%#)', async (...lines) => {
    expect(await resultOf(lines)).toEqual({ lots: [], sales: ['OAK -52.00 short'], warnings: [] });
  });
});

describe('a spin-off whose row gives no parent’s symbol', () => {
  it.each(['OC POWER INC', 'FIR INC SPINOFF ON 10 SHS FROM OAKEN CONSOLIDATED'])(
    'finds it from %s',
    async (name) => {
      const file = await read(`${SCHWAB}
05/12/2025,Spin-off,FIR,${name},2,,,
03/10/2025,Buy,OCM,OC MEDICAL INC,5,$10.00,,-$50.00
02/10/2025,Buy,OC,OAKEN CONSOLIDATED,10,$80.00,,-$800.00`);
      expect(entriesOf(file).at(-1)).toMatchObject({ type: 'spin-off', parent: 'OC' });
    },
  );

  it('has one symbol with its cash in lieu in Ameritrade’s history', async () => {
    const file = await read(`${SCHWAB}
05/15/2023,Cash In Lieu,,TDA TRAN - CASH IN LIEU OF FRACTIONAL SHARES (FIR),,,,$4.00
05/12/2023,Journaled Shares,FIR/WI,TDA TRAN - SPIN OFF (FIR),2,,,`);
    expect(told(file)).toEqual(['2023-05-12 spin-off 2 FIR', '2023-05-15 cash-in-lieu FIR 4 USD']);
  });
});

it('misses no cost of a holding that the same file buys', async () => {
  const { warnings } = await read(`Account Number,Investment Name,Symbol,Shares,Share Price,Total Value
123456,OAK CO,OAK,4,10,40
123456,FIR CO,FIR,9,10,90

Account Number,Trade Date,Transaction Type,Investment Name,Symbol,Shares,Share Price,Net Amount
123456,02/10/2025,Buy,OAK CO,OAK,4,8,-32
123456,02/10/2025,Buy,FIR CO,FIR,4,8,-32`);
  expect(warnings).toEqual([expect.stringContaining('cost of some FIR is')]);
});

it('reads Revolut’s closing of a position as a sale, and Robinhood’s withholding as cash', async () => {
  const closed = await read(`Date,Ticker,Type,Quantity,Price per share,Total Amount,Currency,FX Rate
2025-05-12,OAK,POSITION CLOSURE,6,,USD 0.30,USD,1.2`);
  expect(told(closed)).toEqual(['2025-05-12 sell 6 OAK 0.3 USD']);
  const withheld = await read(`${ROBINHOOD}\n5/20/2025,OAK,Tax withheld,NRAT,,,($0.40)`);
  expect(withheld.skipped).toMatchObject([{ kind: 'irrelevant' }]);
});
