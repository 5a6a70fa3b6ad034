import type { Session } from '../../../../shared/debate/session';
import { textOf } from '../../../../shared/message';
import {
  describeContext,
  describeProblems,
  describeWaiting,
  describeWeightsState,
  isScored,
  remarkOn,
  statusOf,
} from '../../../../shared/record/call-wording';
import { placeOfClose } from '../../../../shared/record/odds-wording';
import {
  usedRecords,
  type CallView,
  type RecordView,
  type WeightsView,
} from '../../../../shared/record/views';
import {
  NO_FIGURE,
  RECORD_MEANINGS,
  RECORD_NAMES,
  describeLearned,
  formatReturn,
  formatWeight,
  voterName,
} from '../../../../shared/record/wording';
import { isoDate } from '../../../../shared/time';
import { list, muted, paragraph, subheading, table } from '../../../features/export/report/blocks';
import type { TrackRecord } from '../../../features/record/track-record';
import { labelled, type Output } from '../render';
import { scorecardOutput } from './scorecard-output';

const NO_CALLS =
  'There are no calls yet. Each verdict of "rostrum debate" is scored once its horizon has passed.';

export function callsOutput(calls: readonly CallView[]): Output {
  if (calls.length === 0) return paragraph(NO_CALLS);
  const rows = calls.map((call) => [
    call.sessionId,
    isoDate(call.asOfMs),
    call.symbol,
    RECORD_NAMES[call.record].toLowerCase(),
    call.action,
    formatReturn(call.outcome?.change ?? null),
    statusOf(call),
    placeOfClose(call) ?? '',
    textOf(remarkOn(call)),
  ]);
  return table(
    ['session', 'as of', 'symbol', 'record', 'verdict', 'move', 'result', '80% range', ''],
    rows,
    [5],
  );
}

export function weightsOutput(learning: WeightsView): Output {
  const rows = learning.weights.map(({ base, weight, right, count, ...voter }) => [
    voterName(voter),
    formatWeight(base),
    formatWeight(weight),
    count > 0 ? `${right} of ${count}` : NO_FIGURE,
  ]);
  return [
    paragraph(describeWeightsState(learning)),
    table(['specialist', 'setting', 'weight', 'votes right'], rows, [1, 2, 3]),
    learning.kellyCaps && 'Half Kelly is the cap on one asset when it is lower.',
  ];
}

export function recordOutput(view: RecordView): Output {
  const { learning, calls } = view;
  if (calls.length === 0) return paragraph(NO_CALLS);
  const problems = describeProblems(calls).map(textOf);
  return [
    usedRecords(view).map((part) => [
      subheading(`${RECORD_NAMES[part.kind]}: ${describeWaiting(part)}`),
      paragraph(muted(RECORD_MEANINGS[part.kind])),
      scorecardOutput(part.scorecard),
    ]),
    learning.weights.some(({ count }) => count > 0) && ['', weightsOutput(learning)],
    problems.length > 0 && [
      subheading("Can't be scored yet"),
      list(problems),
      'Add a file with "rostrum record --prices FILE".',
    ],
    '',
    paragraph(muted('"rostrum record calls" lists every call.')),
  ];
}

/** What follows a verdict: how calls like it have done, what the debate was taught, and where its outcome stands. */
export async function contextOutput(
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
