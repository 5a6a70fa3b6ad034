import { foldStored, isOnOneAsset } from '../../../shared/debate/any-session';
import type { Session } from '../../../shared/debate/session';
import { callOf } from '../../record/scoring/call-of';
import { exclusionOf, modelsOf, placeInRecord } from '../../record/scoring/record-kind';
import type { Foundation } from '../foundation';
import type { CallStore } from './call-store';
import { priceSourceOf } from './price-source';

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
