import { signed } from '../../figures';
import { DECISION_NAMES } from '../../harvest/wording';
import type { HarvestDecision } from '../../portfolio/harvest-book';
import { hasSpoken, hasVoted, VOTE_SIGNS, type Statement } from '../../debate/statement';

export interface Held {
  status: 'spoke';
  /** `BUY`, `Keep` or `size +60`. */
  stance: string;
  /** A side's signed size; 1, 0 or -1 for BUY, HOLD or SELL; 1 to harvest and 0 to keep. */
  position: number;
  /** From 0 to 1, in every format. */
  confidence: number;
}

/** `absent`: it did not speak in that round. `unclear`: an audit file gives it several different statements. */
export interface Gap {
  status: 'abstained' | 'failed' | 'absent' | 'unclear';
  stance: null;
  position: null;
  confidence: null;
  /** Set when its call failed, and its earlier stance counts in this round. */
  stands?: true;
}

export type Stance = Held | Gap;

/** One seat on one symbol, with a stance for each round. `symbol` is null where an audit file names none. */
export interface StanceHistory {
  symbol: string | null;
  agent: string;
  stances: Stance[];
}

/** The rounds of any format, in one shape. */
export interface StanceHistories {
  /** `complete` is false for a round that broke off before it was counted. */
  rounds: { number: number; complete: boolean }[];
  courses: StanceHistory[];
}

interface Said {
  symbol: string | null;
  agent: string;
  stance: Stance;
  /** The round was counted without the seat. */
  isOut?: boolean;
}

export const gap = (status: Gap['status']): Gap => ({
  status,
  stance: null,
  position: null,
  confidence: null,
});

export const isHeld = (stance: Stance | undefined): stance is Held => stance?.status === 'spoke';

export function stanceOf(statement: Statement): Stance {
  if (hasSpoken(statement)) {
    const { position, confidence } = statement;
    return { status: 'spoke', stance: `size ${signed(String(position))}`, position, confidence };
  }
  if (!hasVoted(statement)) return gap(statement.status);
  const { vote, confidence } = statement;
  return { status: 'spoke', stance: vote, position: VOTE_SIGNS[vote], confidence };
}

export const decided = (vote: HarvestDecision, confidence: number): Held => ({
  status: 'spoke',
  stance: DECISION_NAMES[vote],
  position: vote === 'KEEP' ? 0 : 1,
  confidence: confidence / 100,
});

/** Turns what was said in each round into each seat's course. */
export function coursesFrom(
  rounds: (StanceHistories['rounds'][number] & { said: Said[] })[],
): StanceHistories {
  const courses = new Map<string, StanceHistory>();
  for (const [index, { said }] of rounds.entries()) {
    for (const { symbol, agent, stance, isOut } of said) {
      const key = JSON.stringify([symbol, agent]);
      const course = courses.get(key) ?? { symbol, agent, stances: rounds.map(() => gap('absent')) };
      const other = course.stances[index];
      const clashes = other?.status !== 'absent' && JSON.stringify(other) !== JSON.stringify(stance);
      const stands = stance.status === 'failed' && !isOut && course.stances.some(isHeld);
      course.stances[index] = clashes ? gap('unclear') : stands ? { ...stance, stands } : stance;
      courses.set(key, course);
    }
  }
  return {
    rounds: rounds.map(({ number, complete }) => ({ number, complete })),
    courses: [...courses.values()],
  };
}

/** Where a seat stands after a round: a stance holds while the seat is not asked again, or can't be heard. */
export function standingAt({ stances }: StanceHistory, index: number): Stance {
  const counts = (stance: Stance): boolean =>
    isHeld(stance) || (stance.status !== 'absent' && !stance.stands);
  return stances.slice(0, index + 1).findLast(counts) ?? gap('absent');
}

/** `id` is null in a harvest debate, whose points have none. `text` carries the figure check's corrections. */
export interface Cause {
  agent: string;
  id: string | null;
  text: string;
}

export interface Swing {
  /** A side concedes a point; any other seat changes its vote. */
  kind: 'vote' | 'concession';
  agent: string;
  round: number;
  /** Null when it had not spoken before. */
  from: string | null;
  to: string;
  /** The seat's own words on it, where it gave any. */
  said: string | null;
}

const GAPS: Record<Gap['status'], string> = {
  abstained: 'abstained',
  failed: 'failed',
  absent: 'did not speak',
  unclear: 'several statements',
};

export const UNNAMED_POSITION = 'No position named';

/** `BUY, 0.80`, or why there is a gap. */
export const describeStance = (stance: Stance): string =>
  stance.status === 'spoke'
    ? `${stance.stance}, ${stance.confidence.toFixed(2)}`
    : `${GAPS[stance.status]}${stance.stands ? '; earlier vote stands' : ''}`;
