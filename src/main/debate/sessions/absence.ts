import { badInput, type RostrumError } from '../../../shared/errors';
import { BIN_DAYS } from '../../../shared/library/views';
import { DAY_MS, isoDate } from '../../../shared/time';
import { aside, say } from '../../../shared/message';
import type { Database } from '../../store/database';

/** Says why a session can't be opened: it is in the bin, it is gone for good, or it never was. */
export function absenceOf(database: Database, id: string): RostrumError {
  const timeOf = (sql: string): number | undefined => database.prepare<[string], number>(sql).pluck().get(id);
  const deletedAt = timeOf('SELECT deleted_at FROM sessions WHERE id = ? AND deleted_at IS NOT NULL');
  if (deletedAt !== undefined) {
    return badInput(
      `Session ${id} was deleted on ${isoDate(deletedAt)}. Until ${isoDate(deletedAt + BIN_DAYS * DAY_MS)} you can restore it from the bin, under Sessions.`,
    );
  }
  const erasedAt = timeOf('SELECT at FROM erased_sessions WHERE id = ?');
  return badInput(
    erasedAt === undefined
      ? say`There is no session "${id}".${aside(' "rostrum sessions list" shows the ids.', { inWindow: '' })}`
      : `Session ${id} was deleted for good on ${isoDate(erasedAt)}. Only an earlier backup still has it.`,
  );
}
