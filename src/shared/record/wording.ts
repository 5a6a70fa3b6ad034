import { formatNumber, formatPercent, plural, signed, wholePercent } from '../figures';
import { seatName, voiceName } from '../debate/seats';
import { isoDate } from '../time';
import type { RecordKind } from './call';
import type { Kelly, Learned, LearnedWeight } from './learned';
import {
  FEWEST_CALLS,
  type BaselineName,
  type Estimate,
  type Finding,
  type Rate,
  type Scorecard,
} from './scorecard';

export const RECORD_NAMES: Record<RecordKind, string> = {
  forward: 'Forward',
  'rules-replay': 'Replayed with rules',
  'model-replay': 'Replayed with a model',
};

export const RECORD_MEANINGS: Record<RecordKind, string> = {
  forward: 'Calls made on current prices, and scored only on what happened afterwards.',
  'rules-replay': 'Rule agents on past dates. They saw nothing later, but you chose the dates.',
  'model-replay':
    'A model on past dates. It may remember what happened, so this proves nothing and teaches nothing.',
};

export const BASELINE_NAMES: Record<BaselineName, string> = {
  alwaysBuy: 'Always BUY and hold',
  trend: '200-day mean',
  opening: 'Opening vote, no debate',
  byRules: 'Rule agents alone',
  plain: 'One plain model call',
};

export const FINDINGS: Record<Finding, string> = {
  'too-early': 'too early to tell',
  same: 'the same calls',
  luck: "can't be told from luck",
  better: 'the panel did better',
  worse: 'the panel did worse',
};

/** Stands where a figure can't be given. */
export const NO_FIGURE = '–';

export function formatReturn(fraction: number | null): string {
  return fraction === null ? NO_FIGURE : signed(formatPercent(fraction * 100));
}

export function formatRate({ value }: Rate): string {
  return value === null ? NO_FIGURE : `${formatNumber(value * 100, 1)}%`;
}

/** Rounded outward, so that it never looks narrower than it is. */
export function formatRange({ interval }: Rate): string {
  return interval ? `${Math.floor(interval.low * 100)}–${Math.ceil(interval.high * 100)}%` : NO_FIGURE;
}

/** `52.5% of 40 (37–68%)` */
export function describeRate(rate: Rate): string {
  return rate.count === 0
    ? NO_FIGURE
    : `${formatRate(rate)} of ${formatNumber(rate.count, 0)} (${formatRange(rate)})`;
}

/** `+2.5 (-6.1 to +11.0)`, in percentage points. */
export function describeDifference(difference: Estimate | null): string {
  if (!difference) return NO_FIGURE;
  const points = (fraction: number): string => signed(formatNumber(fraction * 100, 1));
  const { value, interval } = difference;
  return interval ? `${points(value)} (${points(interval.low)} to ${points(interval.high)})` : points(value);
}

export function describeReturnRange({ interval }: Estimate): string {
  return interval
    ? `${formatReturn(interval.low)} to ${formatReturn(interval.high)}`
    : 'too few periods for an interval';
}

export function describeMix({ mix }: Scorecard): string {
  return Object.entries(mix)
    .map(([action, count]) => `${formatNumber(count, 0)} ${action}`)
    .join(', ');
}

export function describeRulings({ rulings }: Scorecard): string {
  return Object.entries(rulings)
    .map(([result, count]) => `${formatNumber(count, 0)} ${result}`)
    .join(', ');
}

const AGAINST_BUYING: Record<Finding, string> = {
  'too-early': 'The calls span too few periods, or too few are SELL, to be compared with always buying.',
  same: 'Every call was BUY, so that is the same as always buying.',
  luck: "The difference from always buying can't be told from luck.",
  better: 'That is better than always buying, by more than luck would usually give.',
  worse: 'That is worse than always buying, by more than luck would usually give.',
};

/** The answer to "should I believe it?". */
export function describeStanding({ hitRate, tooEarly, baselines }: Scorecard): string {
  if (hitRate.count === 0) return 'Too early to judge: no BUY or SELL has been scored.';
  const tally = `${formatNumber(hitRate.hits, 0)} of ${plural(hitRate.count, 'call')} right.`;
  if (tooEarly) return `${tally} Too early to judge: that takes at least ${FEWEST_CALLS}.`;
  return `${tally} ${AGAINST_BUYING[baselines.find(({ name }) => name === 'alwaysBuy')?.finding ?? 'too-early']}`;
}

export function describeMethod({ costs }: Scorecard): string {
  return `A BUY is right if it gains after ${costs.feeBps} bp fees and ${costs.slippageBps} bp slippage each way, a SELL if the price falls; HOLD is never right. Returns are after costs, a SELL taken as a short. Brackets hold 95% intervals that allow for overlapping calls.`;
}

export const formatWeight = (weight: number): string => formatNumber(weight, 1);

export const voterName = ({ agent, model }: Pick<LearnedWeight, 'agent' | 'model'>): string =>
  `${seatName(agent)} (${voiceName(model)})`;

function describeKelly({ size, count, winRate, meanWin, meanLoss }: Kelly): string {
  return `Half Kelly is ${formatPercent(size)} of capital, from ${plural(count, 'call')}: ${wholePercent(winRate)} won, with a mean win of ${formatPercent(meanWin * 100)} and a mean loss of ${formatPercent(meanLoss * 100)}.`;
}

/** What a debate was taught, a sentence at a time. */
export function describeLearned({ lessons, weights, kelly, kellyIsCap }: Learned): string[] {
  const moved = weights
    .filter(({ base, weight }) => formatWeight(base) !== formatWeight(weight))
    .map(({ agent, base, weight }) => `${seatName(agent)} ${formatWeight(base)} to ${formatWeight(weight)}`);
  return [
    ...lessons.map(({ asOf, text }) => `${isoDate(Date.parse(asOf))}: ${text}`),
    ...(moved.length > 0 ? [`Weights moved by the record: ${moved.join(', ')}.`] : []),
    ...(kelly
      ? [`${describeKelly(kelly)}${kellyIsCap ? ' It stands in for the cap on one asset.' : ''}`]
      : []),
  ];
}
