import { describe, expect, it } from 'vitest';
import { resample } from '../../../src/main/analysis/resample';
import { annualVolatility, barDaysBefore, dailyReturns, tailRisk } from '../../../src/main/analysis/returns';
import { histogram, maxDrawdown, sharpe, sizeByVar } from '../../../src/main/analysis/risk';
import { alignment, fitTrend, retracement, trendSign } from '../../../src/main/analysis/trend';
import { generatedCandles } from '../../support/generated-candles';

describe('risk', () => {
  it('interpolates the 5th percentile, and averages the returns at or below it', () => {
    // Among 30 returns the rank is 29 x 0.05 = 1.45: 45% of the way from -6 to -2.
    const { valueAtRisk, shortfall } = tailRisk([-2, -10, -6, ...Array(27).fill(1)]);
    expect(valueAtRisk).toBeCloseTo(-4.2, 9);
    expect(shortfall).toBe(-8);
  });

  it('annualises with 365 days for crypto and 252 for stocks', () => {
    expect(annualVolatility([-2, 0, 2], 'crypto')).toBeCloseTo(38.2099, 4);
    expect(annualVolatility([-2, 0, 2], 'stock')).toBeCloseTo(31.749, 3);
  });

  it('takes the risk-free rate off the Sharpe ratio', () => {
    // (0.1 x 252 - 4) / (1 x 15.8745)
    expect(sharpe([-0.9, 0.1, 1.1], 4, 'stock')).toBeCloseTo(1.33547, 5);
  });

  it('measures a drawdown from the peak before it', () => {
    expect(maxDrawdown([50, 100, 75, 120, 96, 200])).toBe(-25);
  });

  it('sizes by VaR, up to all of the capital', () => {
    expect([sizeByVar(-5, 2), sizeByVar(-1, 2), sizeByVar(0.3, 2)]).toEqual([40, 100, 100]);
  });

  it('puts every return in one bin', () => {
    expect(histogram([-1.5, -0.2, 0, 0.3, 2], 4).map(({ from, count }) => [from, count])).toEqual([
      [-2, 1],
      [-1, 1],
      [0, 2],
      [1, 0],
      [2, 1],
    ]);
  });

  it('does not take a move across a hole in the data for one day', () => {
    const candles = generatedCandles({ count: 10 }).toSpliced(4, 2);
    expect(dailyReturns(candles, 7, 30, 'crypto')).toHaveLength(6);
    expect(barDaysBefore(candles, 4, 1, 0)).toBeNull();
  });
});

describe('trend', () => {
  it('fits steady growth exactly', () => {
    const trend = fitTrend([100, 110, 121, 133.1]);
    expect(trend.change).toBeCloseTo(33.1, 9);
    expect(trend.fit).toBeCloseTo(1, 9);
  });

  it('finds none in a zigzag or a flat line', () => {
    // Two levels, alternating over four bars: r squared is 1/5.
    expect(fitTrend([100, 110, 100, 110]).fit).toBeCloseTo(0.2, 9);
    expect(trendSign(fitTrend([100, 110, 100, 110]), 4.8, 0.25)).toBe(0);
    expect(fitTrend([7, 7, 7])).toEqual({ change: 0, fit: 0 });
  });

  it('drops one that the price has broken', () => {
    expect([5, -5].map((gap) => trendSign({ change: 30, fit: 0.6 }, gap, 0.25))).toEqual([1, 0]);
  });

  it('aligns two timeframes or more', () => {
    expect([[1], [-1, -1], [1, -1], [1, 1, 0]].map(alignment)).toEqual([null, 1, 0, 2 / 3]);
  });

  it('retraces down from the high', () => {
    expect(retracement(100, 200, 618)).toBeCloseTo(138.2, 9);
  });

  it('makes weeks from Monday, and leaves out partial ones', () => {
    const days = generatedCandles({ count: 18, start: '2024-01-05' });
    const weeks = resample(days, '1w', { asOfMs: days[17].closedAt, continuous: true });
    expect(weeks.map(({ time, open, close }) => [time, open, close])).toEqual([
      [Date.parse('2024-01-08'), days[3].open, days[9].close],
      [Date.parse('2024-01-15'), days[10].open, days[16].close],
    ]);
  });
});
