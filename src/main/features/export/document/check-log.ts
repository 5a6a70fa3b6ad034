import {
  applyAny,
  foldStored,
  isStart,
  type AnySession,
  type StoredEvent,
} from '../../../../shared/debate/any-session';
import { LIFECYCLE_EVENTS } from '../../../../shared/debate/events';
import type { Candle } from '../../../../shared/market';
import { hasRepeats } from '../../../debate/format';
import { formatOf } from '../../../debate/formats';
import type { SessionDocument } from './document';

type EventType = StoredEvent['type'];

const OF_ANY_FORMAT: EventType[] = LIFECYCLE_EVENTS.map(({ shape }) => shape.type.value);
const CLOSINGS: EventType[] = ['judged', 'tallied', 'counted', 'reviewed'];

function isInTurn(event: StoredEvent, session: AnySession, wasResumed: boolean): boolean {
  if (isStart(event)) return false;
  // A backtest totals a debate's cost after the verdict, since its plain call comes last.
  if (session.status === 'done') return event.type === 'usage';
  if (session.status !== 'running') return OF_ANY_FORMAT.includes(event.type);
  // Researchers have rounds of their own.
  if (!('round' in event) || event.type === 'looked-up') return true;
  const mayOpen = !CLOSINGS.includes(event.type);
  const { length } = session.rounds;
  // Resuming takes the failed turns of earlier rounds again.
  return event.round <= length + Number(mayOpen) && (wasResumed || event.round >= length);
}

function sessionFault(session: AnySession, candles: readonly Candle[]): string | null {
  const turns = session.rounds.flatMap(({ number, statements }) =>
    statements.map((said) => JSON.stringify([number, said.agent, 'symbol' in said && said.symbol])),
  );
  return hasRepeats(turns) ? 'a seat speaks twice in one round' : formatOf(session).faultIn(session, candles);
}

const ascends = (candles: readonly Candle[]): boolean =>
  candles.every(({ time }, index) => time > (candles[index - 1]?.time ?? -Infinity));

/** Why the events are not the log of one session; null if they are. */
export function logFault({ id, events, followUps, candles, dailyCandles }: SessionDocument): string | null {
  const [first, ...rest] = events;
  if (!first || !isStart(first.event)) return 'its events do not begin with the start of a debate';
  const misplaced = events.findIndex(
    ({ seq, at }, index) => seq !== index || at < (events[index - 1]?.at ?? at),
  );
  if (misplaced >= 0) return `event ${misplaced} is missing or out of order`;
  if (!ascends(candles) || !ascends(dailyCandles ?? [])) return 'its candles are out of order';

  const opened = foldStored(id, [first.event]);
  if (opened.format === 'imported')
    return rest.length + followUps.length > 0 ? 'it has events after an audit file' : null;
  let [session, wasResumed] = [opened, false];
  for (const { seq, event } of rest) {
    if (!OF_ANY_FORMAT.includes(event.type) && !formatOf(session).owns(event))
      return `event ${seq} (${event.type}) is of another format than ${session.format}`;
    if (event.type === 'audit-imported' || !isInTurn(event, session, wasResumed))
      return `event ${seq} (${event.type}) is out of order`;
    wasResumed ||= event.type === 'resumed';
    session = applyAny(session, event);
  }
  return sessionFault(session, candles);
}
