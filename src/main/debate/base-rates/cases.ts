import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CaseCount } from '../../../shared/dossier/base-rate';
import type { AssetClass, Candle } from '../../../shared/market';
import { DAY_MS, startOfDay } from '../../../shared/time';
import { isIntraday } from '../../../shared/timeframe';
import { countLeading } from '../../analysis/search';
import { roundTo } from '../../analysis/statistics';
import { keyOf } from './attach';
import { dossierAt, leaningReadings, type History, type RuleSet } from './past-readings';

/** The indicators need as many bars as a debate does. */
const FIRST_BAR = 59;
/** Reading a date takes as long as a backtest's decision, so these bound the wait. Cases can't overlap, so more would add few. */
const MOST_DATES = 700;
const MOST_DATES_PER_HORIZON = 7;
const DATES_PER_TURN = 16;

/** A stock's horizon may end on a long weekend. */
const SLACK_DAYS: Record<AssetClass, number> = { crypto: 0, stock: 4 };

/** A past bar whose horizon has run out. `start` and `end` are the times of that bar and of the last one within it. */
export interface Trial {
  start: number;
  end: number;
  isHigher: boolean;
  /** When a debate on the bar would have been set. */
  asOfMs: number;
}

/** Evenly spaced bars, oldest first. The spacing divides the horizon, so that one case can begin as another ends. */
export function trialsIn({ bars, horizonDays, instrument, asOfMs }: History): Trial[] {
  const { candles, last, timeframe } = bars;
  const horizonMs = horizonDays * DAY_MS;
  // The candles run on beyond the as-of time. No horizon may end after the last bar that had closed by then.
  const [fromMs, toMs] = [candles[FIRST_BAR]?.time ?? Infinity, last.time - horizonMs];
  if (fromMs > toMs) return [];
  const fitting = Math.floor((MOST_DATES * horizonMs) / (toMs - fromMs));
  const perHorizon = Math.max(1, Math.min(MOST_DATES_PER_HORIZON, fitting));
  const slackMs = Math.max(SLACK_DAYS[instrument.assetClass] * DAY_MS, horizonMs / 10);
  const barAt = (timeMs: number): Candle | undefined =>
    candles[countLeading(candles, ({ time }) => time <= timeMs) - 1];

  const trials: Trial[] = [];
  // Steps are counted from the epoch, so that tomorrow's debate reads the same dates.
  for (let step = Math.floor((toMs * perHorizon) / horizonMs); trials.length < MOST_DATES; step--) {
    const start = barAt((step * horizonMs) / perHorizon);
    if (!start || start.time < fromMs) break;
    const end = barAt(start.time + horizonMs) ?? start;
    const isWhole = end !== start && start.time + horizonMs - end.time <= slackMs;
    if (!isWhole || start.time === trials.at(-1)?.start) continue;
    const setAtMs = isIntraday(timeframe) ? start.closedAt : startOfDay(start.closedAt) + DAY_MS - 1;
    trials.push({
      start: start.time,
      end: end.time,
      isHigher: end.close > start.close,
      asOfMs: Math.min(setAtMs, asOfMs),
    });
  }
  return trials.toReversed();
}

/** Going forward in time, each trial that begins after the last one taken has ended. */
export function separate<One extends Trial>(trials: readonly One[]): One[] {
  const taken: One[] = [];
  for (const trial of trials) if (trial.start >= (taken.at(-1)?.end ?? -Infinity)) taken.push(trial);
  return taken;
}

export interface ReadTrial extends Trial {
  /** By key, with the facts that each cites. */
  readings: Map<string, string[]>;
  seriesFacts: string[];
}

/** Runs the rules on each trial's date, and lets other work in as it goes. */
export async function readTrials(
  trials: readonly Trial[],
  history: History,
  sets: readonly RuleSet[],
): Promise<ReadTrial[]> {
  const read: ReadTrial[] = [];
  for (const [at, trial] of trials.entries()) {
    if (at % DATES_PER_TURN === 0) await nextTurn();
    const past = dossierAt(trial.asOfMs, history, sets);
    if (!past) continue;
    const found = sets.flatMap((set) => leaningReadings(set, past.dossier, history.rules));
    const readings = new Map(found.map((reading) => [keyOf(reading), reading.claim.facts]));
    read.push({ ...trial, readings, seriesFacts: past.seriesFacts });
  }
  return read;
}

export interface Cases {
  cases: Trial[];
  /** Over the dates that had the series which the reading rests on. */
  usual: number;
}

const countHigher = (trials: readonly Trial[]): number => trials.filter(({ isHigher }) => isHigher).length;

/** Null if the reading never came up. */
export function casesOf(key: string, trials: readonly ReadTrial[]): Cases | null {
  const cases = separate(trials.filter(({ readings }) => readings.has(key)));
  const [first] = cases;
  if (!first) return null;
  const needed = first.seriesFacts.filter((id) => first.readings.get(key)?.includes(id));
  const comparable = trials.filter(({ seriesFacts }) => needed.every((id) => seriesFacts.includes(id)));
  return { cases, usual: countHigher(comparable) / comparable.length };
}

export function countOf({ cases, usual }: Cases, horizonDays: number): CaseCount {
  return { horizonDays, cases: cases.length, higher: countHigher(cases), usual: roundTo(usual, 4) };
}
