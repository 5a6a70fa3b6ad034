import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { runLedger } from '../../../../src/main/features/ledger/ledger';
import { Decimal, total } from '../../../../src/shared/decimal';
import { generatedCandles } from '../../../support/generated-candles';
import { FREE, barsOf, verdictOn } from './support';

const COSTS = { feeBps: 10, slippageBps: 5 };

function run(rows, calls, { costs = FREE, allowShorts = true } = {}) {
  const candles = barsOf(rows);
  const verdicts = calls.map(([bar, ...call]) => verdictOn(candles[bar], ...call));
  return runLedger({ candles, verdicts, costs, cash: '1000', allowShorts });
}
const told = ({ fills }) =>
  fills.map(({ side, units, price, cause }) => `${side} ${units} at ${price}: ${cause}`);

describe('an order', () => {
  it('fills at the next open, with slippage and a fee', () => {
    const { fills, endCash } = run([90, [100, 120, 100, 120]], [[0, 'BUY', 50]], { costs: COSTS });
    expect(fills).toMatchObject([
      { price: '100.05', units: '4.99750124', value: '499.99999906', fee: '0.49999999' },
    ]);
    expect(endCash).toBe('499.50000095');
  });

  it('never fills in the bar that it was made in, nor after the last', () => {
    const candles = barsOf([100, 110, 120]);
    const verdicts = [
      { ...verdictOn(candles[0], 'BUY', 100), time: candles[1].time },
      verdictOn(candles[2], 'SELL', 0),
    ];
    const { fills } = runLedger({ candles, verdicts, costs: FREE, cash: '1200', allowShorts: false });
    expect(told({ fills })).toEqual(['buy 10 at 120: verdict']);
  });

  it('raises a holding and never lowers it, and HOLD changes nothing', () => {
    const calls = [
      [0, 'BUY', 30],
      [1, 'BUY', 10],
      [2, 'HOLD', null],
      [3, 'BUY', 50],
      [4, 'SELL', 0],
    ];
    expect(told(run([100, 100, 100, 100, 100, 100], calls))).toEqual([
      'buy 3 at 100: verdict',
      'buy 2 at 100: verdict',
      'sell 5 at 100: verdict',
    ]);
  });

  it('goes short only where that is allowed', () => {
    const calls = [
      [0, 'BUY', 50],
      [1, 'SELL', -20],
    ];
    expect(run([100, 100, 100], calls).holding).toMatchObject({ direction: 'short', units: '2' });
    expect(run([100, 100, 100], calls, { allowShorts: false }).holding).toBeNull();
  });

  it('for everything leaves enough for its fee', () => {
    const { endCash, buyAndHold } = run([100, 100], [[0, 'BUY', 100]], { costs: COSTS });
    expect(Number(endCash)).toBeGreaterThanOrEqual(0);
    expect(Number(endCash)).toBeLessThan(0.001);
    expect(buyAndHold.endCash).toBe(endCash);
  });
});

describe('a stop and a target', () => {
  it.each([
    ['the stop', [100, 101, 85, 95], 'sell 10 at 90: stop'],
    ['a gap through the stop', [80, 125, 80, 100], 'sell 10 at 80: stop'],
    ['the target', [100, 125, 95, 100], 'sell 10 at 120: target'],
    ['a gap through the target', [130, 130, 85, 100], 'sell 10 at 130: target'],
    ['both', [100, 125, 85, 100], 'sell 10 at 90: stop'],
  ])('meet a bar with %s, and mirror for a short', (_, bar, fill) => {
    expect(told(run([100, 100, bar], [[0, 'BUY', 100, 90, 120]]))[1]).toBe(fill);
    const [open, high, low, close] = bar.map((price) => 200 - price);
    const mirrored = fill.replace('sell', 'buy').replace(/at (\d+)/, (_all, price) => `at ${200 - price}`);
    expect(told(run([100, 100, [open, low, high, close]], [[0, 'SELL', -100, 110, 80]]))[1]).toBe(mirrored);
  });

  it('are replaced by a later verdict, even one that buys nothing', () => {
    const calls = [
      [0, 'BUY', 50, 80, 150],
      [1, 'BUY', 10, 95, 150],
    ];
    expect(told(run([100, 100, [100, 100, 94, 94]], calls))[1]).toBe('sell 5 at 95: stop');
  });
});

describe('a weak SELL', () => {
  const trim = (bar, share, position = 0) => [bar, 'SELL', position, 150, 50, share];

  it('sells its share, keeps the stop, and makes one trade with the rest', () => {
    const sleeve = run([100, 100, 110, [100, 100, 85, 85]], [[0, 'BUY', 100, 90, 120], trim(1, 0.4)]);
    expect(told(sleeve)).toEqual(['buy 10 at 100: verdict', 'sell 4 at 110: verdict', 'sell 6 at 90: stop']);
    expect(sleeve.trades).toMatchObject([{ stake: '1000', profit: '-20', cause: 'stop' }]);
    expect([...sleeve.equity]).toEqual([1000, 1100, 980]);
  });

  it('goes short only when there is nothing to trim', () => {
    const prices = [100, 100, 100];
    expect(run(prices, [[0, 'BUY', 50], trim(1, 0.4, -20)]).holding).toMatchObject({
      direction: 'long',
      units: '3',
    });
    expect(run(prices, [trim(1, 0.4, -20)]).holding).toMatchObject({ direction: 'short', units: '2' });
  });

  it('sells a remainder that is too small to matter', () => {
    expect(told(run([100, 100, 100], [[0, 'BUY', 0.5], trim(1, 0.9)]))[1]).toBe('sell 0.05 at 100: verdict');
  });
});

describe('a short', () => {
  it('at an unchanged price leaves the equity unchanged', () => {
    expect([...run([100, 100, 100], [[0, 'SELL', -30]]).equity]).toEqual([1000, 1000]);
  });

  it('is bought back before its loss and costs pass what was set aside', () => {
    const { fills, endCash } = run([100, 100, [150, 300, 150, 300]], [[0, 'SELL', -100]], { costs: COSTS });
    expect(fills[1].cause).toBe('margin');
    expect(Number(endCash)).toBeGreaterThanOrEqual(0);
    expect(Number(endCash)).toBeLessThan(0.001);
  });

  it('that is gapped through leaves a debt, and trades no more', () => {
    const { fills, equity } = run(
      [100, 100, 250, 100],
      [
        [0, 'SELL', -100],
        [2, 'BUY', 100],
      ],
    );
    expect([...equity]).toEqual([1000, -500, -500]);
    expect(fills).toHaveLength(2);
  });
});

it('flipping daily on flat prices loses exactly the costs', () => {
  const calls = Array.from({ length: 40 }, (_, bar) => (bar % 2 ? [bar, 'SELL', 0] : [bar, 'BUY', 100]));
  const { endCash, fees, slippage } = run(Array(41).fill(100), calls, { costs: COSTS });
  expect(total([endCash, fees, slippage]).toFixed()).toBe('1000');
  expect(Number(endCash)).toBeCloseTo(1000 * ((0.9995 * 0.999) / (1.0005 * 1.001)) ** 20, 4);
});

it('reconciles cash, units, fees and profit on any verdicts', () => {
  const call = fc.tuple(
    fc.constantFrom('BUY', 'SELL', 'HOLD'),
    fc.integer({ min: 0, max: 100 }),
    fc.boolean(),
    fc.constantFrom(undefined, 0.3, 0.9, 1),
  );
  const price = fc.constantFrom(0.000000166, 1.08, 87_952);
  const reconciles = (seed, start, calls, allowShorts) => {
    const candles = generatedCandles({ count: calls.length + 1, seed, price: start, noise: 0.08 });
    const verdicts = calls.map(([action, size, planned, sellShare], bar) => {
      const [sign, { close }] = [action === 'BUY' ? 1 : -1, candles[bar]];
      const plan = planned ? [close * (1 - sign * 0.05), close * (1 + sign * 0.1)] : [null, null];
      return verdictOn(candles[bar], action, sign * size, ...plan, action === 'SELL' ? sellShare : undefined);
    });
    const sleeve = runLedger({ candles, verdicts, costs: COSTS, cash: '25000', allowShorts });
    const { fills, holding, trades, endCash } = sleeve;
    const net = (field) => total(fills.map((fill) => `${fill.side === 'sell' ? '-' : ''}${fill[field]}`));
    const plainCash = new Decimal(25_000).minus(net('value')).minus(sleeve.fees);
    const isShort = holding?.direction === 'short';
    expect(net('units').toFixed()).toBe(`${isShort ? '-' : ''}${holding?.units ?? 0}`);
    expect(plainCash.minus(new Decimal(isShort ? holding.stake : 0).times(2)).toFixed()).toBe(endCash);
    expect(total([endCash, holding?.stake ?? '0', holding?.charges ?? '0']).toFixed()).toBe(
      total(['25000', holding?.trimmed?.profit ?? '0', ...trades.map(({ profit }) => profit)]).toFixed(),
    );
    expect(Number(endCash)).toBeGreaterThanOrEqual(0);
    expect(Number(sleeve.fees)).toBeCloseTo(Number(sleeve.traded) / 1000, 5);
    expect(sleeve.equity.at(-1)).toBeCloseTo(
      net('units').times(candles.at(-1).close).plus(plainCash).toNumber(),
      5,
    );
  };
  const calls = fc.array(call, { minLength: 1, maxLength: 60, size: 'max' });
  fc.assert(fc.property(fc.nat(9999), price, calls, fc.boolean(), reconciles), { seed: 6, numRuns: 150 });
});
