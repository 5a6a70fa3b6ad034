import type { Session } from '../../../shared/debate/session';
import {
  describeContext,
  describeProblems,
  describeWaiting,
  describeWeightsState,
  isScored,
  remarkOn,
  statusOf,
} from '../../../shared/record/call-wording';
import type { CallView, RecordView, WeightsView } from '../../../shared/record/views';
import {
  NO_FIGURE,
  RECORD_MEANINGS,
  RECORD_NAMES,
  describeLearned,
  formatReturn,
  formatWeight,
  voterName,
} from '../../../shared/record/wording';
import { isoDate } from '../../../shared/time';
import type { TrackRecord } from '../../app/record/track-record';
import { list } from '../../export/report/blocks';
import { said, tableLines, wrapped } from '../print/layout';
import { labelled, type Output } from '../render';
import type { Terminal } from '../terminal';
import { scorecardLines } from './scorecard-lines';

const NO_CALLS =
  'There are no calls yet. Each verdict of "rostrum debate" is scored once its horizon has passed.';

export function callLines(calls: readonly CallView[], terminal: Terminal): string[] {
  if (calls.length === 0) return said(NO_CALLS, terminal);
  const rows = calls.map((call) => [
    call.sessionId,
    isoDate(call.asOfMs),
    call.symbol,
    RECORD_NAMES[call.record].toLowerCase(),
    call.action,
    formatReturn(call.outcome?.change ?? null),
    statusOf(call),
    remarkOn(call),
  ]);
  return tableLines(
    [['session', 'as of', 'symbol', 'record', 'verdict', 'move', 'result', ''], ...rows],
    terminal,
    [5],
  );
}

export function weightLines(learning: WeightsView, terminal: Terminal): string[] {
  const rows = learning.weights.map(({ base, weight, right, count, ...voter }) => [
    voterName(voter),
    formatWeight(base),
    formatWeight(weight),
    count > 0 ? `${right} of ${count}` : NO_FIGURE,
  ]);
  return [
    ...said(describeWeightsState(learning), terminal),
    ...tableLines([['specialist', 'setting', 'weight', 'votes right'], ...rows], terminal, [1, 2, 3]),
    ...(learning.kellyCaps ? ['Half Kelly is the cap on one asset when it is lower.'] : []),
  ];
}

function problemLines(calls: readonly CallView[], terminal: Terminal): string[] {
  const problems = describeProblems(calls);
  if (problems.length === 0) return [];
  return [
    terminal.paint("Can't be scored yet", 'bold'),
    ...problems.flatMap((problem) => wrapped('  ', terminal.paint(problem), terminal)),
    ...said('Add a file with "rostrum record --prices FILE".', terminal),
    '',
  ];
}

export function recordLines({ records, learning, calls }: RecordView, terminal: Terminal): string[] {
  if (calls.length === 0) return said(NO_CALLS, terminal);
  const used = records.filter(
    ({ kind }) => kind === 'forward' || calls.some(({ record }) => record === kind),
  );
  return [
    ...used.flatMap((part) => [
      terminal.paint(`${RECORD_NAMES[part.kind]}: ${describeWaiting(part)}`, 'bold'),
      ...wrapped('', terminal.paint(RECORD_MEANINGS[part.kind], 'dim'), terminal),
      ...scorecardLines(part.scorecard, terminal),
      '',
    ]),
    ...(learning.weights.some(({ count }) => count > 0) ? [...weightLines(learning, terminal), ''] : []),
    ...problemLines(calls, terminal),
    terminal.paint('"rostrum record calls" lists every call.', 'dim'),
  ];
}

/** What follows a verdict: how calls like it have done, what the debate was taught, and where its outcome stands. */
export async function contextLines(
  record: TrackRecord,
  { id, verdict, terms, dossier }: Session,
): Promise<Output> {
  if (!verdict || dossier.origin.kind === 'sample') return [];
  const learned = terms.learned ? describeLearned(terms.learned) : [];
  const context = await record.about(id);
  return [
    '',
    describeContext(context).map(([title, text]) => labelled(`${title}: `, text)),
    isScored(context.call) && `Outcome: "rostrum sessions outcome ${id}" tells what came after.`,
    learned.length > 0 && ['Learned from the record:', list(learned)],
  ];
}
