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
import type { Course } from './stances';
import { swingFactorsOf, type SwingFactor } from './swings';

export interface RoundMeasures {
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
  seats: Course[];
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
