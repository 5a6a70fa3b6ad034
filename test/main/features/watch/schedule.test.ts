import { describe, expect, it } from 'vitest';
import { nextCheckAt } from '../../../../src/main/features/watch/schedule';
import { readSymbolFile, readSymbols } from '../../../../src/main/features/watch/symbol-list';
import { HOUR_MS } from '../../../../src/shared/time';
import { asFile } from '../../../support/test-core';

const NEW_YORK = {
  exchange: 'yahoo',
  hours: { zone: 'America/New_York', openMs: 9.5 * HOUR_MS, closeMs: 16 * HOUR_MS },
};
const COIN = { exchange: 'binance', hours: null };
const CLOSE = { kind: 'close' };
const at = (time, zone = 'America/New_York') => ({ kind: 'time', time, zone });

describe('the next checks', () => {
  it.each([
    [
      'skip a weekend and a holiday',
      NEW_YORK,
      '1d',
      CLOSE,
      '2022-07-01T12:00Z',
      ['07-01T20:31', '07-05T20:31'],
    ],
    [
      'follow the close into summer time',
      NEW_YORK,
      '1d',
      CLOSE,
      '2022-03-11T21:10Z',
      ['03-11T21:31', '03-14T20:31'],
    ],
    [
      'count hours from the open',
      NEW_YORK,
      '1h',
      CLOSE,
      '2022-07-01T19:00Z',
      ['07-01T19:31', '07-01T20:31', '07-05T14:31'],
    ],
    ['never rest for a coin', COIN, '4h', CLOSE, '2022-07-02T21:00Z', ['07-03T00:01', '07-03T04:01']],
    [
      "keep to the market's days, not the user's",
      NEW_YORK,
      '1d',
      at('07:00', 'Asia/Seoul'),
      '2022-07-08T00:00Z',
      ['07-08T22:00', '07-11T22:00'],
    ],
    [
      'come once on the day that lacks their hour',
      COIN,
      '1d',
      at('02:30'),
      '2022-03-12T12:00Z',
      ['03-13T07:00', '03-14T06:30'],
    ],
    [
      'come once on the day that has it twice',
      COIN,
      '1d',
      at('01:30'),
      '2022-11-05T12:00Z',
      ['11-06T05:30', '11-07T06:30'],
    ],
    [
      'are never in the past during the repeated hour',
      COIN,
      '1d',
      at('01:30'),
      '2022-11-06T06:10Z',
      ['11-07T06:30'],
    ],
  ])('%s', (_name, market, timeframe, schedule, from, expected) => {
    let time = Date.parse(from);
    const next = () => (time = nextCheckAt({ ...market, timeframe } as never, schedule as never, time));
    expect(expected.map(() => new Date(next()).toISOString().slice(5, 16))).toEqual(expected);
  });
});

describe('a list of symbols', () => {
  it('may be pasted in any common way', () => {
    const read = readSymbols(
      'AAPL, msft;BTC / USDT # mine\r\n###Abroad,NSE:INFY,BINANCE:ETHUSDT BTC/USDT:USDT AAPL',
    );
    expect(read.map(({ symbol, exchange }) => [symbol, exchange].join(' ').trim())).toEqual([
      'AAPL',
      'msft',
      'BTC/USDT',
      'INFY.NS yahoo',
      'ETHUSDT binance',
      'BTC/USDT:USDT',
    ]);
  });

  it("may be a table's symbol column, however it was saved", () => {
    const table = Buffer.from('\ufeffName;Symbol\r\n"Apple; Inc.";AAPL\r\nBerkshire;BRK.B\r\n', 'utf16le');
    expect(readSymbolFile(asFile('list.csv', table)).map(({ symbol }) => symbol)).toEqual(['AAPL', 'BRK.B']);
    expect(() => readSymbolFile(asFile('list.pdf', '%PDF-1.7'))).toThrow('is a PDF document');
  });

  it("never takes a table's other words for symbols", () => {
    expect(readSymbols('Name,Stock Symbol\nApple,AAPL\nAll,Total\n,--')).toMatchObject([{ symbol: 'AAPL' }]);
    for (const table of [
      'date,open,low\n2024-01-02,1.5,1\n2024-01-03,2,1',
      'AAPL,Apple Inc.\nMSFT,Microsoft Corp',
    ])
      expect(() => readSymbols(table)).toThrow('no column headed');
    expect(readSymbols('btc eth, 0700.HK\naapl, msft')).toHaveLength(5);
  });

  /** A `?` marks what is handed back to the user. */
  const read = (text: string) =>
    readSymbols(text)
      .map(({ symbol, problem }) => (problem ? `?${symbol}` : symbol))
      .join('|');

  it.each([
    ['Symbol,Exchange\nVOD,LSE\nRELIANCE,NSE\nBP,LSE', 'VOD.L|RELIANCE.NS|BP.L'],
    ['Ticker;Market\nBP.;London Stock Exchange\nBP;NYSE\nBT.A;XLON\nVOD.L;LSE', 'BP.L|BP|BT-A.L|VOD.L'],
    ['Exch\tSymbol\nHKEX\t700\nTSX\tREI.UN\nNSE\tSBIN-EQ\nNYSE\tBRK.B', '0700.HK|REI-UN.TO|SBIN.NS|BRK-B'],
    [
      'Symbol,Exchange\nASML,Euronext\nSHOP,TSE\nAIR.PA,Euronext\nAAPL,\nBTC,Crypto',
      '?ASML|?SHOP|AIR.PA|AAPL|BTC',
    ],
    ['Symbol,Currency\nVOD,GBX\nAAPL,USD\nBP.L,GBP\nBTC,EUR', '?VOD|AAPL|BP.L|BTC'],
    ['VOD,LSE\nLON:BP', '?VOD,LSE|BP.L'],
  ])('names the listing that %j gives, or asks', (text, symbols) => expect(read(text)).toBe(symbols));

  it.each([
    ['AAPL - buy on a dip\nMSFT - hold', 'AAPL|MSFT'],
    ['AAPL - buy at 180, 170\nMSFT – sell at 500, 510\nnvda: BUY', 'AAPL|MSFT|nvda'],
    ['My stocks:\n1. AAPL (core), MSFT [small]\n- BRK-B // later\n* Ford (F)', 'AAPL|MSFT|BRK-B|F'],
    ['Banks: JPM, BAC\nBitcoin - too dear', 'JPM|BAC|Bitcoin'],
    ['AAPL buy on a dip\nMSFT, hold\nF Ford', '?AAPL buy on a dip|MSFT|?hold|?F Ford'],
    ['TECH: AAPL MSFT\nBanks: jpm, bac', '?TECH: AAPL MSFT|?Banks: jpm, bac'],
    ['ON A ALL NOW\nit, so, on\nHOLD', 'ON|A|ALL|NOW|it|so|on|HOLD'],
  ])('takes no remark in %j for a symbol', (text, symbols) => expect(read(text)).toBe(symbols));
});
