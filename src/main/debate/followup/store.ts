import { followUpSchema, type FollowUp } from '../../../shared/followup/follow-up';
import type { Database } from '../../store/database';
import { queueForSearch } from '../sessions/queries';

/** Oldest first. */
export function readFollowUps(database: Database, sessionId: string): FollowUp[] {
  return database
    .prepare<[string], string>('SELECT json FROM follow_ups WHERE session_id = ? ORDER BY number')
    .pluck()
    .all(sessionId)
    .map((json) => followUpSchema.parse(JSON.parse(json)));
}

/** The session must be stored. Its follow-ups are erased with it. */
export function addFollowUp(database: Database, sessionId: string, followUp: FollowUp): void {
  database
    .prepare('INSERT INTO follow_ups (session_id, json) VALUES (?, ?)')
    .run(sessionId, JSON.stringify(followUpSchema.parse(followUp)));
  queueForSearch(database, sessionId);
}
