import { SESSIONS } from './001-sessions';

/** Append only: a released migration is never edited. */
export const MIGRATIONS: readonly string[] = [SESSIONS];
