import type { Odds } from '../../../../shared/debate/odds';
import { FITTED_UNTIL } from '../../../../shared/dossier/forecast';
import { RANGES, placeInRange, type Course, type ScoredCall } from '../../../../shared/record/call';
import { DEFAULT_COSTS } from '../../../../shared/record/costs';
import {
  CHANCES,
  FEWEST_CALLS,
  type ChanceName,
  type ChanceScore,
  type OddsFinding,
  type OddsScore,
  type RangeScore,
  type Rate,
} from '../../../../shared/record/scorecard';
import { resultOf } from '../scoring/outcome';
import { RateCounter } from './rate';

/** An interval wider than this would fit odds that were badly wrong. */
const WIDEST_TELLING = 0.3;

interface Stated {
  call: ScoredCall;
  odds: Odds;
  course: Course;
}

/** Whether each came to pass. `right` was stated for the Record's costs, whatever a backtest charges. */
const EVENTS: Record<ChanceName, (stated: Stated) => boolean | undefined> = {
  right: ({ call }) => resultOf(call.action, call.outcome.change, DEFAULT_COSTS) === 'right',
  up: ({ call, course }) => (call.price === undefined ? undefined : course.close > call.price),
  stopTouched: ({ course }) => course.stopTouched,
  targetTouched: ({ course }) => course.targetTouched,
};

function findingOf(stated: number, { count, interval }: Rate): OddsFinding {
  if (!interval || count < FEWEST_CALLS) return 'too-early';
  // An interval is shown rounded outward, and a finding must not contradict what is shown.
  if (stated < Math.floor(interval.low * 100) / 100) return 'more-often';
  if (stated > Math.ceil(interval.high * 100) / 100) return 'less-often';
  return interval.high - interval.low > WIDEST_TELLING ? 'too-early' : 'as-stated';
}

function rangeScore(all: readonly Stated[], range: (typeof RANGES)[number]): RangeScore {
  const [inside, below, above] = [new RateCounter(), new RateCounter(), new RateCounter()];
  for (const { call, odds, course } of all) {
    const place = placeInRange(course.close, odds.range, range);
    inside.add(call, place === 'inside');
    below.add(call, place === 'below');
    above.add(call, place === 'above');
  }
  const [stated, held] = [range.share, inside.rate()];
  return { stated, inside: held, below: below.rate(), above: above.rate(), finding: findingOf(stated, held) };
}

function chanceScore(all: readonly Stated[], name: ChanceName): ChanceScore | null {
  const counter = new RateCounter();
  let total = 0;
  for (const one of all) {
    const [chance, didHappen] = [one.odds[name], EVENTS[name](one)];
    if (chance === null || didHappen === undefined) continue;
    total += chance;
    counter.add(one.call, didHappen);
  }
  const happened = counter.rate();
  if (happened.count === 0) return null;
  const stated = total / happened.count;
  return { name, stated, happened, finding: findingOf(stated, happened) };
}

/** Of the verdicts that gave odds, HOLD included. Null when none did. */
export function oddsScoreOf(calls: readonly ScoredCall[]): OddsScore | null {
  const all = calls.flatMap((call): Stated[] => {
    const [{ odds }, { course }] = [call, call.outcome];
    return odds && course ? [{ call, odds, course }] : [];
  });
  if (all.length === 0) return null;
  const fittedUntilMs = Date.parse(FITTED_UNTIL);
  return {
    verdicts: all.length,
    inFittedYears: all.filter(({ call }) => call.asOfMs < fittedUntilMs).length,
    ranges: RANGES.map((range) => rangeScore(all, range)),
    chances: CHANCES.flatMap((name) => chanceScore(all, name) ?? []),
  };
}
