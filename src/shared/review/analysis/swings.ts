import type { StoredSession } from '../../debate/any-session';
import { reviewOf } from '../kinds';
import { isHeld, type Courses, type Cause, type Swing } from './stances';

/** A point and the minds that it changed. `cause` is null for changes that the log ties to no point. */
export interface SwingFactor {
  symbol: string | null;
  cause: Cause | null;
  swings: Swing[];
}

/** The points that changed the most minds come first, and changes with no recorded cause last. */
export function swingFactorsOf(session: StoredSession, { rounds, courses }: Courses): SwingFactor[] {
  const factors = new Map<string, SwingFactor>();
  for (const [index, { number: round }] of rounds.entries()) {
    for (const course of courses) {
      const { symbol, agent, stances } = course;
      const [before, now] = [stances.slice(0, index).findLast(isHeld), stances[index]];
      if (!isHeld(now)) continue;
      const hasMoved = before !== undefined && before.position !== now.position;
      for (const { cause, kind, said } of reviewOf(session).explain(session, course, index, hasMoved)) {
        const key = JSON.stringify([symbol, cause]);
        const factor = factors.get(key) ?? { symbol, cause, swings: [] };
        factor.swings.push({ kind, agent, round, from: before?.stance ?? null, to: now.stance, said });
        factors.set(key, factor);
      }
    }
  }
  const minds = ({ cause, swings }: SwingFactor): number =>
    cause ? new Set(swings.map(({ agent }) => agent)).size : 0;
  return [...factors.values()].sort((a, b) => minds(b) - minds(a));
}
