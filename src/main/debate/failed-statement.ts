import type { Turn } from './format';

/** What stands in a round for a seat whose model call failed. */
export function failedStatement(seat: string, round: number): Turn['failed'] {
  return ({ model }, { message, fault }) => ({
    type: 'statement',
    round,
    statement: { agent: seat, model, status: 'failed', points: [], reason: message, fault },
  });
}
