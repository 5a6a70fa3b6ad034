import { SESSIONS } from './001-sessions';
import { MODELS } from './002-models';

/** Append only: a released migration is never edited. */
export const MIGRATIONS: readonly string[] = [SESSIONS, MODELS];
