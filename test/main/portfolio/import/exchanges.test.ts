import { describe, expect, it } from 'vitest';
import { entriesOf, kindsOf, read, told } from './reading';

describe('Coinbase', () => {
  it('applies both sides of a conversion once, and carries lots through staking', async () => {
    const file =
      await read(`Timestamp,Transaction Type,Asset,Quantity Transacted,Price Currency,Subtotal,Total (inclusive of fees and/or spread),Fees and/or Spread,Notes
2024-01-02 08:00:00 UTC,Buy,ETH,2,USD,$4000.00,$4010.00,$10.00,Bought 2 ETH for 4010 USD
2024-02-02 08:00:00 UTC,Convert,ETH,-0.5,USD,$990.00,$1000.00,$10.00,"Converted 0.5 ETH to 1,980.5 ADA"
2024-02-02 08:00:00 UTC,Convert,ADA,1980.5,USD,$990.00,$1000.00,$10.00,"Converted 0.5 ETH to 1,980.5 ADA"
2024-03-02 08:00:00 UTC,Convert,ETH,1,USD,$2000.00,$2000.00,,Converted 1 ETH to 1 ETH2
2024-04-02 08:00:00 UTC,Staking Income,ADA,2,USD,$1.00,$1.00,,
2024-05-02 08:00:00 UTC,Advanced Trade Buy,SOL,1,USD,$200.00,$200.00,,Bought 1 SOL for 0.1 ETH on SOL-ETH
2024-06-02 08:00:00 UTC,Send,ADA,80,USD,,,,`);
    expect(told(file)).toEqual([
      '2024-01-02 buy 2 ETH 4010 USD',
      '2024-02-02 sell 0.5 ETH 990 USD',
      '2024-02-02 buy 1980.5 ADA 990 USD',
      '2024-03-02 exchange 1 ETH 1 ETH2',
      '2024-04-02 buy 2 ADA 1 USD',
      '2024-05-02 buy 1 SOL 200 USD',
      '2024-05-02 sell 0.1 ETH 200 USD',
      '2024-06-02 transfer-out 80 ADA',
    ]);
    expect(file.warnings).toEqual([]);
  });

  it("prices each side of Pro's coin-for-coin trade in the other", async () => {
    const file = await read(`portfolio,type,time,amount,balance,amount/balance unit,trade id
default,deposit,2021-01-04T10:00:00.000Z,1,1,BTC,
default,match,2021-01-05T10:00:00.000Z,-0.5,0.5,BTC,7
default,match,2021-01-05T10:00:00.000Z,15,15,ETH,7
default,fee,2021-01-05T10:00:00.000Z,-0.001,0.499,BTC,7`);
    expect(told(file).slice(1)).toEqual([
      '2021-01-05 sell 0.501 BTC 15 ETH',
      '2021-01-05 buy 15 ETH 0.501 BTC',
    ]);
    expect(file.warnings).toEqual([expect.stringContaining('cost of some BTC')]);
  });
});

describe('Kraken', () => {
  const header = 'txid,refid,time,type,subtype,asset,amount,fee,balance';
  const rows = [
    'A,T1,2024-01-02 08:00:00,trade,,ZUSD,-2000,4,0',
    'B,T1,2024-01-02 08:00:00,trade,,XETH,1,0.002,0.998',
    'C,S1,2024-02-02 08:00:00,transfer,spottostaking,XETH,-0.5,0,0.498',
    'D,S2,2024-02-02 08:01:00,transfer,stakingfromspot,ETH2.S,0.5,0,0.5',
    'E,R1,2024-03-02 08:00:00,staking,,ETH2.S,0.01,0.002,0.508',
    ',W1,2024-04-02 08:00:00,withdrawal,,XETH,-0.1,0.003,',
    'F,W1,2024-04-02 08:05:00,withdrawal,,XETH,-0.1,0.003,0.395',
  ];

  it.each([[rows], [rows.toReversed()]])('nets fees and ignores moves between its wallets', async (lines) => {
    const file = await read([header, ...lines].join('\n'));
    expect(told(file)).toEqual([
      '2024-01-02 buy 0.998 ETH 2004 USD',
      '2024-03-02 buy 0.008 ETH ?',
      '2024-04-02 transfer-out 0.103 ETH',
    ]);
    expect(file.warnings).toEqual([expect.stringContaining('cost of some ETH')]);
  });

  it('notices a missing row from the running balance', async () => {
    const file = await read([header, ...rows.toSpliced(2, 1)].join('\n'));
    expect(file.warnings).toContainEqual(expect.stringMatching(/ETH do not add up/));
  });
});

describe('Binance', () => {
  const ledger = (rows: string) => read(`UTC_Time,Account,Operation,Coin,Change\n${rows}`);

  it('joins the fills and fees of one second, and a conversion that spans two', async () => {
    const file = await ledger(`24-01-02 08:00:00,Spot,Binance Convert,EUR,-300
24-01-02 08:00:01,Spot,Binance Convert,BNB,1
24-01-03 08:00:00,Spot,Transaction Buy,DOT,6
24-01-03 08:00:00,Spot,Transaction Spend,EUR,-30
24-01-03 08:00:00,Spot,Transaction Fee,DOT,-6E-3
24-01-03 08:00:00,Spot,Transaction Buy,DOT,4
24-01-03 08:00:00,Spot,Transaction Spend,EUR,-20
24-01-03 08:00:00,Spot,Transaction Fee,BNB,-0.0001`);
    expect(told(file)).toEqual([
      '2024-01-02 buy 1 BNB 300 EUR',
      '2024-01-03 buy 9.994 DOT 50 EUR',
      '2024-01-03 transfer-out 0.0001 BNB',
    ]);
  });

  it('does not guess what each of two coins cost', async () => {
    const file = await ledger(
      ['Buy,DOT,6', 'Buy,ADA,9', 'Buy,EUR,-30', 'Buy,EUR,-5']
        .map((row) => `2024-01-03 08:00:00,Spot,${row}`)
        .join('\n'),
    );
    expect(told(file)).toEqual(['2024-01-03 buy 6 DOT ?', '2024-01-03 buy 9 ADA ?']);
    expect(file.warnings).toEqual([expect.stringContaining('ADA and DOT')]);
  });

  it('still holds coins that are in Earn or in another wallet', async () => {
    const file = await ledger(`2024-01-02 08:00:00,Spot,Deposit,DOT,9
2024-01-03 08:00:00,Spot,Simple Earn Locked Subscription,DOT,-5
2024-01-03 08:00:00,Earn,Simple Earn Locked Subscription,DOT,5
2024-01-04 08:00:00,Spot,Transfer Between Main and Funding Wallet,DOT,-4
2024-01-05 08:00:00,USD-MFutures,Funding Fee,USDT,-1
2024-01-06 08:00:00,Spot,Mystery,DOT,-1`);
    expect(entriesOf(file).slice(1)).toMatchObject([
      { type: 'transfer-out', account: 'Binance', quantity: '5' },
      { type: 'transfer-in', account: 'Binance Earn', quantity: '5' },
    ]);
    expect(kindsOf(file)).toEqual(['irrelevant', 'irrelevant', 'not-handled', 'to-mend']);
  });
});
