import type { Session } from '../../../shared/debate/session';
import { hasVoted, type Point, type Voted } from '../../../shared/debate/statement';

export function votesIn({ rounds }: Session, round: number): Voted[] {
  return rounds[round - 1]?.statements.filter(hasVoted) ?? [];
}

/** A seat's points over all rounds, each once. */
export function pointsOf({ rounds }: Session, agent: string): Point[] {
  const points: Point[] = [];
  for (const { statements } of rounds) {
    const own = statements.find((statement) => statement.agent === agent);
    if (own) points.push(...own.points.filter(({ repeats }) => repeats === null));
  }
  return points;
}
