import { seatName } from '../../debate/seats';
import { standingAt, describeStance, type Course } from '../analysis/stances';
import { both, differs, rowsOf, type Pair, type Row } from './rows';

/** `change` is `seat` when only one session has the seat, and `confidence` when nothing else differs. */
export type VoteRow = Row & { change: 'vote' | 'confidence' | 'seat' };

export interface VoteComparison {
  /** Different votes come first. */
  differing: VoteRow[];
  same: number;
}

/** By seat's name: its last word, with and without its confidence. */
export type LastWords = Map<string, { vote: string; text: string }>;

export function lastWordsOf(courses: readonly Course[] = []): LastWords {
  const words: LastWords = new Map();
  for (const course of courses) {
    const stance = standingAt(course, course.stances.length - 1);
    words.set(seatName(course.agent), { vote: stance.stance ?? stance.status, text: describeStance(stance) });
  }
  return words;
}

export function compareVotes(words: Pair<LastWords>): VoteComparison {
  const rows = rowsOf(both(words, (side) => new Map([...side].map(([name, { text }]) => [name, text]))));
  const differing = rows.filter(differs).map((row): VoteRow => {
    const [a, b] = both(words, (side) => side.get(row.name)?.vote);
    return { ...row, change: !a || !b ? 'seat' : a === b ? 'confidence' : 'vote' };
  });
  const order = ['vote', 'confidence', 'seat'];
  differing.sort((one, other) => order.indexOf(one.change) - order.indexOf(other.change));
  return { differing, same: rows.length - differing.length };
}

export const VOTE_CHANGES: Record<VoteRow['change'], string> = {
  vote: 'position',
  confidence: 'confidence only',
  seat: 'in one only',
};
