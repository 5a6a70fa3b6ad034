import sample from '@observablehq/sample-datasets/aapl.csv?raw';
import { describe, expect, it } from 'vitest';
import { runLedger } from '../../../../../src/main/features/ledger/ledger';
import { performanceOf } from '../../../../../src/main/features/ledger/performance/performance';
import { performanceSchema } from '../../../../../src/shared/paper/performance';
import { generatedCandles } from '../../../../support/generated-candles';
import { FREE, barsOf, verdictOn } from '../support';

const sleeve = (candles, verdicts, costs = FREE) =>
  runLedger({ candles, verdicts, costs, cash: '10000', allowShorts: true });
const holding = (candles, position = 100) => sleeve(candles, [verdictOn(candles[0], 'BUY', position)]);

it('matches a calculation made apart, in Python, on five years of real prices', () => {
  const rows = sample
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(','));
  const candles = rows.flatMap(([date, ...prices]) => barsOf([prices.slice(0, 4).map(Number)], date));
  const verdicts = candles.flatMap((bar, index) => {
    if (index < 20 || index % 5 !== 0) return [];
    return bar.close > candles[index - 20].close
      ? verdictOn(bar, 'BUY', 80, bar.close * 0.94, bar.close * 1.12)
      : verdictOn(bar, 'SELL', -30, bar.close * 1.06, bar.close * 0.88);
  });
  const run = sleeve(candles, verdicts, { feeBps: 10, slippageBps: 5 });
  const expected = {
    return: -0.038948,
    cagr: -0.008051,
    sharpe: 0.01455,
    sortino: 0.019797,
    maxDrawdown: 0.254255,
  };
  const { strategy } = performanceOf([run]);
  expect(run.fills).toHaveLength(162);
  for (const [name, value] of Object.entries(expected)) expect(strategy[name]).toBeCloseTo(value, 5);
});

describe('what is undefined is null', () => {
  it('with no sleeve, no verdict or no later bar', () => {
    const candles = barsOf([100]);
    for (const sleeves of [[], [sleeve(candles, [])], [holding(candles)]]) {
      expect(performanceSchema.parse(performanceOf(sleeves))).toMatchObject({
        from: null,
        strategy: { return: null },
      });
    }
  });

  it('over a few days', () => {
    expect(performanceOf([holding(barsOf([100, 100, 150, 120]))])).toMatchObject({
      strategy: { return: expect.closeTo(0.2), maxDrawdown: expect.closeTo(0.2), cagr: null, sharpe: null },
      trades: { count: 0, rate: null },
      comparison: { growth: null },
    });
  });

  it('when nothing is traded, or more than all is lost', () => {
    const candles = barsOf([100, 100, ...Array(400).fill(300)]);
    const after = (...call) =>
      performanceSchema.parse(performanceOf([sleeve(candles, [verdictOn(candles[0], ...call)])]));
    expect(after('HOLD', null).strategy).toMatchObject({
      return: 0,
      sharpe: null,
      sortino: null,
      exposure: 0,
    });
    expect(after('SELL', -100).strategy).toMatchObject({ return: -2, cagr: null, sharpe: null });
  });
});

it.each([
  ['coins', {}, 365],
  ['weekdays', { weekdaysOnly: true }, 261],
  ['hours', { timeframe: '1h', count: 8000 }, 366],
  ['weeks', { timeframe: '1w' }, 52],
])('annualises %s by the returns that a year holds', (_, options, perYear) => {
  const { periodsPerYear } = performanceOf([holding(generatedCandles(options))]);
  expect(Math.abs(periodsPerYear - perYear)).toBeLessThan(1.5);
});

it('keeps a late sleeve in cash, and splits the return by year and by regime', () => {
  const [early, late] = [barsOf([100, 100, 200, 200, 100], '2023-12-29'), barsOf([10, 10, 15], '2023-12-31')];
  const verdicts = [
    { ...verdictOn(early[0], 'BUY', 100), regime: 'bull' },
    { ...verdictOn(early[2], 'HOLD', null), regime: 'bear' },
  ];
  const { curves, byYear, byRegime } = performanceOf([sleeve(early, verdicts), holding(late)]);
  expect(curves.strategy.map(({ equity }) => equity)).toEqual([20_000, 20_000, 30_000, 30_000, 25_000]);
  expect(byYear.map(({ year, strategy }) => [year, strategy.return])).toEqual([
    [2023, 0.5],
    [2024, expect.closeTo(-1 / 6)],
  ]);
  expect(byRegime.map(({ regime, strategy }) => [regime, strategy.return])).toEqual([
    ['bull', 1],
    ['bear', -0.5],
    [null, 0.5],
  ]);
});

it('thins the curve without hiding the worst drawdown', () => {
  const { curves, strategy } = performanceOf([holding(generatedCandles({ count: 6000 }))]);
  let peak = 0;
  const drawn = curves.strategy.map(({ equity }) => 1 - equity / (peak = Math.max(peak, equity)));
  expect(curves.strategy.length).toBeLessThan(500);
  expect(Math.max(...drawn)).toBe(strategy.maxDrawdown);
});

describe('the gap to buy and hold', () => {
  it('is not called skill when cash beats a falling market', () => {
    const candles = generatedCandles({ drift: -0.004 });
    const verdicts = candles.map((bar, index) =>
      verdictOn(bar, index % 2 ? 'SELL' : 'BUY', index % 2 ? 0 : 10),
    );
    expect(performanceOf([sleeve(candles, verdicts)]).comparison.words).toMatch(
      /ahead by.*only from holding less/,
    );
  });

  it('shows the timing of one who sees tomorrow, and seldom of one who follows a random walk', () => {
    const isAhead = (seed, peek) => {
      const candles = generatedCandles({ seed, count: 300 });
      const verdicts = candles
        .slice(1, -1)
        .map((bar, index) =>
          candles[index + peek + 1].close > candles[index + peek].close
            ? verdictOn(bar, 'BUY', 100)
            : verdictOn(bar, 'SELL', 0),
        );
      return performanceOf([sleeve(candles, verdicts)]).comparison.timing.low > 0;
    };
    expect(isAhead(1, 1)).toBe(true);
    expect(
      Array.from({ length: 30 }, (_, seed) => isAhead(seed, 0)).filter(Boolean).length,
    ).toBeLessThanOrEqual(2);
  });
});
