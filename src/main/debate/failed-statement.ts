import { partsOf, say, textOf } from '../../shared/message';
import type { Parts } from '../../shared/message-parts';
import type { FaultKind } from '../../shared/models';
import type { Failure } from '../../shared/debate/events';
import type { Turn } from './format';

/** The fields by which the log says why a turn failed. */
interface FailedTurn {
  reason: string;
  fault: FaultKind | null;
  parts?: Parts | undefined;
}

/** `stands` names what counts in the turn's place, if anything does. */
export function whyFailed({ message, fault, parts }: Failure, stands: string | null = null): FailedTurn {
  const reason = say`${stands === null ? '' : `Its ${stands} stands. `}${parts ?? message}`;
  return { reason: textOf(reason), fault, parts: partsOf(reason) };
}

/** Ends the debate for a turn that it can't do without. */
export function failedFor({ reason, fault, parts }: FailedTurn): { type: 'failed'; failure: Failure } {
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
