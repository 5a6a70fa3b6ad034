import type { HarvestResult, Ruling } from '../../../shared/harvest/outcome';
import { DEVIL, votersOf } from '../../../shared/harvest/seats';
import type { HarvestSession } from '../../../shared/harvest/session';
import { isVote, sells, type PositionStatement, type Vote } from '../../../shared/harvest/statement';
import { listedBriefly } from '../../../shared/harvest/wording';
import { withCorrections } from '../../../shared/debate/statement';
import { sum } from '../../analysis/statistics';
import { leadingPoint } from '../transcript';
import { readingsOfAll, type Candidate } from './seats/seat';
import { barOn, rulingsOf } from './decide';
import { castVote } from './rule-agent';
import { candidatesOf, seatOf } from './seats';

const MOST_POINTS = 3;

/** A sale that is ruled out can't be argued into happening. */
export const challengeable = (session: HarvestSession): Candidate[] =>
  candidatesOf(session).filter((candidate) => !barOn(candidate));

/** The decisions as they stood when the devil's advocate was called. */
export function rulingsBefore(session: HarvestSession): Ruling[] {
  const { rounds, challenge } = session;
  return rulingsOf({ ...session, rounds: challenge ? rounds.slice(0, challenge.round - 1) : rounds }, {});
}

/** The strongest readings on the other side, of all that the seats found. With none it has no case, and abstains. */
export function objectByRules(candidate: Candidate, vote: Vote['vote']): PositionStatement {
  const speaker = { agent: DEVIL, model: null, symbol: candidate.position.symbol };
  const side = sells({ vote }) ? 1 : -1;
  const seats = votersOf(candidate.setup).map((agent) => seatOf(agent, candidate.setup));
  const contrary = readingsOfAll(seats, candidate)
    .filter(({ lean }) => lean * side > 0)
    .sort((a, b) => (b.lean - a.lean) * side)
    .slice(0, MOST_POINTS);
  if (contrary.length === 0) {
    const reason = `I have no case: nothing that the rules read speaks for ${side > 0 ? 'harvesting' : 'keeping'} it.`;
    return { ...speaker, status: 'abstained', reason, fault: null };
  }
  const total = sum(contrary.map(({ lean }) => lean));
  return { ...speaker, ...castVote(candidate, vote, total, contrary), replies: [] };
}

/** What the challenge did to the decisions, and its best point: on a position that it turned, if there is one. */
export function challengeResult(
  session: HarvestSession,
  rulings: readonly Ruling[],
): HarvestResult['challenge'] {
  if (!session.challenge) return undefined;
  const before = new Map(rulingsBefore(session).map(({ symbol, decision }) => [symbol, decision]));
  const changes = rulings.flatMap(({ symbol, decision: to }) => {
    const from = before.get(symbol) ?? to;
    return from === to ? [] : { symbol, from, to };
  });
  const turned = ({ symbol }: Vote): number => Number(changes.some((change) => change.symbol === symbol));
  const [best] = session.challenge.objections
    .filter(isVote)
    .sort((a, b) => turned(b) - turned(a) || b.confidence - a.confidence);
  const point = best && leadingPoint(best.points);
  if (!best || !point) {
    return {
      changes,
      strongest: null,
      summary: "The devil's advocate found no fact that speaks against any decision.",
    };
  }
  const strongest = { symbol: best.symbol, text: withCorrections(point) };
  const effect =
    changes.length > 0
      ? `changed ${listedBriefly(changes.map(({ symbol, from, to }) => `${symbol} from ${from} to ${to}`))}`
      : 'changed no decision';
  const summary = `The devil's advocate ${effect}. Its strongest objection, on ${strongest.symbol}: “${strongest.text}”`;
  return { changes, strongest, summary };
}
