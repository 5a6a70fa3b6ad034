import {
  applyAny,
  foldStored,
  isOnOneAsset,
  type AnySession,
  type StoredEvent,
} from '../../../shared/debate/any-session';
import { HARVEST_EVENTS } from '../../../shared/harvest/events';
import { LIFECYCLE_EVENTS } from '../../../shared/debate/events';
import type { Candle } from '../../../shared/market';
import { hasSpoken, hasVoted } from '../../../shared/debate/statement';
import type { SessionDocument } from './document';

type EventType = StoredEvent['type'];

const typesOf = (schemas: readonly { shape: { type: { value: string } } }[]): string[] =>
  schemas.map(({ shape }) => shape.type.value);

const STARTS: EventType[] = ['started', 'harvest-started', 'audit-imported'];
const [OF_ANY_FORMAT, OF_HARVEST] = [typesOf(LIFECYCLE_EVENTS), typesOf(HARVEST_EVENTS)];
const CLOSINGS: EventType[] = ['judged', 'tallied', 'counted', 'reviewed'];
const FOREIGN: Record<string, EventType[]> = {
  'bull-bear': ['tallied', 'chaired'],
  'war-room': ['briefed', 'judged', 'ballot'],
};

function belongs(event: StoredEvent, { format }: AnySession): boolean {
  if (OF_ANY_FORMAT.includes(event.type)) return true;
  if (OF_HARVEST.includes(event.type) !== (format === 'harvest')) return false;
  if (event.type === 'statement') return !(format === 'war-room' ? hasSpoken : hasVoted)(event.statement);
  if (event.type === 'verdict')
    return (format === 'war-room' ? event.verdict.synthesis : event.verdict.panel) === undefined;
  return !FOREIGN[format]?.includes(event.type);
}

function isInTurn(event: StoredEvent, session: AnySession, wasResumed: boolean): boolean {
  if (STARTS.includes(event.type)) return false;
  // A backtest totals a debate's cost after the verdict, since its plain call comes last.
  if (session.status === 'done') return event.type === 'usage';
  if (session.status !== 'running') return OF_ANY_FORMAT.includes(event.type);
  if (!('round' in event)) return true;
  const mayOpen = !CLOSINGS.includes(event.type);
  const { length } = session.rounds;
  // Resuming takes the failed turns of earlier rounds again.
  return event.round <= length + Number(mayOpen) && (wasResumed || event.round >= length);
}

const repeats = (names: readonly string[]): boolean => new Set(names).size < names.length;

function sessionFault(session: AnySession, candles: readonly Candle[]): string | null {
  const turns = session.rounds.flatMap(({ number, statements }) =>
    statements.map((said) => JSON.stringify([number, said.agent, 'symbol' in said && said.symbol])),
  );
  if (repeats(turns)) return 'a seat speaks twice in one round';
  if (isOnOneAsset(session)) {
    if (repeats(session.jury.map(({ agent }) => agent))) return 'a juror votes twice';
    if (repeats(session.dossier.facts.map(({ id }) => id))) return 'two facts have one id';
    if (candles.length === 0) return 'it has no candles';
    // A what-if moves the price on a bar that has not happened.
    if (session.terms.hypothetical) return null;
    const asOfMs = Date.parse(session.asOf);
    return candles.some(({ closedAt }) => closedAt > asOfMs)
      ? 'it has candles from after its as-of time'
      : null;
  }
  const symbols = session.dossiers.map(({ symbol }) => symbol);
  const booked = new Set(session.book.positions.map(({ symbol }) => symbol));
  const named = [...session.rounds.flatMap(({ statements }) => statements), ...session.dossiers];
  const agree = !repeats(symbols) && named.every(({ symbol }) => booked.has(symbol));
  return agree ? null : 'its positions, facts and votes do not match';
}

const ascends = (candles: readonly Candle[]): boolean =>
  candles.every(({ time }, index) => time > (candles[index - 1]?.time ?? -Infinity));

/** Why the events are not the log of one session; null if they are. */
export function logFault({ id, events, followUps, candles, dailyCandles }: SessionDocument): string | null {
  const [first, ...rest] = events;
  if (!first || !STARTS.includes(first.event.type))
    return 'its events do not begin with the start of a debate';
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
    if (!belongs(event, session))
      return `event ${seq} (${event.type}) is of another format than ${session.format}`;
    if (event.type === 'audit-imported' || !isInTurn(event, session, wasResumed))
      return `event ${seq} (${event.type}) is out of order`;
    wasResumed ||= event.type === 'resumed';
    session = applyAny(session, event);
  }
  return sessionFault(session, candles);
}
