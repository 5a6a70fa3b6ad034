import type { SessionEvent } from '../../shared/events';
import type { ModelChoice } from '../../shared/models';
import { applyEvent, type Session } from '../../shared/session';
import { ModelFault } from '../models/models';
import type { Turn } from './format';
import { FORMATS } from './formats';

export interface Floor {
  /** Stores the event. It is shown only after that. */
  record(event: SessionEvent): void;
  ask(turn: Turn, choice: ModelChoice): Promise<SessionEvent>;
  signal: AbortSignal;
}

/** Runs a debate from wherever its log stands to its verdict or failure. Rejects when the signal aborts. */
export async function runDebate(from: Session, floor: Floor): Promise<void> {
  let session = from;
  const record = (event: SessionEvent): void => {
    floor.record(event);
    session = applyEvent(session, event);
  };
  const take = async (turn: Turn): Promise<void> => {
    const choice = session.terms.seating[turn.seat];
    if (!choice) return record(turn.byRules());
    try {
      record(await floor.ask(turn, choice));
    } catch (error) {
      if (!(error instanceof ModelFault) || floor.signal.aborted) throw error;
      record(turn.failed(choice, { message: error.message, fault: error.fault }));
    }
  };

  while (session.status === 'running') {
    floor.signal.throwIfAborted();
    const step = FORMATS[session.format].next(session);
    if ('event' in step) {
      record(step.event);
      continue;
    }
    // Calls in flight are being paid for, so each is allowed to finish whatever happens to the others.
    const outcomes = await Promise.allSettled(step.turns.map(take));
    const broken = outcomes.find((outcome) => outcome.status === 'rejected');
    if (broken) throw broken.reason;
  }
}

/** The same debate with a rule agent in every seat: at once, and with nothing stored. */
export function debateByRules(from: Session): Session {
  let session = from;
  while (session.status === 'running') {
    const step = FORMATS[session.format].next(session);
    const events = 'event' in step ? [step.event] : step.turns.map((turn) => turn.byRules());
    session = events.reduce(applyEvent, session);
  }
  return session;
}
