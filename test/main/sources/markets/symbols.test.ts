import { describe, expect, it } from 'vitest';
import { guessSymbol } from '../../../../src/main/sources/markets/spelling';
import { HOSTS } from '../../../support/market-server';
import { refusalOf, rig } from './rig';

const RESOLVED = [
  ['btc', 'BTC/USDT', 'Bitcoin'],
  ['BTCUSD', 'BTC/USD', 'Bitcoin'],
  ['BTC-USD', 'BTC/USD', 'Bitcoin'],
  ['BTC/USDT', 'BTC/USDT', 'Bitcoin'],
  ['BRK.B', 'BRK-B', 'Berkshire Hathaway Inc.'],
  ['0700.HK', '0700.HK', 'Tencent Holdings Limited'],
  ['005930.KS', '005930.KS', 'Samsung Electronics Co., Ltd.'],
  ['RELIANCE.NS', 'RELIANCE.NS', 'Reliance Industries Limited'],
  ['HP', 'HP', 'Helmerich & Payne, Inc.'],
];

describe('spelling', () => {
  it.each([
    [' $aapl ', 'stock', 'AAPL'],
    ['GBTC', 'stock', 'GBTC'],
    ['brk/b', 'stock', 'BRK-B'],
    ['BT.A.L', 'stock', 'BT-A.L'],
    ['7203.T', 'stock', '7203.T'],
    ['700.hk', 'stock', '0700.HK'],
    ['M&M.NS', 'stock', 'M&M.NS'],
    ['^GSPC', 'stock', '^GSPC'],
    ['EUR/USD', 'stock', 'EURUSD=X'],
    ['bitcoin', 'pair', 'BTC/USDT'],
    ['XBTUSD', 'pair', 'BTC/USD'],
    ['DOTUSD', 'pair', 'DOT/USD'],
    ['OPUSD', 'pair', 'OP/USD'],
    ['BTCFDUSD', 'pair', 'BTC/FDUSD'],
    ['eth_btc', 'pair', 'ETH/BTC'],
    ['KRW-BTC', 'pair', 'BTC/KRW'],
  ])('reads "%s" as the %s %s', (typed, kind, symbol) => {
    expect(guessSymbol(typed)).toMatchObject({ kind, symbol });
  });

  it("gives a bare coin the exchange's usual quote", () => {
    expect(['upbit', 'kraken', 'okx'].map((id) => guessSymbol('wif', id).symbol)).toEqual([
      'WIF/KRW',
      'WIF/USD',
      'WIF/USDT',
    ]);
  });

  it.each(['', '../quote', 'AAPL?x=1', 'Apple Inc', 'BTC/'])('takes "%s" for no symbol', (typed) => {
    expect(guessSymbol(typed)).toBeNull();
  });
});

describe('resolving', () => {
  it('gives the same symbol and name in a search and in a history', async () => {
    const { load, markets } = await rig();
    for (const [typed, symbol, name] of RESOLVED) {
      expect((await markets.search(typed)).matches[0]).toMatchObject({ symbol, name });
      expect((await load(typed)).instrument).toMatchObject({ symbol, name });
    }
    expect((await load('btc')).notes).toEqual(['BTC was read as the coin Bitcoin, priced in USDT.']);
    expect(await refusalOf(load('NOPE/USDT'))).toEqual({
      kind: 'bad-input',
      message:
        'NOPE/USDT is not listed on Binance, Kraken, and Coinbase; check the spelling, or choose an exchange that lists it.',
    });
  });

  it('asks when a ticker is both a coin and a stock, and a search offers both', async () => {
    const { load, markets } = await rig({
      stocks: { LTC: { name: 'LTC Properties, Inc.' } },
      pairs: { binance: ['LTC/USDT'] },
      faults: { [HOSTS.kraken]: '500' },
    });
    expect(await refusalOf(load('ltc'))).toEqual({
      kind: 'bad-input',
      message:
        'LTC is both a coin and a stock; write LTC/USDT for Litecoin, or choose the exchange "yahoo" for the stock.',
    });
    const { matches } = await markets.search('ltc');
    const chosen = await Promise.all(matches.map(({ symbol, exchange }) => load(symbol, { exchange })));
    expect(chosen.map(({ instrument }) => instrument.name)).toEqual(['Litecoin', 'LTC Properties, Inc.']);
  });

  it('never takes a near match for an unknown stock', async () => {
    expect(await refusalOf((await rig()).load('AAP'))).toEqual({
      kind: 'bad-input',
      message: expect.stringMatching(/^Yahoo Finance has no symbol AAP; check the spelling/),
    });
  });
});

describe('search', () => {
  it('names the sources that failed, and does not ask them on every keystroke', async () => {
    const { markets, drain } = await rig({ faults: { '*': '500', [HOSTS.coinbase]: null } });
    expect(await markets.search('ether')).toMatchObject({
      matches: [
        { symbol: 'ETH/USDT', name: 'Ethereum', venue: 'Coinbase', exchange: 'coinbase' },
        { symbol: 'ETH/USD' },
      ],
      problems: ['Binance', 'Kraken', 'Yahoo Finance'].map((name) => `${name} is failing (HTTP 500).`),
    });
    drain();
    await markets.search('ethere');
    expect(drain()).toEqual([]);
  });

  it('works offline over what has been cached', async () => {
    const { load, open, drain } = await rig();
    await Promise.all([load('AAPL'), load('BTC/KRW')]);
    drain();
    const { markets } = open({ offline: true });
    expect(await markets.search('apple')).toEqual({
      matches: [
        {
          symbol: 'AAPL',
          name: 'Apple Inc.',
          assetClass: 'stock',
          currency: 'USD',
          venue: 'NASDAQ',
          exchange: null,
        },
      ],
      problems: ['Rostrum is offline, so only cached symbols were searched.'],
    });
    expect((await markets.search('eth')).matches).toMatchObject([{ symbol: 'ETH/KRW', venue: 'Upbit' }]);
    expect((await markets.search('%')).matches).toEqual([]);
    expect(drain()).toEqual([]);
  });

  it('reports an unknown exchange as a problem', async () => {
    expect(await (await rig()).markets.search('btc', 'nowhere')).toEqual({
      matches: [],
      problems: [expect.stringMatching(/^No exchange called "nowhere"/)],
    });
  });
});
