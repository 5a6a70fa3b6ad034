import type { StoredSession } from '../../debate/any-session';
import { reviewOf } from '../kinds';
import {
  answersConceding,
  convergenceOf,
  spreadAt,
  votesAgreeing,
  type Agreement,
  type Convergence,
  type Spread,
} from './measures';
import { isHeld, type Cause, type StanceHistory, type StanceHistories, type Swing } from './stances';

/** A point and the minds that it changed. `cause` is null for changes that the log ties to no point. */
export interface SwingFactor {
  symbol: string | null;
  cause: Cause | null;
  swings: Swing[];
}

/** The points that changed the most minds come first, and changes with no recorded cause last. */
function swingFactorsOf(session: StoredSession, { rounds, courses }: StanceHistories): SwingFactor[] {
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

interface RoundMeasures {
  number: number;
  /** False for a round that broke off. It has no measures. */
  complete: boolean;
  agreement: Agreement | null;
  spread: Spread | null;
}

/** The measures are defined in docs/sessions.md. Null always means that there is nothing to measure. */
export interface Analysis {
  id: string;
  format: StoredSession['format'];
  rounds: RoundMeasures[];
  seats: StanceHistory[];
  convergence: Convergence | null;
  swingFactors: SwingFactor[];
}

/** Works on a session as it stood at any point. */
export function analyse(session: StoredSession): Analysis {
  const { id, format } = session;
  const all = reviewOf(session).courses(session);
  const agreementAt = (index: number): Agreement | null => {
    const sides = session.format === 'bull-bear' && session.rounds[index];
    return sides ? answersConceding(sides) : votesAgreeing(all.courses, index);
  };
  return {
    id,
    format,
    rounds: all.rounds.map(({ number, complete }, index) => ({
      number,
      complete,
      agreement: complete ? agreementAt(index) : null,
      spread: complete ? spreadAt(all.courses, index, format) : null,
    })),
    seats: all.courses,
    convergence: convergenceOf(all, format),
    swingFactors: swingFactorsOf(session, all),
  };
}
