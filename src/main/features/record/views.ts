import type { Session } from '../../../shared/debate/session';
import { RECORD_KINDS, horizonEnd, type RecordKind, type ScoredCall } from '../../../shared/record/call';
import { DEFAULT_COSTS } from '../../../shared/record/costs';
import type { RecordSettings } from '../../../shared/record/settings';
import type { AlikeCalls, CallView, RecordPart, RightBasis } from '../../../shared/record/views';
import { mean } from '../../analysis/statistics';
import { rightBasis } from '../../debate/odds/right';
import type { StoredCall } from './call-store';
import { Learner } from './learning/learner';
import { hitRateOf } from './statistics/hit-rates';
import { scorecardOf } from './statistics/scorecard';

const scoredOf = (stored: readonly StoredCall[]): ScoredCall[] =>
  stored.flatMap(({ call, outcome }) => (outcome ? [{ ...call, outcome }] : []));

export function callView(stored: StoredCall): CallView {
  const { call, sessionId, hasSession, record, result, outcome, problem, parts, repeatOf } = stored;
  const { symbol, format, asOfMs, horizonDays, regime, action, confidence } = call;
  const made = { symbol, format, asOfMs, horizonDays, regime, action, confidence };
  const scoring = { dueAtMs: horizonEnd(call), result, outcome, problem, ...(parts && { parts }) };
  return { sessionId, hasSession, record, ...made, range: call.odds?.range ?? null, ...scoring, repeatOf };
}

/** Newest first. Those that wait are all listed, since the user may have to add their prices. */
export function listedCalls(stored: readonly StoredCall[], mostScored: number): CallView[] {
  const listed = { forward: 0, 'rules-replay': 0, 'model-replay': 0 };
  return stored
    .toReversed()
    .sort((a, b) => b.call.asOfMs - a.call.asOfMs)
    .filter(({ record, result }) => result === null || ++listed[record] <= mostScored)
    .map(callView);
}

export function recordParts(stored: readonly StoredCall[], nowMs: number): RecordPart[] {
  return RECORD_KINDS.map((kind) => {
    const own = stored.filter(({ record, repeatOf }) => record === kind && repeatOf === null);
    const waiting = own.filter(({ outcome }) => outcome === null);
    const pending = waiting.filter(({ call }) => horizonEnd(call) > nowMs).length;
    return {
      kind,
      scorecard: scorecardOf(scoredOf(own), DEFAULT_COSTS),
      pending,
      unscored: waiting.length - pending,
    };
  });
}

export function learnerOf(
  known: readonly StoredCall[],
  { frozenAtMs, resetAtMs, kellyCaps }: RecordSettings,
): Learner {
  const learner = new Learner(DEFAULT_COSTS, { kellyCaps });
  for (const { call, outcome, scoredAtMs } of known) {
    if (!outcome || scoredAtMs === null) continue;
    const movesWeights = scoredAtMs > (resetAtMs ?? -Infinity) && scoredAtMs <= (frozenAtMs ?? Infinity);
    learner.add({ ...call, outcome }, { movesWeights });
  }
  return learner;
}

export function alikeCalls(record: RecordKind, alike: readonly StoredCall[]): AlikeCalls[] {
  const calls = scoredOf(alike);
  if (calls.length === 0) return [];
  const meanChange = mean(calls.map(({ outcome }) => outcome.change));
  return [{ record, count: calls.length, hitRate: hitRateOf(calls, DEFAULT_COSTS), meanChange }];
}

/** Null too if today's parameters no longer come to the chance that the verdict gave. */
export function basisOf({ verdict, dossier, terms }: Session): RightBasis | null {
  const stated = verdict?.odds?.right ?? null;
  if (!verdict || verdict.action === 'HOLD' || stated === null || !dossier.forecast) return null;
  const basis = rightBasis(verdict.action, dossier.forecast, dossier, terms);
  return Math.abs(basis.chance - stated) < 0.001 ? basis : null;
}
