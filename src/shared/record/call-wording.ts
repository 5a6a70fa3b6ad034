import { formatNumber, formatPrice, plural } from '../figures';
import { isoDate } from '../time';
import { describeCourse, describeRightBasis } from './odds-wording';
import { FEWEST_CALLS } from './scorecard';
import {
  MOST_EARLIER_CALLS,
  type AlikeCalls,
  type CallContext,
  type CallView,
  type FileReport,
  type RecordPart,
  type WeightsView,
} from './views';
import { RECORD_NAMES, formatRange, formatReturn } from './wording';
import { joined, say, type Message } from '../message';
import { storedMessage } from '../old-sentences';

/** A word or two for a table. */
export function statusOf({ result, problem, dueAtMs }: CallView): string {
  if (result) return result === 'hold' ? 'no call' : result;
  return problem ? 'not scored' : `due ${isoDate(dueAtMs)}`;
}

const problemOf = ({ problem, parts }: CallView): Message => storedMessage(problem ?? '', parts);

export function remarkOn(call: CallView): Message {
  const remarks = [
    call.repeatOf && 'A repeat, so not counted.',
    !call.hasSession && 'Its session is deleted.',
    problemOf(call),
  ];
  return joined(remarks.flatMap((remark) => (remark ? [remark] : [])));
}

const MOST_PROBLEMS = 3;

/** Why calls that are due can't be scored: the newest of each symbol, for the first few symbols. */
export function describeProblems(calls: readonly CallView[]): Message[] {
  const stuck = calls.filter(({ problem, repeatOf }) => problem !== null && repeatOf === null);
  const newest = stuck.filter((call) => stuck.find(({ symbol }) => symbol === call.symbol) === call);
  const shown = newest
    .slice(0, MOST_PROBLEMS)
    .map((call) => say`${call.symbol}, ${isoDate(call.asOfMs)}: ${problemOf(call)}`);
  return stuck.length > shown.length
    ? [...shown, `And ${plural(stuck.length - shown.length, 'more call')}.`]
    : shown;
}

export function describeWaiting({ scorecard, pending, unscored }: RecordPart): string {
  const counts = { scored: scorecard.verdicts, pending, 'waiting for prices': unscored };
  return Object.entries(counts)
    .filter(([name, count]) => count > 0 || name === 'scored')
    .map(([name, count]) => `${formatNumber(count, 0)} ${name}`)
    .join(', ');
}

/** Whether its outcome tells what came after the debate, which is shown only when it is asked for. */
export const isScored = (call: CallContext['call']): boolean => 'outcome' in call && call.outcome !== null;

export function describeOutcome(call: CallContext['call']): string {
  if ('excluded' in call) return call.excluded;
  const { outcome, result, problem, dueAtMs, record, repeatOf } = call;
  const place = repeatOf
    ? 'It repeats an earlier debate on the same bar, which counts in its place.'
    : `Record: ${RECORD_NAMES[record].toLowerCase()}.`;
  if (!outcome)
    return `${problem ? `Not scored yet. ${problem}` : `To be scored after ${isoDate(dueAtMs)}.`} ${place}`;
  const { change, entry, entryAtMs, exit, exitAtMs } = outcome;
  const judged = result === 'hold' ? 'HOLD is never counted as right' : `The call was ${result}`;
  const dividends = Math.abs(exit / entry - 1 - change) > 1e-5 ? ' with dividends' : '';
  const moved = `${judged}: the price moved ${formatReturn(change)}${dividends}, from ${formatPrice(entry)} on ${isoDate(entryAtMs)} to ${formatPrice(exit)} on ${isoDate(exitAtMs)}.`;
  return [moved, ...describeCourse(call), place].join(' ');
}

function describeAlike({ record, count, hitRate, meanChange }: AlikeCalls): string {
  const result =
    hitRate.count === 0
      ? `${plural(count, 'verdict')}, after which the price moved ${formatReturn(meanChange)} on average`
      : `${formatNumber(hitRate.hits, 0)} of ${formatNumber(count, 0)} right (95% interval ${formatRange(hitRate)})`;
  const latest = count >= MOST_EARLIER_CALLS ? ', the latest only' : '';
  return `${RECORD_NAMES[record]}${latest}: ${result}${count < FEWEST_CALLS ? ', too early to judge' : ''}.`;
}

function describeEarlier({ action, regime }: CallView, alike: readonly AlikeCalls[]): string | null {
  if (alike.length === 0) return null;
  const kind = `${action} verdicts ${regime ? `in a ${regime} market` : 'with no known regime'}`;
  return `Earlier ${kind}. ${alike.map(describeAlike).join(' ')}`;
}

/**
 * A verdict's place in the record, as titled paragraphs. A scored outcome is left out. So is the bare tally of earlier
 * calls where there is a chance of being right, since a short streak beside it would only mislead.
 */
export function describeContext({ call, alike, basis }: CallContext): [title: string, text: string][] {
  const earlier = basis
    ? describeRightBasis(basis)
    : 'excluded' in call
      ? null
      : describeEarlier(call, alike);
  const lines: [string, string][] = earlier ? [['Calls like it', earlier]] : [];
  return isScored(call) ? lines : [...lines, ['Outcome', describeOutcome(call)]];
}

export function describeWeightsState({ frozenAtMs, resetAtMs }: WeightsView): string {
  const state =
    frozenAtMs === null
      ? "A specialist's weight in the war room moves with its scored votes, between half and twice its setting."
      : `Frozen on ${isoDate(frozenAtMs)}: calls scored since then don't move them.`;
  return resetAtMs === null ? state : `${state} Reset on ${isoDate(resetAtMs)}.`;
}

export function describeFileReport({ symbol, scored }: FileReport): string {
  return `The prices of ${symbol} are kept${scored > 0 ? `, and scored ${plural(scored, 'call')}` : ''}.`;
}
