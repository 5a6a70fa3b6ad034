import type { Turn } from './format';

/** A failed turn's reason, which every transcript shows. `stands` names what counts in its place, if anything does. */
export function reasonWith(stands: string | null, message: string): string {
  return stands === null ? message : `Its ${stands} stands. ${message}`;
}

/** What is logged for a seat whose model call failed. */
export function failedStatement(seat: string, round: number, stands: string | null): Turn['failed'] {
  return ({ model }, { message, fault }) => ({
    type: 'statement',
    round,
    statement: {
      agent: seat,
      model,
      status: 'failed',
      points: [],
      reason: reasonWith(stands, message),
      fault,
    },
  });
}
