import { objectionIn } from '../../../shared/debate/challenge';
import { seatName } from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import { standingAfter } from '../../../shared/debate/standing';
import {
  citationsOf,
  hasVoted,
  type Point,
  type Statement,
  type Voted,
} from '../../../shared/debate/statement';
import { listed } from '../../../shared/figures';
import { roleAt } from '../../../shared/roles/roster';
import { isTextbook } from '../../../shared/settings/rules';
import { isOnVolatility } from '../lean/volatility';
import { distinctPoints, votesIn } from '../transcript';
import { FACTS_OF_EVERY_ROLE, factsSeenBy } from './sight';

const groundsOf = (point: Point): string[] =>
  citationsOf(point).filter((id) => !FACTS_OF_EVERY_ROLE.includes(id));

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
function votesHeldBack(session: Session, lastRound: number): Map<string, Voted> {
  const held = new Map<string, Voted>();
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

function tradesOnVolatility({ rounds }: Session, said: Statement): said is Voted {
  if (!hasVoted(said) || said.vote === 'HOLD' || said.movedBy !== null) return false;
  const points = distinctPoints(rounds, said.agent);
  return points.length > 0 && points.every(isOnVolatility);
}

/** Each seat's last word as the tally takes it, and a warning wherever that is not as it was said. */
export function asCounted(session: Session, round: number): { statements: Statement[]; warnings: string[] } {
  const standing = standingAfter(session, round);
  // A rule agent keeps these rules by itself.
  if (isTextbook(session.terms.rules) || standing.every(({ model }) => model === null))
    return { statements: standing, warnings: [] };
  const held = votesHeldBack(session, round);
  const warnings =
    held.size > 0
      ? [
          `The change of vote by ${listed([...held.keys()].map(seatName))} is not counted: one fact may move only one seat, and volatility none.`,
        ]
      : [];
  const statements = standing.map((last): Statement => {
    const said = held.get(last.agent) ?? last;
    if (!tradesOnVolatility(session, said)) return said;
    warnings.push(`${seatName(said.agent)}'s ${said.vote} rests on volatility alone, so it counts as HOLD.`);
    return { ...said, vote: 'HOLD' };
  });
  return { statements, warnings };
}
