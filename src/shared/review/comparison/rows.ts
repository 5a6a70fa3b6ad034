import { seatName } from '../../debate/seats';
import { standingAt, describeStance, type StanceHistory } from '../analysis/stances';

/** One thing as each of two sessions has it. Null: that session has no such thing. */
export interface Row {
  name: string;
  a: string | null;
  b: string | null;
}

export type Pair<Value> = readonly [Value, Value];
export type Described = ReadonlyMap<string, string>;

export const both = <Value, Result>([a, b]: Pair<Value>, read: (value: Value) => Result): Pair<Result> => [
  read(a),
  read(b),
];

export const keysOf = <Key>([a, b]: Pair<ReadonlyMap<Key, unknown>>): Key[] => [
  ...new Set([...a.keys(), ...b.keys()]),
];

export const rowsOf = (pair: Pair<Described>): Row[] =>
  keysOf(pair).map((name) => ({ name, a: pair[0].get(name) ?? null, b: pair[1].get(name) ?? null }));

export const differs = ({ a, b }: Row): boolean => a !== b;

/** Leaves out what has no value. */
export const described = (entries: Record<string, string | null | undefined | false>): Described =>
  new Map(Object.entries(entries).flatMap(([name, text]) => (text ? [[name, text] as const] : [])));

/** `change` is `seat` when only one session has the seat, and `confidence` when nothing else differs. */
type VoteRow = Row & { change: 'vote' | 'confidence' | 'seat' };

export interface VoteComparison {
  /** Different votes come first. */
  differing: VoteRow[];
  same: number;
}

/** By seat's name: its last word, with and without its confidence. */
export type LastWords = Map<string, { vote: string; text: string }>;

export function lastWordsOf(courses: readonly StanceHistory[] = []): LastWords {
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
  confidence: 'conviction only',
  seat: 'in one only',
};
