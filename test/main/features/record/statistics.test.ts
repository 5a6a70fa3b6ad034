import { describe, expect, it } from 'vitest';
import { comparisons } from '../../../../src/main/features/record/statistics/baselines';
import { meanEstimate } from '../../../../src/main/features/record/statistics/bootstrap';
import { hitRateOf } from '../../../../src/main/features/record/statistics/hit-rates';
import { scorecardOf } from '../../../../src/main/features/record/statistics/scorecard';
import { DEFAULT_COSTS } from '../../../../src/shared/record/costs';
import { describeStanding } from '../../../../src/shared/record/wording';
import { generatedCandles, seededRandom } from '../../../support/generated-candles';
import { endOfDay, scoredDaily, scoredOn } from './calls';

const FREE = { feeBps: 0, slippageBps: 0 };
const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));
const shareOf = (flags: boolean[]) => flags.filter(Boolean).length / flags.length;

/** The overlapping sums of a symmetric walk, so that each is positive half of the time. */
function overlappingMoves(seed: number, days: number, horizon: number) {
  const random = seededRandom(seed * 31);
  const steps = times(days + horizon, () => random() - 0.5);
  return times(days, (day) => steps.slice(day, day + horizon).reduce((sum, step) => sum + step) / 100);
}

describe('a 95% interval', () => {
  it.each([
    [400, 7],
    [300, 30],
    [1500, 30],
  ])('covers the truth about that often: %i daily calls of %i days', (days, horizonDays) => {
    const trials = times(300, (seed) => {
      const moves = overlappingMoves(seed, days, horizonDays);
      const rate = hitRateOf(
        moves.map((move, day) => scoredOn(day, move, { horizonDays })),
        FREE,
      );
      const mean = meanEstimate(
        moves.map((value, day) => ({ timeMs: endOfDay(day), value })),
        horizonDays,
      );
      return {
        rate: rate.interval.low <= 0.5 && rate.interval.high >= 0.5,
        mean: mean.interval.low <= 0 && mean.interval.high >= 0,
      };
    });
    for (const kind of ['rate', 'mean']) {
      const covered = shareOf(trials.map((trial) => trial[kind]));
      expect(covered).toBeGreaterThan(0.92);
      expect(covered).toBeLessThan(0.99);
    }
  });

  it('gains nothing from repeating one day across assets', () => {
    const calls = overlappingMoves(1, 400, 7).map((move, day) => scoredOn(day, move));
    const [once, tenfold] = [calls, calls.flatMap((call) => times(10, () => call))].map(
      (all) => hitRateOf(all, FREE).interval,
    );
    expect(tenfold.low).toBeCloseTo(once.low, 9);
  });

  it('stays wide when every call was right within one horizon, and narrows when they were apart', () => {
    const allRight = (step) =>
      hitRateOf(
        times(30, (index) => scoredOn(index * step, 0.1, { horizonDays: 30 })),
        FREE,
      ).interval;
    expect(allRight(1).low).toBeCloseTo(0.207, 3);
    expect(allRight(31).low).toBeCloseTo(0.886, 3);
    expect(allRight(31).high).toBe(1);
  });
});

describe('against the baselines', () => {
  const findings = (seed: number, decide: (candles, day: number) => boolean) => {
    const candles = generatedCandles({ seed, start: '2020-01-01', count: 700, noise: 0.03, drift: 0.00015 });
    const calls = scoredDaily(candles, (day) => ({
      action: decide(candles, day) ? 'BUY' : 'SELL',
      opening: null,
      trend: null,
    }));
    return comparisons(calls, FREE)[0].finding;
  };

  it('following the trend of a random walk shows no edge beyond chance', () => {
    const found = times(100, (seed) =>
      findings(seed, (candles, day) => candles[day].close > candles[Math.max(0, day - 20)].close),
    );
    expect(shareOf(found.map((finding) => finding === 'better'))).toBeLessThanOrEqual(0.04);
    expect(shareOf(found.map((finding) => finding === 'luck'))).toBeGreaterThanOrEqual(0.9);
  });

  it('a real edge is found', () => {
    expect(findings(1, (candles, day) => candles[day + 4]?.close > candles[day].close)).toBe('better');
  });
});

describe('a scorecard', () => {
  const calls = [
    scoredOn(0, 0.05, { votes: [{ agent: 'risk', model: null, action: 'SELL' }] }),
    scoredOn(10, 0.001, { ruling: 'reduced', votes: [{ agent: 'risk', model: 'm', action: 'HOLD' }] }),
    scoredOn(20, -0.02, {
      action: 'SELL',
      regime: 'bear',
      opening: 'HOLD',
      plain: 'BUY',
      votes: [{ agent: 'risk', model: null, action: 'SELL' }],
    }),
    scoredOn(30, 0.2, { action: 'HOLD', proposed: 'BUY', opening: 'BUY', ruling: 'vetoed' }),
    scoredOn(40, 0.2, { action: 'HOLD' }),
  ];
  const card = scorecardOf(calls, DEFAULT_COSTS);

  it('counts calls, holds, vetoes and voices apart', () => {
    expect(card).toMatchObject({
      mix: { BUY: 2, HOLD: 2, SELL: 1 },
      callRate: { hits: 3, count: 5 },
      hitRate: { hits: 2, count: 3 },
      passRate: { hits: 3, count: 4 },
      agents: [
        { model: null, hitRate: { hits: 1, count: 2 }, byRegime: { bear: { hits: 1, count: 1 } } },
        { model: 'm', votes: 1, hitRate: { count: 0, value: null } },
      ],
    });
    expect(
      card.baselines.map(
        ({ name, hitRate, finding }) => `${name} ${hitRate.hits}/${hitRate.count} ${finding}`,
      ),
    ).toEqual([
      'alwaysBuy 1/3 too-early',
      'trend 1/3 too-early',
      'opening 2/3 too-early',
      'plain 0/1 too-early',
    ]);
    expect(describeStanding(card)).toMatch(/2 of 3 calls right. Too early/);
  });

  it('claims no lead from a handful of disagreements', () => {
    const rarely = times(72, (month) =>
      scoredOn(month * 30, month % 2 ? 0.1 : -0.1, month % 14 === 1 ? { opening: 'SELL' } : {}),
    );
    expect(comparisons(rarely, FREE).find(({ name }) => name === 'opening')).toMatchObject({
      difference: { value: expect.closeTo(6 / 72), interval: null },
      finding: 'too-early',
    });
  });

  it('has no rate where it has no call', () => {
    expect(scorecardOf([], DEFAULT_COSTS)).toMatchObject({
      hitRate: { value: null },
      meanReturn: null,
      baselines: [],
    });
  });
});
