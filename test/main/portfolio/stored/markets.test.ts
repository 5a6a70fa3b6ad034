import { describe, expect, it } from 'vitest';
import { HOSTS } from '../../../support/market-server';
import { onGenerated } from '../../../support/test-core';
import { onMarket, portfolioUnder, steady, table, trades } from './support';

const MUMBAI = { currency: 'INR', zone: 'Asia/Kolkata', hours: [9.25, 15.5] };
const LONDON = { zone: 'Europe/London', hours: [8, 16.5] };
const inCurrency = (...rows: string[]) => table('a.csv', 'date,type,symbol,quantity,price,currency', ...rows);
const tradebook = (date: string) =>
  table(
    'tradebook.csv',
    'symbol,isin,trade_date,exchange,segment,series,trade_type,auction,quantity,price,trade_id,order_id,order_execution_time',
    `INFY,INE009A01021,${date},NSE,EQ,EQ,buy,false,10,1000,1,1,${date}T10:00:00`,
  );
const INFOSYS = {
  stocks: { 'INFY.NS': { name: 'Infosys', ...MUMBAI, splits: [{ date: '2020-06-01', ratio: 2 }] } },
  candles: { 'INFY.NS': steady(1200), INFY: steady(17) },
};

describe('against the market', () => {
  it.each([
    ['split', [{ quantity: '20', cost: '10000.00' }]],
    [
      'bonus',
      [
        { quantity: '10', cost: '10000.00' },
        { quantity: '10', cost: '0.00', acquired: '2020-06-01' },
      ],
    ],
    ['neither', [{ quantity: '10', cost: '10000.00' }]],
  ])('asks about an old split that a tradebook omits, and applies the answer "%s"', async (answer, lots) => {
    const { portfolio, open, planned } = await onMarket('in', INFOSYS);
    await portfolio.import([tradebook('2019-03-01')]);
    const [question] = await open();
    expect(question).toMatchObject({ kind: 'split', symbol: 'INFY', date: '2020-06-01', ratio: 2 });
    expect(await planned()).toEqual([]);
    expect((await portfolio.view()).positions).toMatchObject([{ value: null, gain: null }]);
    portfolio.note({ ...question, answer });
    const { positions, mends } = await portfolio.view();
    expect(mends).toEqual([]);
    expect(positions).toMatchObject([{ listing: 'INFY.NS', price: { price: '600', origin: 'live' }, lots }]);
  });

  it('does not ask about a split before the purchase, or apply one twice', async () => {
    const { portfolio, open, held } = await onMarket('in', INFOSYS);
    await portfolio.import([tradebook('2021-03-01')]);
    expect(await open()).toEqual([]);
    await portfolio.import([tradebook('2019-03-01')]);
    portfolio.note({ ...(await open())[0], answer: 'split' });
    const own = table(
      'own.csv',
      'date,account,type,symbol,quantity,price,ratio',
      '2020-06-03,Zerodha,SPLIT,INFY,,,2',
    );
    await portfolio.import([own]);
    expect(await held()).toEqual({ INFY: '30' });
  });

  it("reads pence as pounds, and converts each trade at its own day's rate", async () => {
    const { portfolio, core } = await onMarket('uk', {
      stocks: {
        'BP.L': { name: 'BP', currency: 'GBp', ...LONDON },
        'USDGBP=X': { name: 'USD/GBP', currency: 'GBP', ...LONDON },
      },
      candles: {
        'BP.L': steady(450),
        AAPL: steady(200),
        'USDGBP=X': steady((date) => (date < '2022' ? 0.75 : 0.8)),
      },
    });
    await portfolio.import([
      inCurrency(
        '2025-01-06,BUY,BP,10,4,GBP',
        '2020-01-06,BUY,AAPL,1,100,USD',
        '2025-01-06,BUY,AAPL,1,100,USD',
      ),
    ]);
    const expected = [
      { symbol: 'AAPL', cost: '155.00', value: '320.00' },
      { symbol: 'BP', cost: '40.00', value: '45.00' },
    ];
    expect((await portfolio.view()).positions).toMatchObject(expected);

    const later = portfolioUnder('uk', { home: core.host.home, now: '2026-12-24T12:00:00Z' });
    const { positions } = await later.portfolio.view();
    expect(positions).toMatchObject(expected);
    expect(positions[1].price).toMatchObject({ origin: 'cache', date: '2026-12-09', isOld: true });
  });

  it('finds a share that a file knows only by its ISIN', async () => {
    const { portfolio } = await onMarket('us', {
      candles: { AAPL: steady(200) },
      replies: {
        [`${HOSTS.yahoo}/v1/finance/search`]: JSON.stringify({
          quotes: [{ symbol: 'AAPL', quoteType: 'EQUITY' }],
          news: [],
        }),
      },
    });
    await portfolio.import([trades('a.csv', '2025-01-06,BUY,US0378331005,2,100')]);
    expect((await portfolio.view()).positions).toMatchObject([{ listing: 'AAPL', value: '400.00' }]);
  });

  it('values a trade of one coin for another from an exchange', async () => {
    const { portfolio } = await onMarket('us', {
      pairs: { binance: [], kraken: [] },
      candles: { 'BTC/USD': steady(50_000), 'ETH/USD': steady(2000) },
    });
    await portfolio.import([inCurrency('2026-03-02,BUY,ETH,2,0.05,BTC')]);
    expect((await portfolio.view()).positions).toContainEqual(
      expect.objectContaining({ symbol: 'ETH', cost: '5000.00', value: '4000.00' }),
    );
  });

  it('says that a rate or a price is missing, and takes typed ones', async () => {
    const { portfolio, open } = portfolioUnder('uk');
    await portfolio.import([inCurrency('2025-01-06,BUY,AAPL,2,100,USD')]);
    expect(await open()).toMatchObject([{ kind: 'no-rate', from: 'USD', to: 'GBP', date: '2025-01-06' }]);
    expect((await portfolio.view()).positions).toMatchObject([
      { cost: null, price: null, value: null, gain: null },
    ]);
    portfolio.note({ kind: 'rate', from: 'USD', to: 'GBP', date: '2025-01-06', rate: '0.8' });
    portfolio.note({ kind: 'price', symbol: 'AAPL', price: '70', currency: 'GBP', date: '2026-12-10' });
    expect((await portfolio.view()).positions).toMatchObject([
      { gain: '-20.00', keptOut: false, price: { origin: 'typed' } },
    ]);
  });
});

describe('a single-asset debate', () => {
  it('weighs what the portfolio held at its as-of time, unless told otherwise or on the sample', async () => {
    const { core, portfolio } = portfolioUnder('us');
    const generated = onGenerated('AAPL');
    const request = { ...generated, file: { ...generated.file, currency: 'USD' }, capital: '100000' };
    const { bars, dossier } = await core.debates.research(request);
    const afterwards = new Date(Date.parse(dossier.asOf) + 2 * 86_400_000).toISOString().slice(0, 10);
    await portfolio.import([trades('a.csv', '2015-01-06,BUY,AAPL,10,100', `${afterwards},BUY,AAPL,90,100`)]);

    const [session] = (await core.debates.prepare(request)).sessions;
    expect(Number(session.terms.held)).toBeCloseTo(bars.last.close * 10, 1);
    expect(session.dossier.facts.find(({ id }) => id === 'held')).toMatchObject({ source: 'your portfolio' });
    expect(session.dossier.notes.join()).toContain('Your portfolio holds 10 of this asset');
    expect((await core.debates.research({ ...request, held: '0' })).held).toBe('0');
    expect(
      (await core.debates.research({ symbol: 'AAPL', sample: true, capital: '100000' })).held,
    ).toBeNull();
  });
});
