import type { Session } from '../../../shared/debate/session';
import type { Call, RecordKind } from '../../../shared/record/call';
import { MOST_EARLIER_CALLS } from '../../../shared/record/views';
import { callKindOf, type CallKind } from '../../debate/odds/call-kind';
import type { CallStore, StoredCall } from './call-store';
import { LESSONS } from './learning/learner';

// The calls that count and whose outcome was known at a time. Each query is spelt as its partial index is.

const KNOWN = 'result IS NOT NULL AND repeat_of IS NULL AND due_at <= @timeMs';
const OF_KIND = `${KNOWN} AND call_json ->> 'format' = @format AND record = @record`;
const LATEST = `due_at DESC, number DESC LIMIT ${MOST_EARLIER_CALLS}`;

/** A model that replays the past may remember it, so that record never teaches. Nor does one question teach twice. */
const TEACHES = `${KNOWN} AND record != 'model-replay' AND NOT EXISTS (
  SELECT 1 FROM calls AS earlier INDEXED BY calls_by_question
  WHERE question = calls.question AND number < calls.number AND ${KNOWN} AND record != 'model-replay')`;

/** The latest with the call's format, action and regime, oldest first. */
export function callsLike(calls: CallStore, record: RecordKind, call: Call): StoredCall[] {
  const { format, action, regime, asOfMs: timeMs } = call;
  const where = `${OF_KIND} AND call_json ->> 'action' = @action AND call_json ->> 'regime' IS @regime`;
  return calls.select(where, { record, format, action, regime, timeMs }, LATEST).reverse();
}

/** The latest verdicts to buy or sell that move the chance of being right. The learner sorts them by horizon. */
function callsOfKind(calls: CallStore, kind: CallKind, timeMs: number): StoredCall[] {
  const alike = ['format', 'assetClass', 'preset', 'models'].map((key) => `call_json ->> '${key}' = @${key}`);
  const where = `${TEACHES} AND result != 'hold' AND record = @record AND ${alike.join(' AND ')}`;
  return ['forward', 'rules-replay'].flatMap((record) =>
    calls.select(where, { ...kind, record, timeMs }, LATEST),
  );
}

/** Those that move the weights and the Kelly size. */
export function warRoomCalls(calls: CallStore, timeMs: number): StoredCall[] {
  return calls.select(`${TEACHES} AND call_json ->> 'format' = 'war-room'`, { timeMs });
}

/** All that a debate can learn from. A war room's weights need every earlier one, which includes those of its kind. */
export function callsThatTeach(
  calls: CallStore,
  { symbol, format, asOf, terms, dossier }: Session,
): StoredCall[] {
  const timeMs = Date.parse(asOf);
  const newest = `due_at DESC, call_json ->> 'asOfMs' DESC, number LIMIT ${LESSONS}`;
  const lessons = calls.select(`${TEACHES} AND symbol = @symbol`, { symbol, timeMs }, newest);
  const others =
    format === 'war-room'
      ? warRoomCalls(calls, timeMs)
      : callsOfKind(calls, callKindOf(terms, dossier.instrument.assetClass), timeMs);
  const ids = new Set(others.map(({ sessionId }) => sessionId));
  return [...others, ...lessons.filter(({ sessionId }) => !ids.has(sessionId))];
}
