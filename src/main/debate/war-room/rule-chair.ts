import { seatName } from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import { VOTE_SIGNS, withPrefix, type CheckedText, type Point } from '../../../shared/debate/statement';
import type { ChairReport, Tally } from '../../../shared/debate/war-room';
import { distinctPoints, leadingPoint, plainPassage } from '../transcript';
import { listed } from '../../../shared/figures';

type Vote = Tally['votes'][number];

/** Heaviest first. A vote for a trade comes before any HOLD, as the sharper objection. */
function byForce(votes: readonly Vote[]): Vote[] {
  const isTrade = ({ vote }: Vote): number => Number(vote !== 'HOLD');
  return votes.toSorted(
    (a, b) => isTrade(b) - isTrade(a) || b.weight * b.confidence - a.weight * a.confidence,
  );
}

/** Where only HOLDs dissent, the one with the hardest reading against the call. */
function strongestDissenter(session: Session, { votes, action }: Tally): Vote | undefined {
  const dissenters = byForce(votes.filter(({ vote }) => vote !== action));
  if (dissenters[0]?.vote !== 'HOLD') return dissenters[0];
  const objection = (vote: Vote): number =>
    Math.abs(bestPoint(session, vote, VOTE_SIGNS[action])?.contribution ?? 0);
  return dissenters.toSorted((a, b) => objection(b) - objection(a))[0];
}

/** A wrong figure, or a lean against the speaker's own vote, disqualifies a point. */
function bestPoint(session: Session, { agent, vote }: Vote, avoids: number): Point | undefined {
  const sign = VOTE_SIGNS[vote] || -avoids;
  const points = distinctPoints(session.rounds, agent).filter(
    ({ check, contribution = 0 }) => check !== 'contradicted' && contribution * sign >= 0,
  );
  return leadingPoint(points);
}

function quoting(opening: string, point: Point | undefined): CheckedText {
  if (!point) return plainPassage(opening);
  const { check, facts, badCitations, baseRate, quotes } = point;
  return {
    ...withPrefix(`${opening} `, point),
    check,
    facts,
    badCitations,
    ...(baseRate && { baseRate }),
    ...(quotes && { quotes }),
  };
}

const seats = (votes: readonly Vote[]): string => listed(votes.map(({ agent }) => seatName(agent)));

/** Quotes the debate instead of retelling it, so that every figure keeps its mark. */
export function chairByRules(session: Session, tally: Tally): Extract<ChairReport, { status: 'spoke' }> {
  const sides = (['BUY', 'SELL', 'HOLD'] as const).flatMap((action) => {
    const votes = byForce(tally.votes.filter(({ vote }) => vote === action));
    return votes.length > 0 ? [`${seats(votes)} ${votes.length > 1 ? 'vote' : 'votes'} ${action}`] : [];
  });
  const [leader] =
    tally.action === 'HOLD' ? [] : byForce(tally.votes.filter(({ vote }) => vote === tally.action));
  const outcome = leader
    ? `${seatName(leader.agent)} carries the most weight:`
    : tally.votes.every(({ vote }) => vote === 'HOLD')
      ? 'Nobody sees a trade.'
      : 'Weighed together, that is too little for a trade.';
  const dissenter = strongestDissenter(session, tally);
  const avoids = VOTE_SIGNS[tally.action];
  return {
    status: 'spoke',
    model: null,
    summary: quoting(`${sides.join('; ')}. ${outcome}`, leader && bestPoint(session, leader, 0)),
    dissent: dissenter
      ? quoting(
          `${seatName(dissenter.agent)} votes ${dissenter.vote}.`,
          bestPoint(session, dissenter, avoids),
        )
      : null,
  };
}
