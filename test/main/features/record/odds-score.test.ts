import { describe, expect, it } from 'vitest';
import { BacktestStore } from '../../../../src/main/features/backtest/backtest-store';
import { withCourse } from '../../../../src/main/features/record/scoring/course';
import { outcomeOf } from '../../../../src/main/features/record/scoring/outcome';
import { rescaled } from '../../../../src/main/features/record/scoring/price-scale';
import { oddsScoreOf } from '../../../../src/main/features/record/statistics/odds-score';
import { scorecardOf } from '../../../../src/main/features/record/statistics/scorecard';
import { DEFAULT_COSTS } from '../../../../src/shared/record/costs';
import {
  describeCourse,
  describeOddsMethod,
  describeOddsStanding,
} from '../../../../src/shared/record/odds-wording';
import { DAY_MS, isoDate } from '../../../../src/shared/time';
import { toCsv } from '../../../support/generated-candles';
import { asFile, debateToEnd, testCore } from '../../../support/test-core';
import { backtestToEnd, candlesOf } from '../backtest/support';
import { START, callOn, endOfDay, scoredOn } from './calls';

const range = { p05: 80, p10: 85, p25: 95, p50: 100, p75: 105, p90: 115, p95: 120 };
const odds = { range, up: 0.5, right: 0.52, stopTouched: 0.2, targetTouched: 0.3 };
const STATED = { odds, price: 100, plan: { entry: 100, stop: 90, target: 112 }, horizonDays: 2 };

describe("a call's course", () => {
  // The first bar came before the call, and the last after its horizon.
  const bars = [
    [50, 150, 100],
    [90, 104, 97],
    [96, 111, 110],
    [50, 150, 100],
  ].map(([low, high, close], day) => ({
    time: START + day * DAY_MS,
    closedAt: endOfDay(day),
    open: close,
    low,
    high,
    close,
    volume: 1,
  }));
  const courseOf = (fields, candles = bars, scale = 1) => {
    const call = callOn(0, { ...STATED, ...fields });
    return withCourse(outcomeOf(call, candles, Infinity), call, candles, scale).course;
  };

  it('is taken from the bars within its horizon, on the scale that the debate saw', () => {
    const course = { close: 110, stopTouched: true, targetTouched: false };
    expect([courseOf({}), courseOf({}, rescaled(bars, 0.25), 4)]).toEqual([course, course]);
    expect(describeCourse({ range, outcome: { course } })).toEqual([
      'The last close was inside the 80% range of 85.00 to 115.00.',
      'The stop was touched.',
      'The target was not touched.',
    ]);
  });

  it("looks for a short's stop above and its target below", () => {
    const plan = { entry: 100, stop: 111, target: 89 };
    expect(courseOf({ plan })).toMatchObject({ stopTouched: true, targetTouched: false });
  });

  it('has no touches without a plan, and is nothing without odds', () => {
    expect([courseOf({ plan: undefined }), courseOf({ odds: undefined })]).toEqual([
      { close: 110 },
      undefined,
    ]);
  });
});

describe('the score of the odds', () => {
  function ended(day: number, course, fields = {}) {
    const call = scoredOn(day, course.close / 100 - 1, { ...STATED, ...fields });
    return { ...call, outcome: { ...call.outcome, course } };
  }
  const HOLD = { action: 'HOLD', odds: { ...odds, right: null, stopTouched: null, targetTouched: null } };

  it('counts HOLD in the ranges, and leaves out calls that gave no odds', () => {
    const calls = [
      ended(0, { close: 82, stopTouched: true, targetTouched: false }),
      ended(10, { close: 110, stopTouched: true, targetTouched: true }, { odds: { ...odds, right: 0.56 } }),
      ended(20, { close: 100 }, HOLD),
      ended(30, { close: 130 }, HOLD),
      scoredOn(40, 0.5),
    ];
    const card = scorecardOf(calls, DEFAULT_COSTS);
    const { verdicts, ranges, chances } = card.odds;
    expect(verdicts).toBe(4);
    expect(
      ranges.map(({ stated, below, inside, above }) => [stated, below.hits, inside.hits, above.hits]),
    ).toEqual([
      [0.5, 1, 1, 2],
      [0.8, 1, 2, 1],
      [0.9, 0, 3, 1],
    ]);
    expect(
      chances.map(({ name, stated, happened }) => [name, stated, happened.hits, happened.count]),
    ).toEqual([
      ['right', expect.closeTo(0.54, 9), 1, 2],
      ['up', 0.5, 2, 4],
      ['stopTouched', 0.2, 2, 2],
      ['targetTouched', 0.3, 1, 2],
    ]);
    expect(describeOddsStanding(card.odds)).toMatch(/held in 2 of 4 verdicts. Too early/);
    expect(describeOddsMethod(card, card.odds)).toContain(
      'partly hindsight in 4 verdicts. 1 verdict gave no odds, and is left out.',
    );
    expect(oddsScoreOf([scoredOn(40, 0.5)])).toBeNull();
  });

  it.each([
    [80, 5, 'as-stated'],
    [50, 5, 'less-often'],
    [99, 5, 'more-often'],
    // A hundred verdicts on one day are one piece of evidence.
    [50, 0, 'too-early'],
  ])('judges a range that held %i times in 100, %i days apart, as %s', (held, step, finding) => {
    const calls = Array.from({ length: 100 }, (_, at) =>
      ended(at * step, { close: at < held ? 100 : 50 }, HOLD),
    );
    expect(oddsScoreOf(calls).ranges[1].finding).toBe(finding);
  });
});

describe('after a split and a dividend', () => {
  const candles = candlesOf({ weekdaysOnly: true, price: 900, count: 160 });
  const split = [...candles.slice(0, 110), ...rescaled(candles.slice(110), 0.1)];
  const rows = toCsv(split).trimEnd().split('\n');
  const adjusted = rows.map((row, line) =>
    line === 0 ? `${row},adj close` : `${row},${(candles[line - 1].close / 10) * (line <= 105 ? 0.95 : 1)}`,
  );
  const file = asFile('XYZ.csv', adjusted.join('\n'));
  const day = isoDate(candles[100].time);
  const horizon = candles.slice(101).filter(({ time }) => time <= candles[100].time + 30 * DAY_MS);

  it('a backtest and the record both score the quoted close, in the prices of the debate', async () => {
    const core = testCore();
    const { id } = await backtestToEnd(core, { assets: [{ file }], from: day, every: 100 });
    const [{ close, outcome }] = new BacktestStore(core.database).decisions(id, 0);
    expect(close).toBe(candles[100].close);
    expect(outcome.course.close).toBeCloseTo(horizon.at(-1).close, 2);

    await debateToEnd(core, { symbol: 'XYZ', file, asOf: day });
    await core.record.catchUp();
    expect(core.record.view().calls[0].outcome.course).toEqual({
      ...outcome.course,
      close: expect.closeTo(outcome.course.close, 2),
    });
  });
});
