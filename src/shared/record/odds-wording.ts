import { formatNumber, formatPrice, plural, wholePercent } from '../figures';
import { MAIN_RANGE, placeInRange } from './call';
import { DEFAULT_COSTS } from './costs';
import type { ChanceName, OddsFinding, OddsScore, Rate, Scorecard } from './scorecard';
import type { CallView, RightBasis } from './views';
import { formatRange, formatRate } from './wording';

const CHANCE_NAMES: Record<ChanceName, string> = {
  right: 'The call is right',
  up: 'The price ends higher',
  stopTouched: 'The stop is touched',
  targetTouched: 'The target is touched',
};

export const ODDS_FINDINGS: Record<OddsFinding, string> = {
  'too-early': 'too early to tell',
  'as-stated': 'as stated, within luck',
  'more-often': 'more often than stated',
  'less-often': 'less often than stated',
};

/** Something that verdicts gave a chance, beside how often it happened. */
export interface OddsRow {
  name: string;
  stated: string;
  happened: Rate;
  finding: OddsFinding;
  /** The two ways to miss a range. */
  below?: Rate;
  above?: Rate;
}

const statedShare = (fraction: number): string => `${formatNumber(fraction * 100, 1)}%`;

export function oddsRows({ ranges, chances }: OddsScore): OddsRow[] {
  return [
    ...ranges.map(({ stated, inside, ...rest }) => ({
      ...rest,
      name: `It ends in the ${wholePercent(stated)} range`,
      stated: statedShare(stated),
      happened: inside,
    })),
    ...chances.map(({ name, stated, ...rest }) => ({
      ...rest,
      name: CHANCE_NAMES[name],
      stated: statedShare(stated),
    })),
  ];
}

/** A miss's count is its row's. */
export const describeMiss = (rate: Rate | undefined): string =>
  rate ? `${formatRate(rate)} (${formatRange(rate)})` : '';

/** The answer to "do its odds come true?". */
export function describeOddsStanding(odds: OddsScore): string {
  const main = odds.ranges.find(({ stated }) => stated === MAIN_RANGE.share);
  if (!main) return '';
  const { hits, count } = main.inside;
  const tally = `The ${wholePercent(main.stated)} range held in ${formatNumber(hits, 0)} of ${plural(count, 'verdict')}`;
  if (main.finding === 'too-early') return `${tally}. Too early to tell whether the odds come true.`;
  const missed = oddsRows(odds).filter(({ finding }) => finding === 'more-often' || finding === 'less-often');
  const others = missed.length - Number(main.finding !== 'as-stated');
  const more = others > 0 ? ` Of the other odds, ${others} missed by more than luck would usually give.` : '';
  return `${tally} (${formatRate(main.inside)}): ${ODDS_FINDINGS[main.finding]}.${more}`;
}

export function describeOddsMethod({ verdicts, costs }: Scorecard, odds: OddsScore): string {
  const { feeBps, slippageBps } = DEFAULT_COSTS;
  const without = verdicts - odds.verdicts;
  return [
    'A range is for the last close within the horizon, and HOLD counts too. A stop and a target are each counted whether or not the other came first.',
    odds.inFittedYears > 0 &&
      `The odds were fitted on prices up to 2021, so they are partly hindsight in ${plural(odds.inFittedYears, 'verdict')}.`,
    without > 0 &&
      `${plural(without, 'verdict')} gave no odds, and ${without === 1 ? 'is' : 'are'} left out.`,
    (costs.feeBps !== feeBps || costs.slippageBps !== slippageBps) &&
      `Here a BUY is right after the costs that its odds assumed: ${feeBps} bp fees and ${slippageBps} bp slippage.`,
  ]
    .filter(Boolean)
    .join(' ');
}

type Scored = Pick<CallView, 'range' | 'outcome'>;

/** Against its 80% range. Null until it is scored, and for a call without odds. */
export function placeOfClose({ range, outcome }: Scored): ReturnType<typeof placeInRange> | null {
  return range && outcome?.course ? placeInRange(outcome.course.close, range, MAIN_RANGE) : null;
}

/** How one verdict's odds turned out. */
export function courseFigures(call: Scored): [name: string, figure: string][] {
  const [{ range }, course] = [call, call.outcome?.course];
  if (!range || !course) return [];
  const ends = `${formatPrice(range[MAIN_RANGE.low])} to ${formatPrice(range[MAIN_RANGE.high])}`;
  const touches = Object.entries({ Stop: course.stopTouched, Target: course.targetTouched });
  return [
    ['Last close', `${placeOfClose(call)} the ${wholePercent(MAIN_RANGE.share)} range of ${ends}`],
    ...touches.flatMap(([name, isTouched]): [string, string][] =>
      isTouched === undefined ? [] : [[name, isTouched ? 'touched' : 'not touched']],
    ),
  ];
}

/** The same in sentences. */
export const describeCourse = (call: Scored): string[] =>
  courseFigures(call).map(([name, figure]) => `The ${name.toLowerCase()} was ${figure}.`);

function describeShift(shift: number): string {
  if (Math.abs(shift) < 0.0005) return 'changes nothing';
  return `${shift > 0 ? 'adds' : 'takes off'} ${formatNumber(Math.abs(shift) * 100, 1)} points`;
}

function describeOwn({ calls, right, worth, shift }: NonNullable<RightBasis['own']>): string {
  const separate = Math.max(1, Math.round(worth));
  const discounted = separate < calls ? ` (worth ${plural(separate, 'separate call')})` : '';
  return `Your own record, ${formatNumber(right, 0)} right of ${formatNumber(calls, 0)}${discounted}, ${describeShift(shift)}.`;
}

/** What the chance of being right rests on. */
export function describeRightBasis({ action, base, shipped, own }: RightBasis): string {
  return [
    `Any ${action} here has a ${wholePercent(base)} chance of being right.`,
    shipped &&
      `The record of ${plural(shipped.calls, 'such call')} before 2022 ${describeShift(shipped.shift)}.`,
    own && describeOwn(own),
    !shipped && !own && 'No record of such calls is counted.',
  ]
    .filter(Boolean)
    .join(' ');
}
