import { describe, expect, it, onTestFinished } from 'vitest';
import { total } from '../../../../src/shared/decimal';
import { describeOrder } from '../../../../src/shared/paper/account-wording';
import { HOSTS, startMarketServer } from '../../../support/market-server';
import { yahoo } from '../../../support/market-server/yahoo';
import { debateToEnd, testCore } from '../../../support/test-core';
import { generatedCandles } from '../../../support/generated-candles';
import { FREE, barsOf } from '../ledger/support';
import { storeVerdict } from './support';

const BUY = { action: 'BUY', shareOfCapital: 20, plan: { entry: 100, stop: 90, target: 120 } };

/** A history that closes at 100 on Monday 3 June 2024, then the rows from Tuesday on. */
const prices = (...rows) => [
  ...generatedCandles({ count: 60, start: '2024-04-04', price: 100 }),
  ...barsOf([100, ...rows], '2024-06-03'),
];

async function world(options, { currency = 'USDT', from = '2024-06-04T10:00Z' } = {}) {
  let nowMs = Date.parse(from);
  const now = () => nowMs;
  const market = await startMarketServer({ ...options, now });
  onTestFinished(market.close);
  const core = testCore({ mirror: market.url, now });
  const { paper } = core;
  paper.startAccount({ capital: '1000', currency, ...FREE, erase: false });
  return {
    core,
    paper,
    market,
    now,
    verdict: (symbol, wanted = {}, terms = {}) => storeVerdict(core, symbol, { ...BUY, ...wanted }, terms),
    async at(time) {
      nowMs = Date.parse(`2024-${time}Z`);
      await paper.catchUp();
      return paper.view();
    },
  };
}
const told = ({ fills }) =>
  fills.toReversed().map(({ side, units, price, cause }) => `${side} ${units} at ${price}: ${cause}`);

describe('a followed verdict', () => {
  it('fills at the first open after it was followed, stops out, and is stored once', async () => {
    const { paper, verdict, at, core, market, now } = await world({
      candles: { 'BTC/USDT': prices(95, [100, 110, 100, 110], [105, 105, 80, 85]) },
    });
    const id = await verdict('BTC/USDT');
    await paper.follow(id);
    await expect(paper.follow(id)).rejects.toThrow('followed already');
    expect(await at('06-05T12:00')).toMatchObject({ fills: [], pending: [{ sessionId: id }] });
    expect(await at('06-06T01:00')).toMatchObject({
      cash: '800',
      equity: '1020',
      positions: [{ stop: 90, profit: '20' }],
    });
    const other = testCore({ mirror: market.url, now, home: core.host.home });
    const [view] = await Promise.all([at('06-07T01:00'), other.paper.catchUp()]);
    expect(told(view)).toEqual(['buy 2 at 100: verdict', 'sell 2 at 90: stop']);
    expect(view).toMatchObject({
      equity: '980',
      fills: [{ ref: id }, { ref: id }],
      wins: { count: 1, won: 0 },
    });
    expect(view.curve.map(({ equity }) => equity)).toEqual([1000, 1020, 980]);
    expect(other.paper.view().fills).toEqual(view.fills);
  });

  it('trims by the share of a weak SELL, whatever the user really holds, and keeps the stop', async () => {
    const { paper, verdict, at } = await world({ candles: { 'BTC/USDT': prices(100, 100, 100, 110, 110) } });
    await paper.follow(await verdict('BTC/USDT'));
    await at('06-06T01:00');
    await paper.follow(
      await verdict('BTC/USDT', { action: 'SELL', shareOfCapital: 7, sellShare: 0.4, plan: null }),
    );
    const waiting = paper.view();
    expect(waiting.pending.map(describeOrder)).toEqual(['Sell 40% of the holding']);
    expect(waiting.positions).toMatchObject([{ isClosing: false }]);
    const view = await at('06-08T01:00');
    expect(told(view)).toEqual(['buy 2 at 100: verdict', 'sell 0.8 at 110: verdict']);
    expect(view).toMatchObject({
      cash: '888',
      equity: '1020',
      trades: [],
      positions: [{ units: '1.2', stop: 90, profit: '12' }],
    });
  });

  it("keeps to the risk limits when the verdict's size is only what the user really holds", async () => {
    const { core, paper } = await world({ candles: { 'BTC/USDT': prices(100) } });
    const request = { symbol: 'BTC/USDT', capital: '1000', held: '900' };
    const shareWith = async (stop) => {
      const wanted = { ...BUY, shareOfCapital: 90, plan: { ...BUY.plan, stop } };
      return (await paper.follow(await storeVerdict(core, request, wanted))).share;
    };
    // The cap on one asset is 25%, and a trade may lose 2%.
    expect([await shareWith(99), await shareWith(80)]).toEqual([25, 10]);
  });

  it('shares one cash balance with the others', async () => {
    const { paper, verdict, at } = await world({
      candles: { 'BTC/USDT': prices(100, 100), 'ETH/USDT': prices(100, 100) },
    });
    for (const symbol of ['BTC/USDT', 'ETH/USDT'])
      await paper.follow(await verdict(symbol, { shareOfCapital: 70 }));
    const view = await at('06-06T01:00');
    expect(told(view)).toEqual(['buy 7 at 100: verdict', 'buy 3 at 100: verdict']);
    expect(view).toMatchObject({
      cash: '0',
      passedOver: [{ note: expect.stringContaining('cash ran out') }],
    });
  });

  it('can be cancelled before its open but not after, and closed at the next', async () => {
    const { paper, verdict, at } = await world({ candles: { 'BTC/USDT': prices(100, 100, 104, 107) } });
    const id = await verdict('BTC/USDT');
    await paper.cancel((await paper.follow(id)).id);
    const order = await paper.follow(id);
    await at('06-05T00:01');
    await expect(paper.cancel(order.id)).rejects.toThrow('too late');
    await at('06-06T01:00');
    await paper.closePosition('btc/usdt');
    expect(told(await at('06-08T01:00'))).toEqual(['buy 2 at 100: verdict', 'sell 2 at 107: closed']);
  });

  it('in USDT is valued in a dollar account at the rate of whichever exchange has one', async () => {
    const candles = {
      'BTC/USDT': prices(100, 100, 100),
      'USDT/USD': barsOf([1, 1, 0.8, 0.9, 1], '2024-06-02'),
    };
    const { paper, verdict, at } = await world(
      { candles, pairs: { kraken: ['USDT/USD'] } },
      { currency: 'USD' },
    );
    await paper.follow(await verdict('BTC/USDT'));
    const view = await at('06-07T01:00');
    expect(view).toMatchObject({ fills: [{ units: '2.5', rate: '0.8' }], equity: '1025', problems: [] });
    expect(view.buyAndHold.at(-1).equity).toBeCloseTo(1125);
  });

  it('to short gains as the price falls, and is stopped as it rises', async () => {
    const { paper, verdict, at } = await world({
      candles: { 'BTC/USDT': prices(100, 100, 90, [95, 115, 95, 115]) },
    });
    const plan = { entry: 100, stop: 110, target: 70 };
    await paper.follow(await verdict('BTC/USDT', { action: 'SELL', shareOfCapital: -20, plan }));
    expect(await at('06-06T01:00')).toMatchObject({ equity: '1000', cash: '800' });
    expect(await at('06-07T01:00')).toMatchObject({
      equity: '1020',
      positions: [{ direction: 'short', profit: '20' }],
    });
    const view = await at('06-08T01:00');
    expect(told(view)).toEqual(['sell 2 at 100: verdict', 'buy 2 at 110: stop']);
    expect(view).toMatchObject({ equity: '980', cash: '980', wins: { count: 1, won: 0 } });
  });

  it('is set beside buy and hold, which goes on after it has been stopped out', async () => {
    const { paper, verdict, at } = await world({
      candles: { 'BTC/USDT': prices(100, 100, 80, 150, 200), 'ETH/USDT': prices(100, 100, 80, 50, 50) },
    });
    for (const symbol of ['BTC/USDT', 'ETH/USDT']) await paper.follow(await verdict(symbol));
    await at('06-07T01:00');
    const { curve, buyAndHold } = await at('06-09T01:00');
    expect(buyAndHold.map(({ equity }) => equity)).toEqual([1000, 1000, 800, 1000, 1250]);
    expect(curve.map(({ equity }) => equity)).toEqual([1000, 1000, 920, 920, 920]);
  });

  it('says when the exchange skipped bars', async () => {
    const { paper, verdict, at } = await world({
      candles: { 'BTC/USDT': prices(100, 100, 50, 100).toSpliced(-2, 1) },
    });
    await paper.follow(await verdict('BTC/USDT'));
    expect((await at('06-08T01:00')).problems).toEqual([
      expect.stringContaining('from 2024-06-06 00:00 UTC to 2024-06-07'),
    ]);
  });

  it('waits for prices that fail, says so, and then catches up', async () => {
    const { paper, verdict, at, market } = await world({ candles: { 'BTC/USDT': prices(100, 100, 100) } });
    await paper.follow(await verdict('BTC/USDT'));
    market.setFault(HOSTS.binance, 'geo-block');
    expect(await at('06-06T01:00')).toMatchObject({
      fills: [],
      problems: [expect.stringContaining('BTC/USDT has no price since')],
    });
    market.setFault(HOSTS.binance, null);
    expect(await at('06-07T09:00')).toMatchObject({
      fills: [{ time: Date.parse('2024-06-05') }],
      problems: [],
    });
  });
});

describe('a stock', () => {
  it('followed before the bell fills that day, and after it the next', async () => {
    for (const [from, price] of [
      ['2024-06-04T13:00Z', '101'],
      ['2024-06-04T14:00Z', '102'],
    ]) {
      const { paper, verdict, at } = await world(
        { candles: { XYZ: prices(101, 102) } },
        { currency: 'USD', from },
      );
      await paper.follow(await verdict('XYZ'));
      expect((await at('06-06T01:00')).fills).toMatchObject([{ price }]);
    }
  });

  it.each(['2024-06-04', '2024-06-06'])('is neither stopped nor poorer for a split on %s', async (date) => {
    const stocks = { XYZ: { name: 'XYZ', splits: [{ date, ratio: 4 }] } };
    const { paper, verdict, at } = await world(
      { stocks, candles: { XYZ: prices(100, 100, 100) } },
      { currency: 'USD' },
    );
    await paper.follow(await verdict('XYZ'));
    const { fills } = await at('06-05T01:00');
    expect(await at('06-07T01:00')).toMatchObject({
      fills,
      buyAndHold: [{ equity: 1000 }, ...Array(3).fill({ equity: expect.closeTo(1000) })],
      equity: '1000',
      positions: [{ units: '8', price: 25, stop: 22.5, target: 30 }],
    });
  });

  it('is neither stopped nor poorer for a dividend', async () => {
    const date = Date.parse('2024-06-05T13:30Z') / 1000;
    const withDividend = (...request) => {
      const reply = yahoo(...request);
      const chart = reply?.body.chart?.result?.[0];
      if (chart) chart.events = { dividends: { [date]: { date, amount: 20 } } };
      return reply;
    };
    const options = { services: { [HOSTS.yahoo]: withDividend }, candles: { XYZ: prices(100, 80) } };
    const { paper, verdict, at } = await world(options, { currency: 'USD' });
    await paper.follow(await verdict('XYZ'));
    expect(await at('06-06T01:00')).toMatchObject({
      equity: '1000',
      positions: [{ units: '2.5', stop: 72 }],
    });
  });

  it('in pence is converted at the rate of the day before', async () => {
    const candles = { 'XYZ.L': prices(100, 100), 'GBPUSD=X': barsOf([1, 1.25, 1.5, 1.7], '2024-06-02') };
    const { paper, verdict, at } = await world(
      { candles, stocks: { 'XYZ.L': { name: 'XYZ', currency: 'GBp' } } },
      { currency: 'USD' },
    );
    await paper.follow(await verdict('XYZ.L'));
    const view = await at('06-06T01:00');
    expect(view).toMatchObject({ fills: [{ units: '160', rate: '0.0125', value: '200' }], equity: '1040' });
    expect(total([view.cash, view.positions[0].value]).toNumber()).toBe(view.curve.at(-1).equity);
  });
});

it('refuses what it could not honestly trade, with the reason', async () => {
  const { core, paper, verdict, at } = await world(
    { candles: { 'BTC/USDT': prices(100) } },
    { currency: 'EUR' },
  );
  const refused = async (id, reason) => expect(paper.follow(await id)).rejects.toThrow(reason);
  await refused((await debateToEnd(core, { symbol: 'AAPL', sample: true })).id, 'sample');
  await refused(verdict('BTC/USDT', {}, { startedBy: 'backtest' }), 'backtest');
  await refused(verdict('BTC/USDT', {}, { hypothetical: { of: 'a', changes: [] } }), 'what-if');
  await refused(verdict('BTC/USDT', { action: 'HOLD' }), 'HOLD');
  await refused(verdict('BTC/USDT', { action: 'SELL', shareOfCapital: 0 }), 'holds no BTC/USDT');
  const id = await verdict('BTC/USDT');
  await refused(id, 'no exchange rate');
  await at('06-07T01:00');
  await refused(id, 'stale');
  expect(paper.view().pending).toEqual([]);
});

it('follows new verdicts from the watchlist by itself, and keeps nothing when started afresh', async () => {
  const { paper, verdict, at } = await world({ candles: { 'BTC/USDT': prices(100, 100) } });
  await verdict('BTC/USDT', {}, { startedBy: 'watch' });
  await at('06-04T11:00');
  await paper.setAutoFollow('watchlist');
  await verdict('BTC/USDT', { shareOfCapital: 90 });
  const ref = await verdict('BTC/USDT', { shareOfCapital: 10 }, { startedBy: 'watch' });
  expect((await at('06-06T01:00')).fills).toMatchObject([{ ref, units: '1' }]);

  const afresh = { capital: '50', currency: 'EUR', ...FREE };
  expect(() => paper.startAccount({ ...afresh, erase: false })).toThrow('already');
  paper.startAccount({ ...afresh, erase: true });
  expect(await at('06-06T02:00')).toMatchObject({
    equity: '50',
    autoFollow: 'none',
    fills: [],
    positions: [],
    curve: [{ equity: 50 }],
  });
});
