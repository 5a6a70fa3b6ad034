import { foldStored, isOnOneAsset } from '../../../shared/debate/any-session';
import { modelNames } from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import type { AssetClass } from '../../../shared/market';
import type { RecordKind } from '../../../shared/record/call';
import { DAY_MS } from '../../../shared/time';
import type { Foundation } from '../foundation';
import type { CallStore } from './call-store';
import { priceSourceOf } from './price-source';
import { callOf } from './scoring/call-of';

/** Asking again until the answer pleases must not change the record, so rounds and other options play no part. */
function questionOf(session: Session): string {
  const { symbol, format, dossier, terms } = session;
  return JSON.stringify([
    symbol,
    format,
    dossier.timeframe,
    dossier.bars.last,
    terms.horizonDays,
    modelsOf(session),
  ]);
}

/** Enters a finished session's verdict in the record, or notes why it has no place there. */
export function enrol(parts: Foundation, calls: CallStore, sessionId: string): void {
  const { log, database } = parts;
  if (log.isImported(sessionId))
    return calls.exclude(sessionId, 'An imported session is never scored, since a file can claim any date.');
  const session = foldStored(sessionId, log.events(sessionId));
  if (!isOnOneAsset(session)) return calls.exclude(sessionId, 'A harvest plan is not a call on a price.');
  const exclusion = exclusionOf(session);
  if (exclusion) return calls.exclude(sessionId, exclusion);
  const daily = parts.log.candles(sessionId, 'daily');
  const call = callOf(session, daily);
  if (!call) return;
  const firstEventAt = database.prepare<[string], number>('SELECT MIN(at) FROM events WHERE session_id = ?');
  const { record, madeAtMs } = placeInRecord(session, {
    startedAtMs: firstEventAt.pluck().get(sessionId) ?? Infinity,
    decidedAtMs: Date.parse(log.lastEventAt(sessionId)),
  });
  const entry = { sessionId, record, question: questionOf(session), call: { ...call, madeAtMs } };
  calls.add(entry, priceSourceOf(parts, session, daily));
}

const [FRIDAY, SATURDAY] = [5, 6];

/** Why a session is in no record, if it is not. */
export function exclusionOf({ dossier, terms }: Session): string | null {
  if (dossier.origin.kind === 'sample') return 'A debate on the sample is never scored.';
  if (terms.hypothetical) return 'A what-if is never scored.';
  return terms.startedBy === 'backtest' ? "A backtest's decision counts only in its backtest." : null;
}

/** A day after the as-of time, not counting a stock's weekend. */
function freshUntil(asOfMs: number, assetClass: AssetClass): number {
  const weekday = assetClass === 'stock' ? new Date(asOfMs).getUTCDay() : null;
  if (weekday === FRIDAY) return asOfMs + 3 * DAY_MS;
  return weekday === SATURDAY ? asOfMs + 2 * DAY_MS : asOfMs + DAY_MS;
}

/** Every model that had a part in the verdict. */
export function modelsOf({ rounds, jury, terms }: Session): string[] {
  const spoke = [...rounds.flatMap(({ statements }) => statements), ...jury].flatMap(
    ({ model }) => model ?? [],
  );
  return [...new Set([...spoke, ...modelNames(terms.seating)])].sort();
}

/**
 * A debate on current prices is forward, and is scored only on what happened after its verdict was given, however
 * long that took. So no choice of as-of time, file or moment to resume lets a forward call see its outcome.
 */
export function placeInRecord(
  session: Session,
  { startedAtMs, decidedAtMs }: { startedAtMs: number; decidedAtMs: number },
): { record: RecordKind; madeAtMs: number } {
  const asOfMs = Date.parse(session.asOf);
  if (startedAtMs <= freshUntil(asOfMs, session.dossier.instrument.assetClass)) {
    return { record: 'forward', madeAtMs: Math.max(asOfMs, decidedAtMs) };
  }
  return { record: modelsOf(session).length > 0 ? 'model-replay' : 'rules-replay', madeAtMs: asOfMs };
}
