import type { Silence } from '../../shared/debate/statement';
import { partsOf, say, textOf, type Message } from '../../shared/message';
import type { Failure } from '../../shared/debate/events';
import type { Turn } from './format';

/** A seat that has nothing to go on abstains, and no model is asked. */
export function abstained(why: Message): Silence & { model: null; status: 'abstained' } {
  return { model: null, status: 'abstained', reason: textOf(why), fault: null, parts: partsOf(why) };
}

/** `stands` names what counts in the turn's place, if anything does. */
export function whyFailed({ message, fault, parts }: Failure, stands: string | null = null): Silence {
  const reason = say`${stands === null ? '' : `Its ${stands} stands. `}${parts ?? message}`;
  return { reason: textOf(reason), fault, parts: partsOf(reason) };
}

/** Ends the debate for a turn that it can't do without. */
export function failedFor({ reason, fault, parts }: Silence): { type: 'failed'; failure: Failure } {
  return { type: 'failed', failure: { message: reason, fault, parts } };
}

/** What is logged for a seat whose model call failed. */
export function failedStatement(seat: string, round: number, stands: string | null): Turn['failed'] {
  return ({ model }, failure) => ({
    type: 'statement',
    round,
    statement: { agent: seat, model, status: 'failed', points: [], ...whyFailed(failure, stands) },
  });
}
