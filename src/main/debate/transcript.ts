import { seatName } from '../../shared/debate/seats';
import type { Round, Session } from '../../shared/debate/session';
import {
  hasSpoken,
  hasVoted,
  type Point,
  type Spoken,
  type Voted,
  type CheckedText,
} from '../../shared/debate/statement';
import type { SummaryLine } from '../../shared/debate/verdict';
import { listed } from '../../shared/figures';

export function spokenIn(rounds: readonly Round[]): Spoken[] {
  return rounds.flatMap(({ statements }) => statements.filter(hasSpoken));
}

export function spokenBy(rounds: readonly Round[], agent: string): Spoken[] {
  return spokenIn(rounds).filter((statement) => statement.agent === agent);
}

/** A seat's evidence over the whole debate. Saying a point twice does not make it count twice. */
export function distinctPoints(rounds: readonly Round[], agent: string): Point[] {
  const points: Point[] = [];
  for (const { statements } of rounds) {
    const own = statements.find((statement) => statement.agent === agent);
    if (own) points.push(...own.points.filter(({ repeats }) => repeats === null));
  }
  return points;
}

export function votesIn({ rounds }: Session, round: number): Voted[] {
  return rounds[round - 1]?.statements.filter(hasVoted) ?? [];
}

/** The seats whose call failed in that round. */
export function unheardIn(round: Round | undefined): string[] {
  return round?.statements.flatMap(({ agent, status }) => (status === 'failed' ? agent : [])) ?? [];
}

/** Only a seat that spoke in the opening is asked again, so each later failure leaves a last word standing. */
export function standingWarnings(rounds: readonly Round[]): string[] {
  return rounds.slice(1).flatMap((round) => {
    const seats = unheardIn(round).map(seatName);
    const stand = seats.length > 1 ? 'their earlier votes stand' : 'its earlier vote stands';
    return seats.length > 0
      ? `${listed(seats)} could not be heard in round ${round.number}, so ${stand}.`
      : [];
  });
}

/** The names of the first two, for a thesis. */
export const leadingNames = (strongestFirst: readonly { name: string }[]): string =>
  listed(strongestFirst.slice(0, 2).map(({ name }) => name));

/** A sentence that code has written, and that needs no figure check. */
export function plainPassage(text: string): CheckedText {
  return { text, check: 'no-figure', marks: [], facts: [], badCitations: [] };
}

/** Quotes a passage in a verdict's summary, with its marks and without its id or score. */
export function summaryLine(
  title: string,
  { text, check, marks, facts, badCitations, baseRate, quotes }: CheckedText,
): SummaryLine {
  return {
    title,
    text,
    check,
    marks,
    facts,
    badCitations,
    ...(baseRate && { baseRate }),
    ...(quotes && { quotes }),
  };
}

/** Speakers lead with their strongest point. An unverified one is quoted only for want of a better one. */
export function leadingPoint<Passage extends CheckedText>(points: readonly Passage[]): Passage | undefined {
  return points.find(({ check }) => check === 'verified') ?? points[0];
}
