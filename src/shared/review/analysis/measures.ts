import type { StoredSession } from '../../debate/any-session';
import type { Round } from '../../debate/session';
import { hasSpoken } from '../../debate/statement';
import { isHeld, standingAt, type StanceHistory, type StanceHistories, type Held } from './stances';

type Format = StoredSession['format'];

/** `agreeing` of `of` votes, or between a bull and a bear, of answers. */
export interface Agreement {
  rate: number;
  agreeing: number;
  of: number;
}

/** The mean distance between two seats. */
export interface Spread {
  position: number;
  confidence: number;
}

export interface Convergence {
  fromRound: number;
  toRound: number;
  from: Spread;
  to: Spread;
  /** `from` less `to`: positive when the seats came closer. */
  closed: Spread;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const tidy = (value: number): number => Number(value.toFixed(6));

const share = (agreeing: number, of: number): Agreement | null =>
  of > 0 ? { rate: tidy(agreeing / of), agreeing, of } : null;

/** The stances on each symbol that has at least two. */
function panelsAt(courses: readonly StanceHistory[], index: number): Held[][] {
  return [...Map.groupBy(courses, ({ symbol }) => symbol).values()]
    .map((seats) => seats.map((course) => standingAt(course, index)).filter(isHeld))
    .filter(({ length }) => length > 1);
}

/** The share of the votes that are in the largest camp on their symbol. */
export function votesAgreeing(courses: readonly StanceHistory[], index: number): Agreement | null {
  const panels = panelsAt(courses, index);
  const largest = panels.map((panel) =>
    Math.max(...panel.map((one) => panel.filter(({ position }) => position === one.position).length)),
  );
  return share(sum(largest), panels.flat().length);
}

/** The sides are told to differ, so what they agree on is what they concede of the points that they answer. */
export function answersConceding({ statements }: Round): Agreement | null {
  const count = (kind: 'concessions' | 'rebuttals'): number =>
    statements
      .filter(hasSpoken)
      .flatMap((statement) => statement[kind])
      .filter(({ target }) => target !== null).length;
  return share(count('concessions'), count('concessions') + count('rebuttals'));
}

export function spreadAt(courses: readonly StanceHistory[], index: number, format: Format): Spread | null {
  const pairs = panelsAt(courses, index).flatMap((panel) =>
    panel.flatMap((one, place) => panel.slice(place + 1).map((other) => [one, other] as const)),
  );
  if (pairs.length === 0) return null;
  const mean = (read: (held: Held) => number): number =>
    tidy(sum(pairs.map(([one, other]) => Math.abs(read(one) - read(other)))) / pairs.length);
  return {
    // As the judge does, since a bull and a bear never share a sign.
    position: mean(({ position }) => (format === 'bull-bear' ? Math.abs(position) : position)),
    confidence: mean(({ confidence }) => confidence),
  };
}

/** Over the seats that stand in both rounds, so that a dissenter who drops out is not taken for one who gave way. */
export function convergenceOf({ rounds, courses }: StanceHistories, format: Format): Convergence | null {
  const ends = [
    rounds.findIndex(({ complete }) => complete),
    rounds.findLastIndex(({ complete }) => complete),
  ];
  const [first, last] = ends.map((index) => rounds[index]);
  if (!first || !last || first === last) return null;
  const stayed = courses.filter((course) => ends.every((index) => isHeld(standingAt(course, index))));
  const [from, to] = ends.map((index) => spreadAt(stayed, index, format));
  if (!from || !to) return null;
  const closed = {
    position: tidy(from.position - to.position),
    confidence: tidy(from.confidence - to.confidence),
  };
  return { fromRound: first.number, toRound: last.number, from, to, closed };
}
