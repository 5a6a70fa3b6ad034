import { objectionIn } from '../../../shared/debate/challenge';
import type { Session } from '../../../shared/debate/session';
import { standingAfter } from '../../../shared/debate/standing';
import { hasVoted, type Point, type Voted } from '../../../shared/debate/statement';
import { roleAt } from '../../../shared/roles/roster';
import { isTextbook } from '../../../shared/settings/rules';
import { isOnVolatility } from '../lean/volatility';
import { votesIn } from '../transcript';
import { FACTS_OF_EVERY_ROLE, factsSeenBy } from './sight';

const groundsOf = ({ facts }: Point): string[] => facts.filter((id) => !FACTS_OF_EVERY_ROLE.includes(id));

/** The one seat whose rule agent weighs an objection: the first that sees its facts, or else the Trader. */
export function seatToWeigh(session: Session, point: Point): string | undefined {
  const { dossier, terms } = session;
  const voters = votesIn(session, 1).map(({ agent }) => agent);
  const grounds = groundsOf(point);
  const sees = (seat: string): boolean => {
    const role = roleAt(seat, terms.roster);
    const own = role ? factsSeenBy(role, dossier) : (dossier.desks[seat]?.facts ?? []);
    return grounds.some((id) => own.includes(id));
  };
  return voters.find(sees) ?? (voters.includes('trader') ? 'trader' : voters[0]);
}

/**
 * The earlier votes that still count, by seat, although the seat has since changed its mind. Models follow each other,
 * so one fact may move only the least sure of those that it moved, and a point on volatility moves nobody.
 */
export function votesHeldBack(session: Session, lastRound: number): Map<string, Voted> {
  const held = new Map<string, Voted>();
  if (isTextbook(session.terms.rules)) return held;
  const spent = new Set<string | null>();
  for (let round = 2; round <= lastRound; round++) {
    const before = standingAfter(session, round - 1).filter(hasVoted);
    const changes = votesIn(session, round).flatMap(({ agent, vote, movedBy }) => {
      const was = before.find((earlier) => earlier.agent === agent);
      return was && was.vote !== vote ? [{ was: held.get(agent) ?? was, movedBy }] : [];
    });
    for (const { was, movedBy } of changes.sort((a, b) => a.was.confidence - b.was.confidence)) {
      const heard = [...votesIn(session, 1), objectionIn(session)].flatMap((said) => said?.points ?? []);
      const point = heard.find(({ id }) => id === movedBy);
      const grounds = [movedBy, ...(point ? groundsOf(point) : [])];
      if ((point && isOnVolatility(point)) || grounds.some((id) => spent.has(id))) held.set(was.agent, was);
      else held.delete(was.agent);
      for (const id of grounds) spent.add(id);
    }
  }
  return held;
}
